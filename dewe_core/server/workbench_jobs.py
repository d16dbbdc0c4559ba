"""The workbench's slow computations. Each is done once, in the background, and shared by all visitors."""

from collections.abc import Hashable
from pathlib import Path
from typing import TYPE_CHECKING

from dewe_core.evaluation.descriptions import read_descriptions
from dewe_core.progress import Progress
from dewe_core.runs.jobs import Job, Jobs
from dewe_core.space.space import Space

if TYPE_CHECKING:
    from dewe_core.analysis.comparison import Comparison
    from dewe_core.evaluation.contrast import Contrast


class WorkbenchJobs:
    """The analyses are imported on first use, since numba and pandas would delay the server's start."""

    def __init__(self) -> None:
        self._comparisons, self._contrasts = Jobs(4), Jobs(16)

    def comparison(self, a: Space, b: Space, k: int) -> Job[Comparison]:
        from dewe_core.analysis.comparison import Comparison

        def work(progress: Progress) -> Comparison:
            return Comparison(a, b, k, _reseeded(a, b), progress).described(a, b)

        return self._comparisons.once((_key(a, b), k), work)

    def contrast(self, a: Space, b: Space, descriptions: Path, method: str) -> Job[Contrast]:
        from dewe_core.evaluation.contrast import Contrast

        def work(progress: Progress) -> Contrast:
            return Contrast(a, b, read_descriptions(descriptions), method, _reseeded(a, b), progress)

        return self._contrasts.once((_key(a, b), descriptions, descriptions.stat().st_mtime_ns, method), work)


def _reseeded(*spaces: Space) -> list[list[Space]]:
    from dewe_core.runs.retraining import reseeded

    return [reseeded(space) for space in spaces]


def _key(*spaces: Space) -> Hashable:
    from dewe_core.runs.retraining import has_seeds

    # Two imported files can have the same provenance, so a sample of the numbers tells them apart.
    return tuple(
        (repr(space.provenance), space.vectors[:: len(space) // 16 + 1].tobytes(), has_seeds(space)) for space in spaces
    )
