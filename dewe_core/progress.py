"""The one callback by which slow work reports."""

from collections.abc import Callable

Progress = Callable[[str, float | None], None]
"""Takes what is being done, and the share of it that is done if that is known."""


def silent(stage: str, share: float | None) -> None:
    """The `Progress` for callers who do not watch."""
