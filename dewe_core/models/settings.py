"""What can be set for a training run. The form, the command line and the checks are all made from this."""

import dataclasses
import os
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Self

from dewe_core.errors import DeweError
from dewe_core.models.counting.recipes import COOCCURRENCES, COUNT_WEIGHTINGS, REDUCTIONS


def _setting(default: Any, label: str, about: str, allowed: Any = (False, True), *, ours: bool = False) -> Any:
    """`allowed` is the least and the greatest number, or the choices, which may map to their labels.

    `ours` marks a departure from the paper.
    """
    return dataclasses.field(
        default=default, metadata={"label": label, "about": about, "allowed": allowed, "ours": ours}
    )


@dataclass(frozen=True)
class Settings:
    dim: int = _setting(128, "Dimensions", "How many numbers describe each word.", (1, 1024))
    window: int = _setting(8, "Window", "How many words on each side of a word count as its context.", (1, 50))
    negatives: int = _setting(5, "Negatives", "How many random words each true pair is set against.", (1, 50))
    epochs: int = _setting(10, "Epochs", "How many times the corpus is read.", (1, 10_000))
    min_count: int = _setting(3, "Minimum count", "Words seen fewer times than this are left out.", (1, 10**9))
    learning_rate: float = _setting(
        0.05, "Learning rate", "The size of the first steps. It falls evenly to nearly zero.", (1e-6, 1000.0)
    )
    subsample: float = _setting(
        3e-4, "Subsampling", "Words above this share of the text are often skipped. 0 skips none.", (0.0, 1.0),
        ours=True,
    )  # fmt: skip
    weighting: str = _setting(
        "tfidf",
        "Definition weights",
        "How the words of a definition are weighted in training.",
        ("tfidf", "equal"),
    )
    definition_scale: float = _setting(
        0.2, "Definition scale", "What a definition's weights add up to. Large sums saturate Eq. 5's sigmoid.",
        (1e-6, 1000.0),
    )  # fmt: skip
    definition_steps: int = _setting(
        100,
        "Extra definition steps",
        "Each epoch, an entry takes one extra step of Eq. 5 and one more for each mention, up to this many.",
        (0, 1000),
        ours=True,
    )
    definition_rate: float = _setting(
        7.0, "Rate of the extra steps", "As a multiple of the learning rate.", (0.0, 1000.0), ours=True
    )
    definition_batch: int = _setting(
        10, "Definition batch", "For speed, a frequent entry takes up to this many steps of Eq. 5 as one.", (1, 100),
        ours=True,
    )  # fmt: skip
    cooccurrence: str = _setting(
        "window", "Co-occurrence", "For counts: a flat window, a window scaled by distance, or the document.",
        COOCCURRENCES,
    )  # fmt: skip
    count_weighting: str = _setting(
        "ppmi", "Count weights", "For counts: count, pmi, ppmi, lmi, llr or tfidf.", COUNT_WEIGHTINGS
    )
    reduction: str = _setting("svd", "Reduction", "For counts: the top contexts, svd, plsa or lda.", REDUCTIONS)
    keep_entries: bool = _setting(True, "Keep rare entries", "Keep every entry, whatever its count.", ours=True)
    center: bool = _setting(True, "Center", "Subtract the direction that all the vectors share.", ours=True)
    threads: int = _setting(
        min(os.cpu_count() or 1, 8),
        "Threads",
        "With one thread, a seed always gives the same vectors.",
        (1, 256),
    )
    seed: int = _setting(1, "Seed", "Fixes the first weights and every random draw.", (0, 2**32 - 1))

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            object.__setattr__(self, field.name, _checked(field, getattr(self, field.name)))

    @classmethod
    def of(cls, preset: str | None = None, tokens: int | None = None, /, **chosen: Any) -> Self:
        """A preset's values, or else the defaults for a corpus of so many tokens, and then those chosen."""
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
    """A small corpus, such as a teacher's glossary, must be read many times and can spare no word."""
    return {"dim": 48, "epochs": 60, "subsample": 1e-3, "min_count": 1} if tokens and tokens < SMALL_CORPUS else {}


def _checked(field: dataclasses.Field[Any], value: Any) -> Any:
    kind: type = type(field.default)
    allowed = field.metadata["allowed"]
    if kind in (bool, str):
        if value not in tuple(allowed):
            raise DeweError(f"{field.name} must be {' or '.join(map(str, allowed))}, not {value!r}.")
    elif (
        isinstance(value, bool)
        or not isinstance(value, Integral if kind is int else Real)
        or not allowed[0] <= value <= allowed[1]
    ):
        number = "a whole number" if kind is int else "a number"
        raise DeweError(f"{field.name} must be {number} from {allowed[0]:,} to {allowed[1]:,}, not {value!r}.")
    return kind(value)
