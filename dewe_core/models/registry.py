"""Every model, by name. Listing them imports no numba."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from importlib import import_module
from typing import TYPE_CHECKING, Any

from dewe_core.errors import DeweError
from dewe_core.models.count_recipes import DOCUMENT_FORMS
from dewe_core.models.model_settings import (
    AveragedSettings,
    CountSettings,
    DewePlusSettings,
    DeweSettings,
    GradientSettings,
    ModelSettings,
    SkipGramSettings,
    SubwordSettings,
)
from dewe_core.models.settings import Settings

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
    settings: type[ModelSettings] = SkipGramSettings
    fixed: Mapping[str, Any] = field(default_factory=dict)
    """The settings whose values define this model, as SVD does for LSA."""

    def own(self, settings: Settings) -> ModelSettings:
        """This model's part of a training's settings."""
        return self.settings(
            **{own.name: getattr(settings, own.name) for own in fields(self.settings)} | {**self.fixed}
        )

    def load(self) -> type[Model]:
        module, name = self.path.rsplit(".", 1)
        return getattr(import_module(f"{__package__}.{module}"), name)


def _document_form(name: str, about: str, color: str) -> ModelKind:
    return ModelKind(
        name.upper(), about, color, "counting.counts.Counts", CountSettings, DOCUMENT_FORMS[name]._asdict()
    )


MODELS = {
    "skipgram": ModelKind("Skip-gram", "Learns from contexts alone (Eq. 3).", "#E69F00", "skipgram.SkipGram"),
    "dewe": ModelKind(
        "DEWE",
        "Skip-gram with a pull toward each definition (Eq. 5).",
        "#0072B2",
        "dewe.Dewe",
        DeweSettings,
    ),
    "dewe-plus": ModelKind(
        "DEWE+",
        "Learns to pick each entry out from a few words that describe it.",
        "#009E73",
        "dewe_plus.DewePlus",
        DewePlusSettings,
    ),
    "averaged": ModelKind(
        "Averaged",
        "A control: skip-gram, with each entry averaged with its definition.",
        "#56B4E9",
        "averaged.Averaged",
        AveragedSettings,
    ),
    "subword": ModelKind(
        "Subword",
        "fastText's model: skip-gram in which words share their character n-grams.",
        "#994455",
        "subword.Subword",
        SubwordSettings,
    ),
    "cbow": ModelKind("CBOW", "Predicts each word from the mean of its window.", "#D55E00", "cbow.Cbow"),
    "glove": ModelKind(
        "GloVe",
        "Fits dot products to the log of co-occurrence counts.",
        "#CC79A7",
        "glove.Glove",
        GradientSettings,
    ),
    "paragraph-vector": ModelKind(
        "Paragraph Vector",
        "Skip-gram, with a vector for each document too.",
        "#999933",
        "paragraph_vector.ParagraphVector",
    ),
    "counts": ModelKind(
        "Counts",
        "Counts, weights and reduces contexts. The default is a window, positive PMI and SVD.",
        "#AA4499",
        "counting.counts.Counts",
        CountSettings,
    ),
    "lsa": _document_form("lsa", "Counts terms in documents, and applies TF-IDF and SVD.", "#44AA99"),
    "plsa": _document_form("plsa", "Treats each document as a mixture of topics.", "#CC6677"),
    "lda": _document_form("lda", "Adds priors to PLSA, so that each document has few topics.", "#6699CC"),
}

SIDE_BY_SIDE = ("skipgram", "dewe", "dewe-plus")
"""The models that the app trains and shows unless told otherwise."""
DEFAULT_MODEL = "dewe-plus"


def unused_settings(models: Iterable[str]) -> set[str]:
    """The settings that the form leaves out, because they are advanced or make no difference to these models."""
    offered = {
        own.name
        for kind in map(model_kind, models)
        for own in fields(kind.settings)
        if not own.metadata["advanced"] and own.name in kind.own(Settings()).in_use().keys() - kind.fixed.keys()
    }
    return {setting.name for setting in fields(Settings)} - offered


def require_settable(model: str, chosen: Mapping[str, Any]) -> None:
    """A setting of another model is ignored, but one that contradicts this model is refused."""
    for name, value in model_kind(model).fixed.items():
        if chosen.get(name) not in (None, value):
            raise DeweError(f"{model} always has {name}={value}. For {name}={chosen[name]}, train the model counts.")


def model_kind(name: str) -> ModelKind:
    if name not in MODELS:
        raise DeweError(f"No model is called “{name}”. Choose from: {', '.join(MODELS)}.")
    return MODELS[name]
