"""Two spaces on the same descriptions: where each wins, by how much, and whether a new seed would change as much."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dewe_core.analysis.comparison import band_of
from dewe_core.arrays import Floats
from dewe_core.evaluation.descriptions import DescriptionSet
from dewe_core.evaluation.intervals import mean
from dewe_core.evaluation.reverse_dictionary import hits, ranks
from dewe_core.progress import Progress, silent, within
from dewe_core.retrieval.ranking import scorer_for
from dewe_core.space.like_for_like import for_lookups
from dewe_core.space.space import Space

TOP = 10
OUTCOMES = ("only B", "only A", "neither", "both")
"""Which of the two has the target in its top ten."""


class Contrast:
    """`reseeded` has, for `a` and for `b`, the same run trained again with other seeds.

    Gain is log2(rank under `a` / rank under `b`), so 1 means that `b` halves the rank. Where either cannot rank the
    target, there is no gain.
    """

    def __init__(
        self,
        a: Space,
        b: Space,
        descriptions: DescriptionSet,
        method: str = "cosine",
        reseeded: Sequence[Sequence[Space]] = ((), ()),
        progress: Progress = silent,
    ) -> None:
        reports = within(progress, 2 + sum(map(len, reseeded)))

        def ranked(space: Space) -> pd.DataFrame:
            next(reports)("Ranking the descriptions", 0)
            return ranks(space, descriptions, scorer_for(method))

        self.spaces = for_lookups([a, b])
        """The two spaces, with the shared candidates and weighting that the comparison used."""
        first, second = map(ranked, self.spaces)
        by_seed = [_gain(first, ranked(for_lookups([copy, b])[0])) for copy in reseeded[0]]
        by_seed += [_gain(second, ranked(for_lookups([a, copy])[1])) for copy in reseeded[1]]
        self.by_seed: Floats = np.reshape(by_seed, (-1, len(first))).T
        """For each description, the gain of each reseeded copy over its own run."""
        in_a, in_b = hits(first, TOP), hits(second, TOP)
        self.table = pd.DataFrame(
            {
                "term": [_term(target, *self.spaces[::-1]) for target in descriptions.targets],
                "target": descriptions.targets,
                "description": descriptions.texts,
                "rank A": first["rank"].where(first["found"]).astype("Int64"),
                "rank B": second["rank"].where(second["found"]).astype("Int64"),
                "gain": _gain(first, second),
                "mentions": np.maximum(first["mentions"], second["mentions"]),
                "outcome": np.select([in_b & ~in_a, in_a & ~in_b, ~in_a, in_a], OUTCOMES, ""),
            }
        )
        if by_seed:
            self.table["beyond noise"] = self.table["gain"].abs() > np.fmax.reduce(np.abs(self.by_seed), axis=1)

    def gain_by_frequency(self) -> pd.DataFrame:
        """For each band of mentions, the mean gain with its 95% interval, and the most that a seed moves that mean."""
        ranked, rows = self.table.dropna(subset="gain"), []
        for band, group in ranked.groupby(band_of(ranked["mentions"].to_numpy()), observed=True):
            row = {"band": band, "descriptions": len(group), "median mentions": group["mentions"].median()}
            row |= zip(("gain", "low", "high"), mean(group["gain"].to_numpy()), strict=True)
            if self.by_seed.size:
                row["by seed alone"] = np.abs(self.by_seed[group.index].mean(axis=0)).max()
            rows.append(row)
        return pd.DataFrame(rows)


def _gain(before: pd.DataFrame, after: pd.DataFrame) -> Floats:
    return np.where(before["found"] & after["found"], np.log2(before["rank"] / after["rank"]), np.nan)


def _term(target: str, *spaces: Space) -> str:
    """The first of a target's names that either space knows."""
    names = [target, *target.split("|")]
    return next((space.terms[row] for space in spaces for row in space.rows_of(names).tolist() if row >= 0), target)
