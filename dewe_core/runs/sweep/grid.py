"""The cells of a sweep."""

import hashlib
import itertools
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from dewe_core.corpus.corpus import Corpus
from dewe_core.errors import DeweError, require_choice
from dewe_core.models.registry import model_kind
from dewe_core.models.settings import Settings
from dewe_core.runs import store
from dewe_core.space.space import Provenance

MOST_CELLS = 10_000


@dataclass(frozen=True)
class Cell:
    run_id: str
    """An id that depends only on the corpus, the model and its own settings. It identifies finished cells."""
    model: str
    settings: Settings
    label: str
    """The preset, and the settings other than the seed that the sweep varies."""


def parse_values(assignments: Sequence[str]) -> dict[str, list[Any]]:
    """Parse assignments such as `dim=50,100`."""
    kinds: dict[str, type] = {field.name: type(field.default) for field in fields(Settings)}
    values: dict[str, list[Any]] = {}
    for assignment in assignments:
        name, _, listed = assignment.partition("=")
        name = require_choice("A setting", name.strip().replace("-", "_"), kinds)
        try:
            parsed = [text.strip() if kinds[name] is str else json.loads(text.lower()) for text in listed.split(",")]
        except ValueError as error:
            raise DeweError(f"“{assignment}” is not a setting with its values, such as dim=50,100.") from error
        values.setdefault(name, []).extend(parsed)
    return values


def cells(
    corpus: Corpus, models: Sequence[str], values: Mapping[str, Sequence[Any]], seeds: int, preset: str | None
) -> list[Cell]:
    """The grid's cells. Each gets one thread by default, since cells run in parallel and one thread is repeatable."""
    axes = {"threads": [1], "seed": range(1, seeds + 1), **values}
    if (count := len(models) * math.prod(map(len, axes.values()))) > MOST_CELLS:
        raise DeweError(f"This sweep has {count:,} cells, and the limit is {MOST_CELLS:,}.")
    grid = {}
    for model, *combination in itertools.product(models, *axes.values()):
        chosen = dict(zip(axes, combination, strict=True))
        settings = Settings.of(preset, len(corpus.tokens.values), **chosen)
        used = (kind := model_kind(model)).own(settings).in_use()
        digest = hashlib.sha256(json.dumps([corpus.digest, model, used], sort_keys=True).encode()).hexdigest()
        run_id = store.new_id(Provenance(model, corpus.name), digest[:10])
        varied = [f"{name}={chosen[name]}" for name in values if name in used.keys() - {"seed", *kind.fixed}]
        label = ", ".join(varied if preset in (None, "default") else [f"preset={preset}", *varied])
        grid[run_id] = Cell(run_id, model, settings, label)
    return list(grid.values())
