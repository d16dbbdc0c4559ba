"""The settings that each model reads. A model is given no others, and its run records no others.

They are apart from the models so that the form and `dewe --help` can list them without importing numba.
"""

import dataclasses
import os
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from dewe_core.errors import DeweError
from dewe_core.models.count_recipes import COOCCURRENCES, COUNT_WEIGHTINGS, REDUCTIONS


def _setting(
    default: Any, label: str, about: str, allowed: Any = (False, True), *, ours: bool = False, advanced: bool = False
) -> Any:
    """`allowed` is the least and the greatest number, or the choices, which may map to their labels.

    `ours` marks a departure from the paper. An `advanced` setting is left off the Train page.
    """
    metadata = {"label": label, "about": about, "allowed": allowed, "ours": ours, "advanced": advanced}
    return dataclasses.field(default=default, metadata=metadata)


def _advanced(default: Any, about: str, allowed: Any) -> Any:
    return _setting(default, "", about, allowed, advanced=True)


@dataclass(frozen=True)
class ModelSettings:
    """The settings that every model has."""

    dim: int = _setting(128, "Dimensions", "How many numbers are in each word's vector.", (1, 1024))
    epochs: int = _setting(10, "Epochs", "How many times the corpus is read.", (1, 10_000))
    min_count: int = _setting(3, "Minimum count", "Words seen fewer times than this are left out.", (1, 10**9))
    keep_entries: bool = _setting(True, "Keep rare entries", "Keep every entry, whatever its count.", ours=True)
    threads: int = _setting(
        min(os.cpu_count() or 1, 8), "Threads", "With one thread, a seed always gives the same vectors.", (1, 256)
    )
    seed: int = _setting(1, "Seed", "Fixes the first weights and every random draw.", (0, 2**32 - 1))

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            object.__setattr__(self, field.name, _checked(field, getattr(self, field.name)))

    def in_use(self) -> dict[str, Any]:
        """The settings that a run records, and that identify a sweep's cell."""
        return dataclasses.asdict(self)


@dataclass(frozen=True)
class _Windowed(ModelSettings):
    window: int = _setting(8, "Window", "How many words on each side of a word count as its context.", (1, 50))


@dataclass(frozen=True)
class GradientSettings(_Windowed):
    """GloVe's settings. It is not centered, since its biases already absorb word frequency."""

    learning_rate: float = _setting(
        0.05, "Learning rate", "The size of the first steps. Later steps are smaller.", (1e-6, 1000.0)
    )


@dataclass(frozen=True)
class SkipGramSettings(GradientSettings):
    negatives: int = _setting(5, "Negatives", "How many negative samples each positive pair has.", (1, 50))
    subsample: float = _setting(
        3e-4, "Subsampling", "Words above this share of the text are often skipped. 0 skips none.", (0.0, 1.0),
        ours=True,
    )  # fmt: skip
    center: bool = _setting(True, "Center", "Subtract the mean vector from every vector.", ours=True)


@dataclass(frozen=True)
class SubwordSettings(SkipGramSettings):
    min_ngram: int = _setting(3, "Shortest n-gram", "The fewest characters in a subword.", (1, 20))
    max_ngram: int = _setting(6, "Longest n-gram", "The most characters in a subword.", (1, 20))


@dataclass(frozen=True)
class AveragedSettings(SkipGramSettings):
    weighting: str = _setting(
        "tfidf", "Definition weights", "How the words of a definition are weighted in training.", ("tfidf", "equal")
    )


@dataclass(frozen=True)
class DeweSettings(AveragedSettings):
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
        7.0, "Rate of the extra steps", "The extra steps use this multiple of the learning rate.", (0.0, 1000.0),
        ours=True,
    )  # fmt: skip
    definition_batch: int = _setting(
        10, "Definition batch", "For speed, a frequent entry takes up to this many steps of Eq. 5 as one.", (1, 100),
        ours=True,
    )  # fmt: skip


@dataclass(frozen=True)
class DewePlusSettings(SkipGramSettings):
    query_words: int = _advanced(10, "How many words are drawn for a pseudo-query.", (1, 100))
    definition_share: float = _advanced(0.5, "The share of pseudo-queries drawn from a definition.", (0.0, 1.0))
    text_share: float = _advanced(0.35, "The share of pseudo-queries drawn from an entry's text.", (0.0, 1.0))
    mention_share: float = _advanced(0.15, "The share of pseudo-queries drawn from around a mention.", (0.0, 1.0))
    text_words: int = _advanced(2000, "Pseudo-queries use only this many words of an entry's text.", (1, 10**9))
    mention_window: int = _advanced(12, "Pseudo-queries use this many words on each side of a mention.", (1, 1000))
    queries_per_entry: int = _advanced(10, "How many pseudo-queries an epoch has for each entry.", (0, 10_000))
    min_batches: int = _advanced(24, "An epoch has at least this many batches of pseudo-queries.", (0, 10**6))
    max_batches: int = _advanced(800, "An epoch has at most this many batches of pseudo-queries.", (0, 10**6))
    contrastive_batch: int = _advanced(512, "How many pseudo-queries are drawn for a batch.", (2, 8192))
    contrastive_rate: float = _advanced(0.4, "AdaGrad's learning rate for the contrastive loss.", (0.0, 1000.0))
    contrastive_ramp: float = _advanced(
        4.0, "The number of batches done grows as this power of time. At 1 they come evenly.", (0.1, 100.0)
    )
    # Past these two limits, the softmax would leave the range of a float32.
    temperature: float = _advanced(0.1, "The contrastive loss divides cosines by this.", (0.03, 10.0))
    frequency_prior: float = _advanced(
        0.3, "In training, an entry's logit is lowered by this multiple of its log count.", (0.0, 1.0)
    )
    stem_weight: float = _advanced(1.0, "The weight in a term's vector of the stems in its name.", (0.0, 100.0))
    initial_accumulator: float = _advanced(
        1e7, "AdaGrad's accumulator starts at 10, plus this multiple of a word's share of the text.", (0.0, 1e12)
    )
    refreshes: int = _advanced(20, "How many times DEWE+ copies in skip-gram's current vectors.", (1, 120))

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.definition_share + self.text_share + self.mention_share:
            raise DeweError("At least one of definition_share, text_share and mention_share must be above 0.")


@dataclass(frozen=True)
class CountSettings(_Windowed):
    epochs: int = _advanced(10, "A count model has no epochs, and only reports its progress in them.", (1, 10_000))
    cooccurrence: str = _setting(
        "window", "Co-occurrence", "Counts can use a flat window, a window scaled by distance, or the document.",
        COOCCURRENCES,
    )  # fmt: skip
    count_weighting: str = _setting(
        "ppmi", "Count weights", "Counts can be weighted by count, pmi, ppmi, lmi, llr or tfidf.", COUNT_WEIGHTINGS
    )
    reduction: str = _setting("svd", "Reduction", "Counts can be reduced by top, svd, plsa or lda.", REDUCTIONS)

    def in_use(self) -> dict[str, Any]:
        unused = ["window"] if self.cooccurrence == "document" else []
        return {name: value for name, value in super().in_use().items() if name not in unused}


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
