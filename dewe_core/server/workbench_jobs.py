"""The workbench's slow questions. Each is worked out once, in the background, and shared by all visitors."""

from collections.abc import Hashable
from pathlib import Path

from dewe_core.analysis.comparison import Comparison
from dewe_core.evaluation.contrast import Contrast
from dewe_core.evaluation.descriptions import read_descriptions
from dewe_core.progress import Progress
from dewe_core.runs import retraining
from dewe_core.runs.jobs import Job, Jobs
from dewe_core.space.space import Space

_comparisons, _contrasts = Jobs(4), Jobs(16)


def comparison(a: Space, b: Space, k: int) -> Job[Comparison]:
    def work(progress: Progress) -> Comparison:
        return Comparison(a, b, k, _reseeded(a, b), progress).described(a, b)

    return _comparisons.once((_key(a, b), k), work)


def contrast(a: Space, b: Space, descriptions: Path, method: str) -> Job[Contrast]:
    def work(progress: Progress) -> Contrast:
        return Contrast(a, b, read_descriptions(descriptions), method, _reseeded(a, b), progress)

    return _contrasts.once((_key(a, b), descriptions, descriptions.stat().st_mtime_ns, method), work)


def _reseeded(*spaces: Space) -> list[list[Space]]:
    return [retraining.reseeded(space) for space in spaces]


def _key(*spaces: Space) -> Hashable:
    # Two imported files can have the same provenance, so a sample of the numbers tells them apart.
    return tuple(
        (repr(space.provenance), space.vectors[:: len(space) // 16 + 1].tobytes(), retraining.has_seeds(space))
        for space in spaces
    )
