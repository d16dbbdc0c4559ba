"""The one callback by which slow work reports."""

from collections.abc import Callable, Iterator
from functools import partial

Progress = Callable[[str, float | None], None]
"""Takes what is being done, and the share of it that is done if that is known."""


def silent(stage: str, share: float | None) -> None:
    """The `Progress` for callers who do not watch."""


def within(progress: Progress, steps: int) -> Iterator[Progress]:
    """A reporter for each of some equal steps, so that one bar runs through them all."""

    def report(step: int, stage: str, share: float | None) -> None:
        progress(stage, (step + (share or 0)) / steps)

    return (partial(report, step) for step in range(steps))
