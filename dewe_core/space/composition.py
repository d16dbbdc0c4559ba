"""A text as one vector (Eq. 4)."""

from typing import Any

import numpy as np

from dewe_core.arrays import Ragged
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.errors import require_choice

WEIGHTINGS = ("tfidf", "equal")


def term_weights(texts: Ragged, lexicon: Lexicon, weighting: str = "tfidf") -> Any:
    """The weights α, as a sparse matrix with a row for each text. A row that has any term adds up to 1."""
    weights = texts.bags(len(lexicon.terms))
    if require_choice("weighting", weighting, WEIGHTINGS) == "tfidf":
        weights.data *= lexicon.idf[weights.indices]
    weights.data /= np.repeat(weights.sum(axis=1), np.diff(weights.indptr))
    return weights
