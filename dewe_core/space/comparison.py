"""How far two spaces agree on each term's neighbors, and how far a new seed alone would move them."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from dewe_core.arrays import Floats, Ints, unit
from dewe_core.errors import DeweError, require_count
from dewe_core.progress import Progress, silent, within
from dewe_core.space.profile import categories
from dewe_core.space.space import Space

MOST_NEIGHBORS = 50_000_000
"""Terms times k."""
BANDS = {"never": 0, "1–2": 1, "3–9": 3, "10–99": 10, "100–999": 100, "1,000+": 1000}
"""The least number of mentions in each band of frequency."""
SLICES = {"Frequency": "band", "Category": "categories", "Definition": "definition"}
DEFINED, UNDEFINED = "has one", "has none"


def compare(a: Space, b: Space, k: int = 10, *, progress: Progress = silent) -> pd.DataFrame:
    """For each term that both spaces have, the share of its k nearest by cosine, among those terms, that both find.

    Columns: term, overlap. The most changed come first, and among equals the most frequent in `a`.
    """
    return Comparison(a, b, k, progress=progress).table[["term", "overlap"]]


class Comparison:
    """`reseeded` has, for `a` and for `b`, the same run trained again with other seeds."""

    def __init__(
        self, a: Space, b: Space, k: int, reseeded: Sequence[Sequence[Space]] = ((), ()), progress: Progress = silent
    ) -> None:
        rows = _shared_rows(a, b)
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
            # Runs that share a seed are more alike for it. This is their overlap when they do not.
            self.table["across seeds"] = np.mean(across, axis=0)[order]
            self.table["by seed alone"] = self.by_seed.mean(axis=1)
            self.table["beyond noise"] = self.table["overlap"] < self.by_seed.min(axis=1)
        self._rows = [own_rows[order] for own_rows in rows]

    def described(self, a: Space, b: Space) -> "Comparison":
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
    """The rows of a described table that pass whichever are given."""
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


def _shared_rows(a: Space, b: Space) -> tuple[Ints, Ints]:
    for space in (a, b):
        if not isinstance(space, Space):
            raise DeweError(f"Comparing needs two spaces, not {type(space).__name__}. Call train or load first.")
    in_b = dict(zip(b.terms, range(len(b)), strict=True))
    # A count model gives a term that it never counted a zero vector, which has no neighbors.
    placed_a, placed_b = (np.count_nonzero(space.vectors, axis=1) for space in (a, b))
    pairs = [(row, in_b[term]) for row, term in enumerate(a.terms) if term in in_b]
    pairs = [(row, other) for row, other in pairs if placed_a[row] and placed_b[other]]
    if len(pairs) < 2:
        raise DeweError("These runs have fewer than two terms in common, so there are no neighbors to compare.")
    rows_in_a, rows_in_b = np.transpose(pairs)
    return rows_in_a, rows_in_b


def _overlap(first: Ints, second: Ints) -> Floats:
    both = np.hstack([first, second])
    both.sort(axis=1)
    return np.count_nonzero(both[:, 1:] == both[:, :-1], axis=1) / first.shape[1]
