"""Several spaces as maps of the same terms, aligned so that the eye can compare them."""

import time
from collections.abc import Sequence
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from dewe_core.arrays import Floats, Ints, renumbering
from dewe_core.errors import DeweError
from dewe_core.projection.layouts import Layouts
from dewe_core.projection.pca import aligned, pca, place_by_cosines
from dewe_core.space.history import prominent
from dewe_core.space.space import Space

MOST_POINTS = 50_000


@dataclass(frozen=True, eq=False)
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
        return replace(cls.of_rows(spaces, [of_space[shared] for of_space in rows], dims), untrained=untrained)

    @classmethod
    def of_rows(cls, spaces: Sequence[Space], rows: list[Ints], dims: int = 2) -> Self:
        """The PCA maps of just some terms, given their rows in each space."""
        points: list[Floats] = []
        for space, of_space in zip(spaces, rows, strict=True):
            points.append(aligned(pca(space.vectors[of_space], dims), points[0] if points else None))
        return cls([spaces[0].terms[row] for row in rows[0].tolist()], rows, points)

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

    def point_for(self, spaces: Sequence[Space], which: int, vectors: Floats) -> Floats:
        """Where some vectors belong on one space's map."""
        return place_by_cosines(spaces[which].cosines(vectors)[:, self.rows[which]], self.points[which])

    def points_of(self, spaces: Sequence[Space], which: int, rows: Ints) -> Floats:
        """Where some terms are on one space's map, or belong if they are not on it."""
        places = renumbering(self.rows[which], len(spaces[which]))[rows]
        points, off = self.points[which][places], places < 0
        if off.any():
            points[off] = self.point_for(spaces, which, spaces[which].vectors[rows[off]])
        return points

    def _awaiting(self, pending: list[Future[Floats]], deadline: float) -> Self:
        try:
            points = [layout.result(max(deadline - time.monotonic(), 0)) for layout in pending]
        except TimeoutError, CancelledError:
            return self
        except DeweError as error:
            return replace(self, error=str(error))
        return replace(self, points=points, method="UMAP")
