"""What makes one count model differ from another."""

from collections.abc import Mapping
from typing import Any, NamedTuple

COOCCURRENCES = {"window": "Flat window", "distance": "Window scaled by distance", "document": "Document"}
COUNT_WEIGHTINGS = {
    "count": "Raw count",
    "pmi": "PMI",
    "ppmi": "Positive PMI",
    "lmi": "Local mutual information",
    "llr": "Log-likelihood ratio",
    "tfidf": "TF-IDF",
}
REDUCTIONS = {"top": "Top contexts", "svd": "SVD", "plsa": "PLSA", "lda": "LDA"}


class Recipe(NamedTuple):
    """Its fields are named as the settings are."""

    cooccurrence: str
    count_weighting: str
    reduction: str

    @staticmethod
    def of(model: str, settings: Mapping[str, Any]) -> Recipe:
        """Only `counts` reads its recipe from the settings."""
        return DOCUMENT_FORMS.get(model) or Recipe(*(settings[name] for name in Recipe._fields))


DOCUMENT_FORMS = {
    "lsa": Recipe("document", "tfidf", "svd"),
    "plsa": Recipe("document", "count", "plsa"),
    "lda": Recipe("document", "count", "lda"),
}
COUNT_MODELS = ("counts", *DOCUMENT_FORMS)
