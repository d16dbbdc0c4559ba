"""Measures of how near two vectors are, other than the cosine."""

import numpy as np

from dewe_core.arrays import Floats
from dewe_core.errors import DeweError

MEASURES = {"cosine": "Cosine", "euclidean": "Euclidean", "lin": "Lin"}
NOT_FOR_LIN = (
    "Lin's measure needs vectors with no negative number, and these have some. "
    "Train plsa, lda, or counts reduced to the top contexts."
)


def can_measure(vectors: Floats, measure: str) -> bool:
    return measure != "lin" or bool(vectors.min() >= 0)


def euclidean_distances(vectors: Floats, vector: Floats) -> Floats:
    differences = vectors - vector
    return np.sqrt(np.einsum("ij,ij->i", differences, differences))


def lin_similarities(vectors: Floats, vector: Floats) -> Floats:
    """Lin (1998): the share of two vectors' weight that lies in the dimensions where both have some."""
    if not (can_measure(vectors, "lin") and can_measure(vector, "lin")):
        raise DeweError(NOT_FOR_LIN)
    held = vectors[:, vector > 0]
    shared = held.sum(axis=1) + (held > 0) @ vector[vector > 0]
    return shared / np.maximum(vectors.sum(axis=1) + vector.sum(), np.finfo(np.float32).tiny)
