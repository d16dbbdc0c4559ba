"""GloVe (Pennington, Socher and Manning 2014): fit v · v' + b + b' to the log of each co-occurrence count."""

from typing import NamedTuple

import numpy as np

from dewe_core.arrays import Floats, Ints
from dewe_core.models.counting.cooccurrence import counting_bytes, expected_cells, window_counts
from dewe_core.models.kernels.primitives import dot, prefetch_row
from dewe_core.models.kernels.simd import LANES, inline, kernel, load, store
from dewe_core.models.model import Model, table_bytes
from dewe_core.models.model_settings import GradientSettings
from dewe_core.models.vocabulary import Vocabulary

FULL_WEIGHT_COUNT = 10
"""x_max. The authors use 100 on billions of words, and 10 on a corpus the size of ours."""
_RATE_FACTOR = 4
"""A multiple of the learning rate. AdaGrad soon shrinks its steps, so ten epochs at skip-gram's rate would underfit."""
_LOOKAHEAD = 4
_BIAS, _BIAS_SQUARES, _SQUARES = range(3)


class Side(NamedTuple):
    """The parameters of the words, or those of the contexts."""

    vectors: Floats
    scalars: Floats
    """For each row: its bias, and AdaGrad's sums of squared gradients for the bias and for the vector."""


class Glove(Model):
    settings: GradientSettings

    def __init__(self, vocabulary: Vocabulary, settings: GradientSettings) -> None:
        super().__init__(vocabulary, settings)
        self.words, self.contexts = (
            Side(
                self.initial_table(len(vocabulary), *purpose),
                np.tile(np.array([0, 1, 1], np.float32), (len(vocabulary), 1)),
            )
            for purpose in ((), (0, 2))
        )
        counts = window_counts(vocabulary, settings.window, by_distance=True).tocoo()
        order = self.random(0, 3).permutation(counts.nnz)
        self._cells = counts.row[order].astype(np.int32), counts.col[order].astype(np.int32), counts.data[order]

    @classmethod
    def peak_bytes(cls, vocabulary: Vocabulary, settings: GradientSettings) -> float:
        shuffling = counting_bytes(vocabulary, settings.window) + 16 * expected_cells(vocabulary, settings.window)
        return table_bytes(5 * len(vocabulary), settings.dim) + shuffling

    def advance(self, epoch: int, part: int) -> dict[str, float]:
        threads, rate = self.settings.threads, _RATE_FACTOR * self.settings.learning_rate
        cuts = len(self._cells[0]) * (part * threads + np.arange(threads + 1)) // (self.parts * threads)

        def fit(thread: int) -> float:
            return fit_cells(
                self.words, self.contexts, *(each[cuts[thread] : cuts[thread + 1]] for each in self._cells), rate
            )

        loss = sum(self.on_threads(fit))
        return {"co-occurrence": float(loss / (cuts[-1] - cuts[0]))} if cuts[-1] > cuts[0] else {}

    def vectors(self) -> Floats:
        return (self.words.vectors + self.contexts.vectors)[:, : self.settings.dim]

    def state(self) -> dict[str, Floats]:
        return dict(
            zip(["words", "word_scalars", "contexts", "context_scalars"], self.words + self.contexts, strict=True)
        )


@inline
def _step(side: Side, row: int, error: float, other_square: float, rate: float) -> float:
    """Move a row's bias, and return the step for its vector."""
    scalars = side.scalars
    scalars[row, _BIAS_SQUARES] += error**2
    scalars[row, _SQUARES] += error**2 * other_square / side.vectors.shape[1]
    scalars[row, _BIAS] -= rate * error / np.sqrt(scalars[row, _BIAS_SQUARES])
    return -rate * error / np.sqrt(scalars[row, _SQUARES])


@kernel
def fit_cells(words: Side, contexts: Side, rows: Ints, columns: Ints, counts: Floats, rate: float) -> float:
    """An AdaGrad step on each cell's weighted squared error. Returns the summed loss."""
    v, u, loss = words.vectors, contexts.vectors, 0.0
    for cell in range(len(counts)):
        ahead = min(cell + _LOOKAHEAD, len(counts) - 1)
        prefetch_row(v, rows[ahead])
        prefetch_row(u, columns[ahead])
        i, j = rows[cell], columns[cell]
        miss = dot(v, i, u, j) + words.scalars[i, _BIAS] + contexts.scalars[j, _BIAS] - np.log(counts[cell])
        root = np.sqrt(min(counts[cell] / FULL_WEIGHT_COUNT, 1))
        error = root * np.sqrt(root) * miss  # The weight is the ratio to the power 3/4.
        loss += error * miss / 2
        v_step, u_step = _step(words, i, error, dot(u, j, u, j), rate), _step(contexts, j, error, dot(v, i, v, i), rate)
        for column in range(0, v.shape[1], LANES):
            word, context = load(v, i, column), load(u, j, column)
            store(v, i, column, word + v_step * context)
            store(u, j, column, context + u_step * word)
    return loss
