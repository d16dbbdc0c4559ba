"""The difference between two runs' scores. Both answered the same questions, so its interval is a paired one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from dewe_core.arrays import Floats
from dewe_core.evaluation.intervals import RESAMPLES, Estimate, Z, mean


@dataclass(frozen=True, eq=False)
class Sample:
    """What a score was computed from."""

    values: pd.Series[Any] | pd.DataFrame
    """A row for each question, with an index that names the question in any run."""
    statistic: Callable[[Any], Any] | None = None
    """Gives the score from an array of some rows, or None if it has none. By default it is the mean."""

    @cached_property
    def resampled(self) -> Floats:
        """The score of all the rows, and then of each resample. Samples of one size get the same draws."""
        rows, random = self.values.to_numpy(), np.random.default_rng(0)
        draws = [np.arange(len(rows)), *random.integers(len(rows), size=(RESAMPLES, len(rows)))]
        return np.array([(self.statistic or np.mean)(rows[draw]) for draw in draws], float)


def difference(a: Sample, b: Sample) -> Estimate:
    """The score of `b` less that of `a`, over the questions that both have, with a 95% interval.

    Right-or-wrong answers get Agresti and Min's interval (2005), other means Student's, and the rest the bootstrap's.

    >>> wrong, right = Sample(pd.Series([False] * 8 + [True] * 2)), Sample(pd.Series([True] * 10))
    >>> np.round(difference(wrong, right), 2).tolist()
    [0.8, 0.35, 0.98]
    """
    if not a.values.index.equals(b.values.index):
        shared = a.values.index.intersection(b.values.index)
        a, b = Sample(a.values.loc[shared], a.statistic), Sample(b.values.loc[shared], b.statistic)
    first, second = a.values.to_numpy(), b.values.to_numpy()
    if not len(first):
        return None, None, None
    if first.dtype == bool:
        return _of_proportions(int((second & ~first).sum()), int((first & ~second).sum()), len(first))
    if a.statistic is None:
        return mean(second - first)
    differences = b.resampled - a.resampled
    if np.isnan(differences[0]) or np.isnan(differences[1:]).all():
        return None, None, None
    low, high = np.nanpercentile(differences[1:], [2.5, 97.5])
    return float(differences[0]), float(low), float(high)


def _of_proportions(gained: int, lost: int, count: int) -> Estimate:
    """Wald's interval after adding a half to each of the four cells, which keeps it honest when few answers differ."""
    padded, value = count + 2, (gained - lost) / count
    center = (gained - lost) / padded
    margin = Z * np.sqrt(gained + lost + 1 - (gained - lost) ** 2 / padded) / padded
    return value, float(np.clip(center - margin, -1, value)), float(np.clip(center + margin, value, 1))
