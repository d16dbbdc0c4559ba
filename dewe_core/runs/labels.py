"""What runs are called, and their colors."""

import re
from collections import Counter
from collections.abc import Sequence

from dewe_core.models.registry import MODELS
from dewe_core.runs.store import Run
from dewe_core.space.space import Provenance

_IMPORTED_COLOR = "#8A8F98"
_SPARE_COLORS = ("#882255", "#8878D8", "#A6761D", "#EE6677")
"""No model has one of these."""


def stopped_at(run: Provenance) -> str:
    """For a run that is no longer training, "stopped at epoch 1.50 of 10". Empty if it went to its end."""
    epochs = run.settings.get("epochs", 0)
    return f"stopped at epoch {run.epochs_done:.2f} of {epochs}" if run.epochs_done < epochs else ""


def describe(run: Run, learning: bool = False) -> str:
    """One line, for a menu. A name that the user gave comes first, where no menu cuts it off."""
    name, state = _given_name(run), "" if learning else stopped_at(run.provenance)
    mark = "" if name else run.id.rsplit("-", 1)[-1]
    return _joined(name, run.model_label, state, run.provenance.corpus, run.started, mark)


def describe_training(runs: Sequence[Run], learning: bool = False) -> str:
    first, models = runs[0], ", ".join(run.model_label for run in runs)
    return _joined(first.provenance.corpus, "" if learning else stopped_at(first.provenance), first.started, models)


def labels(runs: Sequence[Run], learning: Sequence[str] = ()) -> list[str]:
    """Each run's model, with as much detail as it takes to tell the runs apart.

    `learning` has the ids of those in training.
    """
    named = _told_apart([run.model_label for run in runs], [_given_name(run) for run in runs])
    found = [
        label + " (stopped)" * bool(stopped_at(run.provenance) and run.id not in learning)
        for label, run in zip(named, runs, strict=True)
    ]
    for details in (
        [run.provenance.corpus for run in runs],
        [f"seed {run.provenance.settings.get('seed')}" for run in runs],
        [run.started for run in runs],
        [run.id for run in runs],
    ):
        found = _told_apart(found, details)
    return found


def unfinished(runs: Sequence[Run]) -> str:
    """Where each run that was stopped got to, as in "Skip-gram, DEWE stopped at epoch 1.50 of 10"."""
    by_end: dict[str, list[str]] = {}
    for name, run in zip(labels(runs, [run.id for run in runs]), runs, strict=True):
        by_end.setdefault(stopped_at(run.provenance), []).append(name)
    return "; ".join(f"{', '.join(names)} {end}" for end, names in by_end.items() if end)


def _told_apart(names: list[str], details: list[str]) -> list[str]:
    """Add its detail to each name that it tells from another of the same spelling."""
    alike, pairs = Counter(names), list(zip(names, details, strict=True))
    return [
        f"{name} ({detail})" if detail and pairs.count((name, detail)) < alike[name] else name for name, detail in pairs
    ]


def colors(runs: Sequence[Run]) -> list[str]:
    """A model's own color, unless an earlier one of these runs has it."""
    found: list[str] = []
    for model in (run.provenance.model for run in runs):
        own = MODELS[model].color if model in MODELS else _IMPORTED_COLOR
        found.append(next((color for color in (own, *_SPARE_COLORS) if color not in found), own))
    return found


def _given_name(run: Run) -> str:
    """The name that the user gave a run. It is empty for an id from `store.new_id`."""
    return "" if re.search(rf"-{re.escape(run.provenance.model)}-[0-9a-f]{{6,}}$", run.id) else run.id


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, dict.fromkeys(parts)))
