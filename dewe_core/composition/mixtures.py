"""Two words as one vector, with nothing learned (Mitchell and Lapata 2010)."""

from dewe_core.arrays import Floats
from dewe_core.errors import require_choice

MIXTURES = ("additive", "weighted", "multiplicative")
FIRST_WEIGHT = 0.3
"""In English the second word is usually the head, so it counts for more."""


def mix(first: Floats, second: Floats, method: str = "additive", weight: float = FIRST_WEIGHT) -> Floats:
    """`weight` is the first word's share in a weighted sum.

    >>> import numpy as np
    >>> mix(np.array([1.0, 2.0]), np.array([3.0, 4.0]), "multiplicative").tolist()
    [3.0, 8.0]
    """
    if require_choice("method", method, MIXTURES) == "multiplicative":
        return first * second
    return weight * first + (1 - weight) * second if method == "weighted" else first + second
