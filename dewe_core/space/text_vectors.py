"""A text as one vector (Eq. 4)."""

from typing import Any

import numpy as np

from dewe_core.arrays import Floats, Ragged
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.errors import require_choice

WEIGHTINGS = ("tfidf", "equal")
COMPOSITIONS = ("sum", "product")


def compose(
    texts: Ragged, lexicon: Lexicon, vectors: Floats, weighting: str = "tfidf", composition: str = "sum"
) -> Floats:
    """A vector for each text, of which only the direction matters. A text with no term gets zero."""
    weights = term_weights(texts, lexicon, weighting)
    if require_choice("composition", composition, COMPOSITIONS) == "sum":
        return weights @ vectors
    # The elementwise product of the words' vectors. Weights are exponents, since a cosine ignores a constant
    # factor. It is computed in logarithms, since a product of a hundred numbers underflows.
    used = np.unique(texts.values)
    words, counts = vectors[used], texts.bags(len(vectors))[:, used]
    logs = weights[:, used] @ np.log(np.maximum(np.abs(words), 1e-30)) * texts.lengths[:, None]
    signs = 1 - 2 * (counts @ (words < 0).astype(np.float32) % 2)
    return (signs * np.exp(logs - logs.max(axis=1, keepdims=True)) * (texts.lengths > 0)[:, None]).astype(np.float32)


def compose_with_unseen(
    texts: Ragged, unseen: Ragged, lexicon: Lexicon, vectors: Floats, unseen_vectors: Floats, weighting: str
) -> Floats:
    """As `compose`, where each text also has some rows of `unseen_vectors`. These weigh as much as the rarest term."""
    idf = lexicon.idf if require_choice("weighting", weighting, WEIGHTINGS) == "tfidf" else np.ones(len(vectors))
    known = texts.reduce(np.add, idf[texts.values]).astype(np.float32)[:, None]
    others = unseen.bags(len(unseen_vectors)) * np.float32(idf.max())
    totals = known + others.sum(axis=1)[:, None]
    return (compose(texts, lexicon, vectors, weighting) * known + others @ unseen_vectors) / (totals + (totals == 0))


def term_weights(texts: Ragged, lexicon: Lexicon, weighting: str = "tfidf") -> Any:
    """The weights α, as a sparse matrix with a row for each text. A row that has any term adds up to 1."""
    weights = texts.bags(len(lexicon.terms))
    if require_choice("weighting", weighting, WEIGHTINGS) == "tfidf":
        weights.data *= lexicon.idf[weights.indices]
    weights.data /= np.repeat(weights.sum(axis=1), np.diff(weights.indptr))
    return weights
