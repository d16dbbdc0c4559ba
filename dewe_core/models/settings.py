"""What can be set for a training. The form, the command line and the checks are all made from this."""

import dataclasses
from dataclasses import dataclass
from typing import Any, Self

from dewe_core.errors import DeweError
from dewe_core.models.model_settings import CountSettings, DewePlusSettings, DeweSettings, SubwordSettings


@dataclass(frozen=True)
class Settings(DewePlusSettings, SubwordSettings, DeweSettings, CountSettings):
    """The settings of all the models together, since several can train side by side.

    >>> Settings(dim=64).dim, Settings.of("paper").dim
    (64, 50)
    """

    @classmethod
    def of(cls, preset: str | None = None, tokens: int | None = None, /, **chosen: Any) -> Self:
        """Start from a preset, or from the defaults for this many tokens, and then apply the chosen settings."""
        if preset is not None and preset not in PRESETS:
            raise DeweError(f"No preset is called “{preset}”. Choose from: {', '.join(PRESETS)}.")
        known = [field.name for field in dataclasses.fields(cls)]
        if unknown := [name for name in chosen if name not in known]:
            raise DeweError(f"No setting is called “{unknown[0]}”. Choose from: {', '.join(known)}.")
        start = PRESETS[preset] if preset and preset != "default" else suited_to(tokens)
        return cls(**start | {name: value for name, value in chosen.items() if value is not None})


_PAPER = {
    "dim": 50,
    "window": 3,
    "negatives": 5,
    "epochs": 10,
    "min_count": 10,
    "learning_rate": 0.05,
    "subsample": 1e-3,
}
_NO_DEPARTURES = {
    "subsample": 0.0,
    "definition_steps": 0,
    "definition_batch": 1,
    "keep_entries": False,
    "center": False,
}

PRESETS: dict[str, dict[str, Any]] = {"default": {}, "paper": _PAPER, "literal": _PAPER | _NO_DEPARTURES}
"""`paper` has the values of section 3.2. `literal` also turns off every departure of ours."""


SMALL_CORPUS = 100_000
"""In tokens."""


def suited_to(tokens: int | None) -> dict[str, Any]:
    """The defaults for a corpus's size. A small one, such as a teacher's glossary, needs many epochs and every word."""
    return {"dim": 48, "epochs": 60, "subsample": 1e-3, "min_count": 1} if tokens and tokens < SMALL_CORPUS else {}
