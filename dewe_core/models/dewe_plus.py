"""DEWE+: skip-gram, corrected until each entry can be picked out from a few words that describe it.

docs/dewe-plus.md explains the objective, and what each ingredient adds.
"""

from typing import Any

import numpy as np
from scipy import sparse
from threadpoolctl import ThreadpoolController

from dewe_core.arrays import Floats, Ints, Ragged, unit
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.models.primitives import add_to, dot
from dewe_core.models.riddles import Riddles
from dewe_core.models.settings import Settings
from dewe_core.models.simd import LANES, kernel, load, table
from dewe_core.models.skipgram import SkipGram
from dewe_core.models.vocabulary import Vocabulary

BATCH = 512
TEMPERATURE = 0.1
FAME = 0.3
"""How far ahead of the rest a much-mentioned entry must be, for each unit of log count."""
STEM_WEIGHT = 1.0
CALM = 1e7
"""Frequent words take small steps: skip-gram knows them well, and riddles would only disturb them."""
RATE = 0.4
RAMP = 4
"""The riddles solved grow as this power of time, since they teach most once skip-gram has settled."""
RIDDLES_PER_ENTRY, FEWEST_BATCHES, MOST_BATCHES = 10, 24, 800
"""In each epoch."""
CATCH_UPS = 20
"""How many times in a run the pieces take in what skip-gram has learned."""


def riddle_loss(riddles: Floats, answers: Floats, handicaps: Floats) -> tuple[float, Floats, Floats]:
    """Riddle i must pick answer i out of all the answers, by a softmax over cosines.

    Returns the summed loss, and its gradient with respect to the riddles and to the answers.
    """
    r, a = unit(riddles), unit(answers)
    chances = np.exp(r @ (a.T / TEMPERATURE) - handicaps)
    chances /= chances.sum(axis=1, keepdims=True)
    loss = -np.log(chances.diagonal()).sum()
    chances[np.diag_indices(len(chances))] -= 1
    return (
        float(loss),
        _through_unit(riddles, chances @ a / TEMPERATURE),
        _through_unit(answers, chances.T @ r / TEMPERATURE),
    )


def _through_unit(vectors: Floats, gradient: Floats) -> Floats:
    """A gradient with respect to unit vectors, carried back to the vectors themselves."""
    squares = np.maximum(np.einsum("ij,ij->i", vectors, vectors), 1e-12)[:, None]
    along = np.einsum("ij,ij->i", gradient, vectors)[:, None] / squares
    return (gradient - along * vectors) / np.sqrt(squares)


