"""Definition Enriched Word Embedding: load a corpus, train a space, question it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dewe_core.errors import DeweError

if TYPE_CHECKING:
    from dewe_core.analysis.comparison import compare
    from dewe_core.corpus.corpus import Corpus
    from dewe_core.corpus.document import Document
    from dewe_core.corpus.loading import load_corpus
    from dewe_core.models.training import train
    from dewe_core.space.opening import load
    from dewe_core.space.space import Space

__all__ = ["Corpus", "DeweError", "Document", "Space", "compare", "load", "load_corpus", "train"]

# Imported on first use, so that `dewe --help` pays for neither numpy nor numba.
_HOMES = {
    "Corpus": "corpus.corpus",
    "Document": "corpus.document",
    "Space": "space.space",
    "compare": "analysis.comparison",
    "load": "space.opening",
    "load_corpus": "corpus.loading",
    "train": "models.training",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
