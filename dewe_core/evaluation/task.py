"""What a task takes and gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from dewe_core.arrays import Floats, Mask

_RESAMPLES = 400


@dataclass(frozen=True)
class OwnFiles:
    """The user's own tests. Where some are given, they take the place of the usual ones."""

    pairs: Sequence[Path] = ()
    descriptions: Sequence[Path] = ()
    seen_too: bool = False
    """Whether to test on seen definitions as well as on `descriptions`."""


@dataclass(frozen=True)
class Score:
    test: str
    metric: str
    value: float | None
    """None if too little of the test is in the vocabulary."""
    low: float | None = None
    high: float | None = None
    """With `low`, a 95% interval: how far another sample of such questions might move the value."""
    covered: int = 0
    """How many of the test's questions the space has the words for."""
    total: int = 0
    variant: str = ""


@dataclass
class Result:
    scores: list[Score] = field(default_factory=list)
    rows: dict[tuple[str, str], pd.DataFrame] = field(default_factory=dict)
    """The individual results behind the scores of each test and variant, worst first."""

    def value(self, test: str, metric: str, variant: str = "") -> float | None:
        return next(s.value for s in self.scores if (s.test, s.metric, s.variant) == (test, metric, variant))


Estimate = tuple[float | None, float | None, float | None]
"""A value, and the two ends of its interval."""


def proportion(hits: Mask) -> Estimate:
    if not len(hits):
        return None, None, None
    interval = stats.binomtest(int(hits.sum()), len(hits)).proportion_ci(method="wilson")
    return float(hits.mean()), float(interval.low), float(interval.high)


def mean(values: Floats) -> Estimate:
    if len(values) < 2:
        return (float(values[0]) if len(values) else None), None, None
    margin = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)
    return float(values.mean()), float(values.mean() - margin), float(values.mean() + margin)


def bootstrap(values: Floats, statistic: Callable[..., Any]) -> Estimate:
    """`statistic` takes an `axis`."""
    samples = np.random.default_rng(0).choice(values, (_RESAMPLES, len(values)))
    low, high = np.percentile(statistic(samples, axis=1), [2.5, 97.5])
    return float(statistic(values)), float(low), float(high)


def spearman(first: Floats, second: Floats) -> Estimate:
    return rank_correlation(stats.rankdata(first), stats.rankdata(second))


def rank_correlation(first: Floats, second: Floats) -> Estimate:
    """Spearman's rho, from ranks.

    The interval uses Fisher's transformation, with Fieller, Hartley and Pearson's standard error.
    """
    if len(first) < 3 or np.ptp(first) == 0 or np.ptp(second) == 0:
        return None, None, None
    rho = float(np.corrcoef(first, second)[0, 1])
    if len(first) == 3 or abs(rho) > 1 - 1e-9:
        return rho, None, None
    low, high = np.tanh(np.arctanh(rho) + np.array([-1.96, 1.96]) * np.sqrt(1.06 / (len(first) - 3)))
    return rho, float(low), float(high)
