"""Ways to say how near two vectors are."""

from typing import TYPE_CHECKING

import numpy as np

from dewe_core.arrays import Floats
from dewe_core.errors import DeweError, require_choice

if TYPE_CHECKING:
    from dewe_core.space.space import Space

MEASURES = {"cosine": "Cosine", "euclidean": "Euclidean", "lin": "Lin"}
NOT_FOR_LIN = (
    "Lin's measure needs vectors with no negative number, and these have some. "
    "Train plsa, lda, or counts reduced to the top contexts."
)


def can_measure(space: Space, measure: str) -> bool:
    return measure != "lin" or bool(space.vectors.min() >= 0)


def measured(space: Space, vector: Floats, measure: str) -> Floats:
    """A vector against every term. Only `euclidean` is a distance, where lower is nearer."""
    if require_choice("measure", measure, MEASURES) == "cosine":
        return space.cosines(vector)
    if measure == "euclidean":
        differences = space.vectors - vector
        return np.sqrt(np.einsum("ij,ij->i", differences, differences))
    if not can_measure(space, measure) or vector.min() < 0:
        raise DeweError(NOT_FOR_LIN)
    # Lin (1998): the share of the two terms' weight that lies in dimensions where both have some.
    held = space.vectors[:, vector > 0]
    shared = held.sum(axis=1) + (held > 0) @ vector[vector > 0]
    return shared / np.maximum(space.vectors.sum(axis=1) + vector.sum(), np.finfo(np.float32).tiny)
