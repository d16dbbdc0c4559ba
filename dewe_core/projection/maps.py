"""Several spaces as maps of the same terms, aligned so that the eye can compare them."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from dewe_core.arrays import Floats, Ints
from dewe_core.errors import DeweError
from dewe_core.projection.layouts import Layouts
from dewe_core.projection.pca import aligned, pca, place
from dewe_core.space.history import prominent
from dewe_core.space.space import Space

MOST_POINTS = 50_000
_LIVE_POINTS = 300
_FOLLOW_UP_EPOCHS = 50
"""Enough for a layout that starts from a similar one."""


@dataclass(frozen=True)
class Atlas:
    """A map of each of several spaces, all with the same terms."""

    terms: list[str]
    rows: list[Ints]
    points: list[Floats]
    method: str = "PCA"
    """What made the points, which is PCA while UMAP is not ready."""
    error: str = ""
    untrained: int = 0
    """How many terms would be on it, if every space had a vector for them."""

    @classmethod
    def of(cls, spaces: Sequence[Space], count: int, dims: int = 2) -> Self:
        """The PCA maps of the first space's most prominent terms, among those that every space has a vector for."""
        first = spaces[0]
        best = prominent(first.lexicon, first.entries)[: 4 * count]
        rows = [first.rows_in(space, best) for space in spaces]
        known = np.min(rows, axis=0) >= 0
        trained = np.all([space.trained[of_space] for space, of_space in zip(spaces, rows, strict=True)], axis=0)
        count = min(count, MOST_POINTS)
        shared = np.flatnonzero(known & trained)[:count]
        untrained = int(np.count_nonzero(~trained[known][:count]))
        rows = [of_space[shared] for of_space in rows]
        points: list[Floats] = []
        for space, of_space in zip(spaces, rows, strict=True):
            points.append(aligned(pca(space.vectors[of_space], dims), points[0] if points else None))
        return cls([first.terms[row] for row in rows[0].tolist()], rows, points, untrained=untrained)

    def by_umap(self, spaces: Sequence[Space], layouts: Layouts, patience: float = 0) -> Self:
        """The UMAP maps.

        The others are initialized from the first one's layout, so a cluster is in the same place in all.
        """
        vectors = [space.vectors[rows] for space, rows in zip(spaces, self.rows, strict=True)]
        dims, deadline = self.points[0].shape[1], time.monotonic() + patience
        first = self._awaiting([layouts.umap(vectors[0], dims)], deadline)
        if first.method != "UMAP":
            return first
        others = [layouts.umap(each, dims, first.points[0]) for each in vectors[1:]]
        return self._awaiting([layouts.umap(vectors[0], dims), *others], deadline)

    def earlier(self, spaces: Sequence[Space], layouts: Layouts, patience: float = 0) -> Self:
        """The map of the same runs as `replay.at_epoch` gives them, for those of its terms that they have."""
        places = [space.rows_of(self.terms) for space in spaces]
        kept = np.flatnonzero(np.min(places, axis=0) >= 0)
        vectors = [space.vectors[rows[kept]] for space, rows in zip(spaces, places, strict=True)]
        ends = [(each, points[kept]) for each, points in zip(vectors, self.points, strict=True)]
        then = replace(
            self,
            terms=[self.terms[place] for place in kept.tolist()],
            rows=[rows[kept] for rows in places],
            points=[aligned(pca(each, end.shape[1]), end) for each, end in ends],
            method="PCA",
        )
        if self.method != "UMAP":
            return then
        pending = [layouts.umap(each, end.shape[1], end, _FOLLOW_UP_EPOCHS) for each, end in ends]
        return then._awaiting(pending, time.monotonic() + patience)

    def point_for(self, spaces: Sequence[Space], which: int, vectors: Floats) -> Floats:
        """Where some vectors belong on one space's map."""
        return place(vectors, spaces[which].vectors[self.rows[which]], self.points[which])

    def points_of(self, spaces: Sequence[Space], which: int, rows: Ints) -> Floats:
        """Where some terms are on one space's map, or belong if they are not on it."""
        points = self.point_for(spaces, which, spaces[which].vectors[rows])
        asked, plotted = np.nonzero(rows[:, None] == self.rows[which])
        points[asked] = self.points[which][plotted]
        return points

    def _awaiting(self, pending: list[Future[Floats]], deadline: float) -> Self:
        try:
            points = [layout.result(max(deadline - time.monotonic(), 0)) for layout in pending]
        except TimeoutError, CancelledError:
            return self
        except DeweError as error:
            return replace(self, error=str(error))
        return replace(self, points=points, method="UMAP")


class LiveMap:
    """A small map that follows a training.

    Each frame is initialized from the last, so that the points move smoothly.
    """

    def __init__(self, layouts: Layouts) -> None:
        self._layouts = layouts
        self._lock = threading.Lock()
        self._spaces: list[Space] = []
        self._atlas: Atlas | None = None

    def follow(self, spaces: Sequence[Space]) -> Atlas:
        with self._lock:
            if self._atlas is None or list(spaces) != self._spaces:
                atlas = self._next(spaces)
                self._atlas = replace(atlas, points=[aligned(points, atlas.points[0]) for points in atlas.points])
                self._spaces = list(spaces)
            return self._atlas

    def _next(self, spaces: Sequence[Space]) -> Atlas:
        atlas, last = Atlas.of(spaces, _LIVE_POINTS), self._atlas
        if last is None or last.terms != atlas.terms or len(last.points) != len(spaces):
            return atlas
        by_pca = replace(atlas, points=list(map(aligned, atlas.points, last.points, strict=True)))
        if not self._layouts.warm:
            return by_pca
        pending = [
            self._layouts.umap(space.vectors[rows], 2, start, _FOLLOW_UP_EPOCHS)
            for space, rows, start in zip(spaces, atlas.rows, last.points, strict=True)
        ]
        return (last if last.method == "UMAP" else by_pca)._awaiting(pending, time.monotonic() + 0.15)
