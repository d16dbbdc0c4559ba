"""The overlap of two spaces' nearest neighbors, and how much of the difference a new seed alone would cause."""

import time
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from dewe_core.analysis.profile import categories
from dewe_core.arrays import Floats, Ints, unit
from dewe_core.errors import DeweError, require_count
from dewe_core.notebook import shows_progress
from dewe_core.progress import Progress, silent, within
from dewe_core.space.like_for_like import shared_rows
from dewe_core.space.space import Space

MOST_NEIGHBORS = 50_000_000
"""The limit on the number of terms times k."""
BANDS = {"never": 0, "1–2": 1, "3–9": 3, "10–99": 10, "100–999": 100, "1,000+": 1000}
"""The least number of mentions in each band of frequency."""
SLICES = {"Frequency": "band", "Category": "categories", "Definition": "definition"}
DEFINED, UNDEFINED = "has one", "has none"
_TIMED_TERMS = 12_000


@shows_progress
def compare(a: Space, b: Space, k: int = 10, *, limit: int | None = None, progress: Progress = silent) -> pd.DataFrame:
    """For each shared term, the share of its k nearest neighbors that both spaces find.

    Neighbors are found by cosine among the shared terms. Columns: term, overlap. The most changed terms come first,
    with ties ordered by frequency in `a`. `limit` keeps only that many of the most frequent terms. The time grows with
    the square of their number.

    >>> import dewe_core as dewe
    >>> space = dewe.Space.from_vectors(["cat", "dog", "car"], [[1, 0], [3, 1], [0, 1]])
    >>> dewe.compare(space, space, k=1)["overlap"].tolist()
    [1.0, 1.0, 1.0]
    """
    return Comparison(a, b, k, progress=progress, limit=limit).table[["term", "overlap"]]


def estimated_seconds(a: Space, b: Space, limit: int | None = None) -> float:
    """How long `compare` will take on this computer, from a sample. The time grows with the square of the terms."""
    from dewe_core.space.all_neighbors import all_neighbors

    seconds = 0.0
    for space, rows in zip((a, b), _compared_rows(a, b, limit), strict=True):
        if len(rows) > 2 * _TIMED_TERMS:
            all_neighbors(space.units(rows[:2]), 1)  # The first call may compile.
            start = time.perf_counter()
            all_neighbors(space.units(rows[:_TIMED_TERMS]), 1)
            seconds += (time.perf_counter() - start) * (len(rows) / _TIMED_TERMS) ** 2
    return seconds


class Comparison:
    """`reseeded` has, for `a` and for `b`, the same run trained again with other seeds."""

    def __init__(
        self,
        a: Space,
        b: Space,
        k: int,
        reseeded: Sequence[Sequence[Space]] = ((), ()),
        progress: Progress = silent,
        limit: int | None = None,
    ) -> None:
        rows = _compared_rows(a, b, None if limit is None else require_count(limit, "limit"))
        self.k = min(require_count(k), len(rows[0]) - 1)
        if self.k * len(rows[0]) > MOST_NEIGHBORS:
            raise DeweError(f"For {len(rows[0]):,} shared terms, k can be at most {MOST_NEIGHBORS // len(rows[0]):,}.")
        reports = within(progress, 2 + sum(map(len, reseeded)))
        nearest = self._neighbors(a, rows[0], reports), self._neighbors(b, rows[1], reports)
        by_seed, across = [], []
        for side, copies in enumerate(reseeded):
            for copy in copies:
                theirs = self._neighbors(copy, rows[side], reports)
                by_seed.append(_overlap(theirs, nearest[side]))
                across.append(_overlap(theirs, nearest[1 - side]))
        overlap = _overlap(*nearest)
        order = np.argsort(overlap, kind="stable")
        self.by_seed: Floats = np.reshape(by_seed, (-1, len(order))).T[order]
        """For each row of `table`, the overlap of each reseeded copy with its own run."""
        self.table = pd.DataFrame(
            {"term": [a.terms[row] for row in rows[0][order].tolist()], "overlap": overlap[order]}
        )
        if by_seed:
            # Runs that share a seed are more alike. This is their overlap with different seeds.
            self.table["across seeds"] = np.mean(across, axis=0)[order]
            self.table["by seed alone"] = self.by_seed.mean(axis=1)
            self.table["beyond noise"] = self.table["overlap"] < self.by_seed.min(axis=1)
        self._rows = [own_rows[order] for own_rows in rows]

    def described(self, a: Space, b: Space) -> Comparison:
        """Add the columns that slices need: mentions, band, categories, definition."""
        sides = list(zip((a, b), self._rows, strict=True))
        counted, rows = next(((space, rows) for space, rows in sides if space.lexicon.counts.any()), sides[0])
        self.table["mentions"] = counted.lexicon.counts[rows]
        self.table["band"] = band_of(counted.lexicon.counts[rows])
        self.table["categories"] = [
            categories(b, in_b) or categories(a, in_a) for in_a, in_b in np.transpose(self._rows).tolist()
        ]
        defined = [np.isin(rows, space.entries.rows if space.entries else []) for space, rows in sides]
        self.table["definition"] = np.where(defined[0] | defined[1], DEFINED, UNDEFINED)
        return self

    def _neighbors(self, space: Space, rows: Ints, reports: Iterator[Progress]) -> Ints:
        from dewe_core.space.all_neighbors import all_neighbors

        return all_neighbors(unit(space.vectors[rows]), self.k, next(reports))


def band_of(mentions: Ints) -> Any:
    return pd.Categorical.from_codes(np.digitize(mentions, list(BANDS.values())) - 1, pd.Index(BANDS), ordered=True)


def sliced(table: pd.DataFrame, band: str | None, category: str | None, definition: str | None) -> pd.DataFrame:
    """The rows of a table from `described` that pass all the filters that are given."""
    if band:
        table = table[table["band"] == band]
    if definition:
        table = table[table["definition"] == definition]
    return table.loc[[category in names for names in table["categories"]]] if category else table


def slice_means(table: pd.DataFrame, by: str) -> pd.DataFrame:
    """A row for each group, with its number of terms and their means. Categories come largest first."""
    groups = table.explode("categories") if by == "Category" else table
    measures = [name for name in ("overlap", "across seeds", "by seed alone", "beyond noise") if name in table]
    grouped = groups.groupby(SLICES[by], observed=True)
    means = grouped[measures].mean().assign(terms=grouped.size()).rename_axis(by.lower()).reset_index()
    return means.sort_values("terms", ascending=False, kind="stable") if by == "Category" else means


def _compared_rows(a: Space, b: Space, limit: int | None) -> tuple[Ints, Ints]:
    for space in (a, b):
        if not isinstance(space, Space):
            raise DeweError(f"Comparing needs two spaces, not {type(space).__name__}. Call train or load first.")
    rows_in_a, rows_in_b = shared_rows(a, b)
    trained = np.flatnonzero(a.trained[rows_in_a] & b.trained[rows_in_b])[:limit]
    if len(trained) < 2:
        raise DeweError("These runs have fewer than two terms in common, so there are no neighbors to compare.")
    return rows_in_a[trained], rows_in_b[trained]


def _overlap(first: Ints, second: Ints) -> Floats:
    both = np.hstack([first, second])
    both.sort(axis=1)
    return np.count_nonzero(both[:, 1:] == both[:, :-1], axis=1) / first.shape[1]
