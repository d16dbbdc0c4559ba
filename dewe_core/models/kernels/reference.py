"""One training step in plain numpy, to be read beside the paper. Tests hold the kernel to it.

Losses are the negated objectives, so training subtracts these gradients.
"""

import numpy as np

from dewe_core.arrays import Floats


def sigmoid(x: Floats) -> Floats:
    return 1 / (1 + np.exp(-x))


def context_loss(window: Floats, center: Floats, negatives: Floats) -> tuple[float, Floats, Floats, Floats]:
    """Eq. 3, and its gradient with respect to each argument.

    `window` holds the word vectors v of the words around one position. `center` is the context vector v'
    of the word there, and `negatives` are the context vectors of k words drawn from the noise distribution.
    """
    true, false = sigmoid(window @ center), sigmoid(window @ negatives.T)
    loss = -np.log(true).sum() - np.log(1 - false).sum()
    return float(loss), np.outer(true - 1, center) + false @ negatives, (true - 1) @ window, false.T @ window


def definition_loss(entry: Floats, words: Floats, weights: Floats) -> tuple[float, Floats, Floats]:
    """The loss component that Eq. 5 adds, and its gradient with respect to the entry and to its definition's words."""
    definition = weights @ words  # Eq. 4
    agreement = sigmoid(entry @ definition)
    return float(-np.log(agreement)), (agreement - 1) * definition, (agreement - 1) * np.outer(weights, entry)
