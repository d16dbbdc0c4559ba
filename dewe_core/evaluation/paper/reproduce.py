"""`dewe reproduce`: every model over several seeds, as a report that JSON can hold."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.identity import Identity
from dewe_core.errors import DeweError, require_count
from dewe_core.evaluation.descriptions import DescriptionSet, description_sets, read_descriptions
from dewe_core.evaluation.documents import COMPOSED
from dewe_core.evaluation.paper import claims, experiments, published
from dewe_core.evaluation.paper.experiments import Cell, Measured
from dewe_core.progress import Progress, silent
from dewe_core.retrieval.query import parse
from dewe_core.space.history import prominent
from dewe_core.space.space import Space


def reproduce(
    corpus: Corpus, seeds: int = 3, descriptions: Sequence[Path] = (), progress: Progress = silent
) -> dict[str, Any]:
    started = time.monotonic()
    identity = Identity.of(corpus.name, corpus.origin, corpus.digest)
    sets = [read_descriptions(path) for path in descriptions or description_sets(identity).values()]
    targets, texts = [t for each in sets for t in each.targets], [t for each in sets for t in each.texts]
    unseen = DescriptionSet(experiments.UNSEEN, targets, texts)
    by_seed: list[dict[Cell, Measured]] = []
    skipped: dict[str, str] = {}
    examples = {}

    for seed in range(1, require_count(seeds, "seeds") + 1):

        def report(stage: str, share: float | None, seed: int = seed) -> None:
            progress(f"Seed {seed} of {seeds}: {stage.lower()}", share)

        spaces = experiments.train_all(corpus, seed, report)
        tasks = {
            "word similarity": experiments.word_similarities(spaces),
            "reverse dictionary": experiments.reverse_lookup(spaces, unseen),
            "link prediction": experiments.links(spaces, with_baseline=seed == 1),
            "classification": experiments.classes(spaces),
        }
        by_seed.append({})
        for name, cells in tasks.items():
            report(name, None)
            try:
                by_seed[-1].update(cells)
            except DeweError as error:
                skipped[name] = str(error)
        if seed == 1:
            examples = {"neighbors": list(_neighbors(spaces)), "answers": list(_answers(spaces, unseen))}
            settings, terms = spaces["dewe"].provenance.settings, len(spaces["dewe"])
        del spaces, tasks

    return {
        "corpus": {"name": corpus.name, **corpus.summary(), "vocabulary": terms},
        "settings": {name: value for name, value in settings.items() if name != "seed"},
        "seeds": seeds,
        "seconds": round(time.monotonic() - started),
        "description_sets": {each.name: len(each.texts) for each in sets},
        "skipped": skipped,
        "verdicts": [asdict(claims.judge(claim, by_seed)) for claim in claims.CLAIMS],
        "tables": _tables(by_seed),
        **examples,
    }


def _tables(by_seed: list[dict[Cell, Measured]]) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for cell, first in by_seed[0].items():
        values = [cells[cell].value for cells in by_seed if cell in cells]
        tables.setdefault(cell.table, {}).setdefault(cell.row, {})[cell.column] = {
            "mean": float(np.mean(values)),
            "spread": float(np.std(values, ddof=1)) if len(values) > 1 else None,
            "values": values,
            "coverage": first.coverage,
            "paper": published.FIGURES.get(cell),
        }
    return tables


def _neighbors(spaces: dict[str, Space]) -> Iterator[dict[str, Any]]:
    """Table 1. A probe word that is not an entry in this corpus is replaced by one of its best-known entries."""
    space = spaces["dewe"]
    own = (space.terms[row] for row in prominent(space.lexicon, space.entries).tolist())
    for probe, theirs in published.NEIGHBORS.items():
        term = (
            probe if _is_entry(space, probe) else next((name for name in own if name not in published.NEIGHBORS), probe)
        )
        for row in theirs if term in space else ():
            ours = spaces[experiments.WORD_ROWS[row]].neighbors(term, 5)["term"].tolist()
            yield {
                "probe": term,
                "replaces": None if term == probe else probe,
                "row": row,
                "ours": ours,
                "paper": theirs[row],
            }


def _answers(spaces: dict[str, Space], unseen: DescriptionSet) -> Iterator[dict[str, Any]]:
    """Table 5. A description whose answer is not an entry in this corpus is replaced by one of the corpus's own."""
    own = zip(unseen.targets, unseen.texts, strict=True)
    for probe, theirs in published.ANSWERS.items():
        asked = (probe, published.DESCRIPTIONS[probe])
        target, text = asked if _is_entry(spaces["dewe"], probe) else next(own, asked)
        for row in theirs if parse(spaces["dewe"], text).terms else ():
            model, variant = experiments.TEXT_ROWS[row]
            ours = spaces[model].lookup(text, 5, method="cosine", weighting=COMPOSED[variant][0], candidates="all")
            replaces = None if target == probe else probe
            yield {
                "probe": f"{target}: {text}",
                "replaces": replaces,
                "row": row,
                "ours": ours["term"].tolist(),
                "paper": theirs[row],
            }


def _is_entry(space: Space, name: str) -> bool:
    return name in space and bool(space.definitions(name))
