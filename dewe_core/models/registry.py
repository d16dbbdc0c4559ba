"""Every model, by name. Listing them imports no numba."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from dewe_core.errors import DeweError

if TYPE_CHECKING:
    from dewe_core.models.model import Model

_PREDICTING = ("window", "negatives", "epochs", "learning_rate", "subsample", "center")
_DEFINING = ("weighting", "definition_scale", "definition_steps", "definition_rate", "definition_batch")


@dataclass(frozen=True)
class ModelKind:
    label: str
    about: str
    color: str
    """From Okabe and Ito's palette and then Tol's, which color-blind readers can tell apart."""
    path: str
    """Its module in this package, and its class."""
    uses: tuple[str, ...] = _PREDICTING
    """The settings that it reads, beyond those that every model does."""

    def load(self) -> "type[Model]":
        module, name = self.path.rsplit(".", 1)
        return getattr(import_module(f"{__package__}.{module}"), name)


MODELS = {
    "skipgram": ModelKind("Skip-gram", "Learns from contexts alone (Eq. 3).", "#E69F00", "skipgram.SkipGram"),
    "dewe": ModelKind(
        "DEWE",
        "Skip-gram with a pull toward each definition (Eq. 5).",
        "#0072B2",
        "dewe.Dewe",
        (*_PREDICTING, *_DEFINING),
    ),
    "dewe-plus": ModelKind(
        "DEWE+",
        "Learns to pick each entry out from a few words that describe it.",
        "#009E73",
        "dewe_plus_reach.DewePlusWithReach",
    ),
    "averaged": ModelKind(
        "Averaged",
        "A control: skip-gram, with each entry averaged with its definition.",
        "#56B4E9",
        "averaged.Averaged",
        (*_PREDICTING, "weighting"),
    ),
    "cbow": ModelKind("CBOW", "Predicts each word from the mean of its window.", "#D55E00", "cbow.Cbow"),
    "glove": ModelKind(
        "GloVe",
        "Fits dot products to the log of co-occurrence counts.",
        "#CC79A7",
        "glove.Glove",
        ("window", "epochs", "learning_rate", "center"),
    ),
    "paragraph-vector": ModelKind(
        "Paragraph Vector",
        "Skip-gram, with a vector for each document too.",
        "#999933",
        "paragraph_vector.ParagraphVector",
    ),
    "counts": ModelKind(
        "Counts",
        "Counts contexts, weighs and reduces them: by default a window, positive PMI and SVD.",
        "#AA4499",
        "counting.counts.Counts",
        ("window", "cooccurrence", "count_weighting", "reduction"),
    ),
    "lsa": ModelKind("LSA", "Terms by documents, with TF-IDF and SVD.", "#44AA99", "counting.counts.Lsa", ()),
    "plsa": ModelKind("PLSA", "Each document is a mixture of topics.", "#CC6677", "counting.counts.Plsa", ()),
    "lda": ModelKind("LDA", "Topics with priors that favor a few to a document.", "#6699CC", "counting.counts.Lda", ()),
}

SIDE_BY_SIDE = ("skipgram", "dewe", "dewe-plus")
"""The models that the app trains and shows unless told otherwise."""
DEFAULT_MODEL = "dewe-plus"


def unused_settings(models: Iterable[str]) -> set[str]:
    """Those that make no difference to any of these models."""
    unused = {name for kind in MODELS.values() for name in kind.uses}
    return unused.difference(*(MODELS[model].uses for model in models))


def model_kind(name: str) -> ModelKind:
    if name not in MODELS:
        raise DeweError(f"No model is called “{name}”. Choose from: {', '.join(MODELS)}.")
    return MODELS[name]
