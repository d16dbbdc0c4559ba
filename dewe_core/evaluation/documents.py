"""Documents as vectors, for the two tasks of section 3.6."""

from dewe_core.arrays import Floats, unit
from dewe_core.space.space import Space
from dewe_core.space.text_vectors import compose

LEARNED = "learned vectors"
COMPOSED = {
    "TF-IDF": ("tfidf", "sum"),
    "equal weights": ("equal", "sum"),
    "product, TF-IDF": ("tfidf", "product"),
    "product, equal weights": ("equal", "product"),
}


def variants(space: Space) -> list[str]:
    return [*COMPOSED, *([LEARNED] if space.document_vectors is not None else [])]


def document_vectors(space: Space, variant: str) -> Floats:
    """A unit vector for each entry: composed from its definition, or else the one that the model learned for it."""
    if variant == LEARNED and space.document_vectors is not None:
        return unit(space.document_vectors)
    return unit(compose(space.require_entries().definition_terms, space.lexicon, space.learned, *COMPOSED[variant]))
