"""Every model, by name. Listing them imports no numba."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from dewe_core.errors import DeweError

if TYPE_CHECKING:
    from dewe_core.models.model import Model


@dataclass(frozen=True)
class ModelKind:
    label: str
    about: str
    color: str
    """From Okabe and Ito's palette and then Tol's, which color-blind readers can tell apart."""
    path: str
    """Its module in this package, and its class."""

    def load(self) -> "type[Model]":
        module, name = self.path.split(".")
        return getattr(import_module(f"{__package__}.{module}"), name)


MODELS = {
    "skipgram": ModelKind("Skip-gram", "Learns from contexts alone (Eq. 3).", "#E69F00", "skipgram.SkipGram"),
    "dewe": ModelKind("DEWE", "Skip-gram with a pull toward each definition (Eq. 5).", "#0072B2", "dewe.Dewe"),
    "dewe-plus": ModelKind(
        "DEWE+", "Learns to pick each entry out from a few words that describe it.", "#009E73", "dewe_plus.DewePlus"
    ),
    "averaged": ModelKind(
        "Averaged",
        "A control: skip-gram, with each entry averaged with its definition.",
        "#56B4E9",
        "averaged.Averaged",
    ),
    "cbow": ModelKind("CBOW", "Predicts each word from the mean of its window.", "#D55E00", "cbow.Cbow"),
    "glove": ModelKind("GloVe", "Fits dot products to the log of co-occurrence counts.", "#CC79A7", "glove.Glove"),
    "paragraph-vector": ModelKind(
        "Paragraph Vector",
        "Skip-gram, with a vector for each document too.",
        "#999933",
        "paragraph_vector.ParagraphVector",
    ),
}

SIDE_BY_SIDE = ("skipgram", "dewe", "dewe-plus")
"""The models that the app trains and shows unless told otherwise."""
DEFAULT_MODEL = "dewe-plus"


def model_kind(name: str) -> ModelKind:
    if name not in MODELS:
        raise DeweError(f"No model is called “{name}”. Choose from: {', '.join(MODELS)}.")
    return MODELS[name]
