"""What a task takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from dewe_core.evaluation import paired
from dewe_core.evaluation.descriptions import DescriptionSet
from dewe_core.evaluation.intervals import Estimate, average


@dataclass(frozen=True)
class OwnFiles:
    """The user's own tests. Where some are given, they take the place of the usual ones."""

    pairs: Sequence[Path | pd.DataFrame] = ()
    descriptions: Sequence[Path | DescriptionSet] = ()
    seen_too: bool = False
    """Whether to test on seen definitions as well as on `descriptions`."""
    variant: str | None = None
    """The one variant that is wanted, or "" for the first. A task may then leave the others out."""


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
    samples: dict[tuple[str, str, str], paired.Sample] = field(default_factory=dict)
    """What each score was computed from, by its test, metric and variant."""
    averages: dict[str, list[str]] = field(default_factory=dict)
    """For a test that is the mean of others, those others."""

    def add(self, score: Score, sample: paired.Sample) -> None:
        self.scores.append(score)
        self.samples[score.test, score.metric, score.variant] = sample

    def difference_from(self, baseline: Result, test: str, metric: str, variant: str = "") -> Estimate:
        if test in self.averages:
            return average([self.difference_from(baseline, part, metric, variant) for part in self.averages[test]])
        key = test, metric, variant
        if key not in self.samples or key not in baseline.samples or None in (self.value(*key), baseline.value(*key)):
            return None, None, None
        return paired.difference(baseline.samples[key], self.samples[key])

    def value(self, test: str, metric: str, variant: str = "") -> float | None:
        return next(s.value for s in self.scores if (s.test, s.metric, s.variant) == (test, metric, variant))
