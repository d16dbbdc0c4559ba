"""Scores with their 95% intervals."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy import stats

from dewe_core.arrays import Floats, Mask

RESAMPLES = 400
Z = 1.96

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
    samples = np.random.default_rng(0).choice(values, (RESAMPLES, len(values)))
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
    low, high = np.tanh(np.arctanh(rho) + np.array([-Z, Z]) * np.sqrt(1.06 / (len(first) - 3)))
    return rho, float(low), float(high)


def average(estimates: Sequence[Estimate]) -> Estimate:
    """The mean of some independent estimates, whose margins add in quadrature."""
    values, lows, highs = np.array(estimates, float).T
    value, margin = float(values.mean()), float(np.linalg.norm(highs - lows) / 2 / len(values))
    if np.isnan(margin):
        return (None if np.isnan(value) else value), None, None
    return value, value - margin, value + margin