class DewePlus(SkipGram):
    """A term's vector is a sum of *pieces*: one of its own, and one for each stem in its name.

    Each piece is what skip-gram has learned so far, plus a correction that the riddles have taught it.
    """

    def __init__(self, vocabulary: Vocabulary, settings: Settings) -> None:
        super().__init__(vocabulary, settings)
        self.require_definitions()
        self._riddles = Riddles(vocabulary)
        self._makeup, self._stem_sources = _pieces(vocabulary.lexicon)
        self._pieces = table(self._makeup.shape[1], settings.dim)
        self._from_skipgram = np.zeros_like(self._pieces)
        counts = vocabulary.lexicon.counts
        self._squares = (10 + CALM * (self._makeup.T @ counts) / counts.sum()).astype(np.float32)
        self._handicaps = (FAME * np.log1p(counts)).astype(np.float32)
        self._batches = settings.epochs * np.clip(
            len(vocabulary.entries) * RIDDLES_PER_ENTRY // BATCH, FEWEST_BATCHES, MOST_BATCHES
        )
        self._libraries = ThreadpoolController()
        self._pieces[: len(vocabulary)] = self._from_skipgram[: len(vocabulary)] = self.words[: len(vocabulary)]

    def advance(self, epoch: int, part: int) -> dict[str, float]:
        losses = super().advance(epoch, part)
        intervals = self.settings.epochs * self.parts
        done = epoch * self.parts + part
        if done % (intervals // CATCH_UPS) == 0:
            self._catch_up()
        first, last = (int(np.ceil(self._batches * (end / intervals) ** RAMP)) for end in (done, done + 1))
        threads = self.settings.threads
        with self._libraries.limit(limits=1, user_api="blas"):
            solved = self.on_threads(
                lambda thread: [self._solve(batch) for batch in range(first, last)[thread::threads]]
            )
        means = [loss for losses_of_thread in solved for loss in losses_of_thread]
        return losses | ({"riddle": float(np.mean(means))} if means else {})

    def vectors(self) -> Floats:
        return (self._makeup @ self._pieces)[:, : self.settings.dim]

    def glimpse(self, rows: Ints) -> tuple[Floats, Floats]:
        mean = np.einsum("i,ij->j", self.vocabulary.shares @ self._makeup, self._pieces)
        return (self._makeup[rows] @ self._pieces)[:, : self.settings.dim], mean[: self.settings.dim]

    def optional_parts(self) -> dict[str, Any]:
        return {}  # Skip-gram's context vectors do not pair with the corrected word vectors.

    def state(self) -> dict[str, Floats]:
        return super().state() | {
            "pieces": self._pieces,
            "from_skipgram": self._from_skipgram,
            "squares": self._squares,
        }

    def _catch_up(self) -> None:
        words = self.words[: len(self.vocabulary)]
        centered = words - self.vocabulary.mean(words)
        counts = self.vocabulary.lexicon.counts
        centered /= np.median(np.linalg.norm(centered[counts >= min(10, counts[1])], axis=1)) or 1
        self._pieces -= self._from_skipgram
        self._from_skipgram[: len(words)] = centered
        self._from_skipgram[len(words) :] = unit(self._stem_sources @ centered)
        self._pieces += self._from_skipgram

    def _solve(self, batch: int) -> float:
        entries, words = self._riddles.draw(BATCH, self.random(batch, 0, 0, 0))
        answers = self.vocabulary.entries.rows[entries]
        asked = (words >= 0).any(axis=1)
        answers, words = answers[asked], words[asked]
        clues = Ragged(words.ravel(), np.arange(0, words.size + 1, words.shape[1])).where(words.ravel() >= 0)
        weights = self.vocabulary.lexicon.idf[clues.values], clues.values, clues.starts.astype(np.int32)
        sums = sparse.csr_array(weights, shape=(len(clues), len(self.vocabulary))) @ self._makeup, self._makeup[answers]
        loss, *gradients = riddle_loss(sums[0] @ self._pieces, sums[1] @ self._pieces, self._handicaps[answers])
        rate = RATE * (1 - batch / self._batches) ** 0.5
        for parts, gradient in zip(sums, gradients, strict=True):
            _descend(self._pieces, self._squares, parts.indptr, parts.indices, parts.data, gradient, rate)
        return loss / max(len(answers), 1)


def _pieces(lexicon: Lexicon) -> tuple[Any, Any]:
    """The weight of each piece in each term, and of each one-word term in its stem's piece."""
    stems, of_terms = lexicon.number_stems()
    bags = of_terms.bags(len(stems))
    shares = sparse.diags_array(STEM_WEIGHT / np.sqrt(np.maximum(of_terms.lengths, 1))) @ bags
    makeup = sparse.hstack([sparse.eye_array(len(of_terms)), shares], "csr", np.float32)
    sources = bags.T @ sparse.diags_array(np.log1p(lexicon.counts) * (of_terms.lengths == 1))
    return makeup, sources.tocsr().astype(np.float32)


@kernel
def _descend(
    pieces: Floats, squares: Floats, starts: Ints, rows: Ints, weights: Floats, gradients: Floats, rate: float
) -> None:
    """AdaGrad for the pieces of some sums: a piece that has had large gradients takes small steps."""
    for i in range(len(gradients)):
        square = dot(gradients, i, gradients, i)
        for j in range(starts[i], starts[i + 1]):
            squares[rows[j]] += weights[j] ** 2 * square
            step = -rate * weights[j] / np.sqrt(squares[rows[j]])
            for column in range(0, pieces.shape[1], LANES):
                add_to(pieces, rows[j], column, step * load(gradients, i, column))
