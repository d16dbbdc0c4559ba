"""DEWE+: skip-gram, corrected until each entry can be picked out from a few words that describe it.

docs/dewe-plus.md explains the objective, and what each ingredient adds.
"""

from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from threadpoolctl import ThreadpoolController

from dewe_core.arrays import Floats, Ints, Mask, Ragged, unit
from dewe_core.models.kernels.primitives import add_to, dot
from dewe_core.models.kernels.simd import LANES, kernel, load, table
from dewe_core.models.model import table_bytes
from dewe_core.models.model_settings import DewePlusSettings, SkipGramSettings
from dewe_core.models.pseudo_queries import PseudoQueries
from dewe_core.models.skipgram import SkipGram
from dewe_core.models.vocabulary import Vocabulary


def contrastive_loss(
    queries: Floats, targets: Floats, adjustments: Floats, temperature: float = 0.1
) -> tuple[float, Floats, Floats]:
    """InfoNCE with in-batch negatives: query i must pick target i out of all the targets, by a softmax over cosines.

    Each target's adjustment is subtracted from its logits. Returns the summed loss, and its gradient with respect
    to the queries and to the targets.
    """
    q, t = unit(queries), unit(targets)
    probabilities = np.exp(q @ (t.T / temperature) - adjustments)
    probabilities /= probabilities.sum(axis=1, keepdims=True)
    loss = -np.log(probabilities.diagonal()).sum()
    probabilities[np.diag_indices(len(probabilities))] -= 1
    return (
        float(loss),
        _through_unit(queries, probabilities @ t / temperature),
        _through_unit(targets, probabilities.T @ q / temperature),
    )


def _through_unit(vectors: Floats, gradient: Floats) -> Floats:
    """Backpropagate a gradient through the normalization of some vectors to unit length."""
    squares = np.maximum(np.einsum("ij,ij->i", vectors, vectors), 1e-12)[:, None]
    along = np.einsum("ij,ij->i", gradient, vectors)[:, None] / squares
    return (gradient - along * vectors) / np.sqrt(squares)


class DewePlus(SkipGram):
    """As in fastText, a term's vector is a sum of embeddings: its own, and a subword's for each stem in its name.

    Each embedding is what skip-gram has learned so far, plus a correction that the contrastive loss has taught it.
    """

    settings: DewePlusSettings

    def __init__(self, vocabulary: Vocabulary, settings: DewePlusSettings) -> None:
        super().__init__(vocabulary, settings)
        self.require_definitions()
        self._queries = PseudoQueries(vocabulary, settings)
        self._composition, self._stem_sources = _subwords(vocabulary, settings.stem_weight)
        self._embeddings = table(self._composition.shape[1], settings.dim)
        self._from_skipgram = np.zeros_like(self._embeddings)
        counts = vocabulary.lexicon.counts
        # Frequent words take small steps, since skip-gram has already learned them well.
        by_frequency = settings.initial_accumulator * (self._composition.T @ counts) / counts.sum()
        self._accumulators = (10 + by_frequency).astype(np.float32)
        self._logit_adjustments = (settings.frequency_prior * np.log1p(counts)).astype(np.float32)
        wanted = len(vocabulary.entries) * settings.queries_per_entry // settings.contrastive_batch
        self._batches = settings.epochs * np.clip(wanted, settings.min_batches, settings.max_batches)
        self._libraries = ThreadpoolController()
        self._embeddings[: len(vocabulary)] = self._from_skipgram[: len(vocabulary)] = self.words[: len(vocabulary)]

    @classmethod
    def peak_bytes(cls, vocabulary: Vocabulary, settings: SkipGramSettings) -> float:
        # The embeddings and skip-gram's share have a row for each term and each stem, and a refresh copies some.
        rows = 3 * len(vocabulary) + 4 * len(vocabulary.stems[0])
        return super().peak_bytes(vocabulary, settings) + table_bytes(rows, settings.dim)

    @cached_property
    def trained(self) -> Mask:
        return self.vocabulary.in_context_or_definition

    def advance(self, epoch: int, part: int) -> dict[str, float]:
        losses = super().advance(epoch, part)
        intervals = self.settings.epochs * self.parts
        done = epoch * self.parts + part
        if done % (intervals // self.settings.refreshes) == 0:
            self._refresh()
        # Most batches come late, since they help most once skip-gram has converged.
        ramp = self.settings.contrastive_ramp
        first, last = (int(np.ceil(self._batches * (end / intervals) ** ramp)) for end in (done, done + 1))
        threads = self.settings.threads
        with self._libraries.limit(limits=1, user_api="blas"):
            by_thread = self.on_threads(
                lambda thread: [self._learn_batch(batch) for batch in range(first, last)[thread::threads]]
            )
        means = [loss for losses_of_thread in by_thread for loss in losses_of_thread]
        return losses | ({"contrastive": float(np.mean(means))} if means else {})

    def vectors(self) -> Floats:
        return (self._composition @ self._embeddings)[:, : self.settings.dim]

    def rows_and_mean(self, rows: Ints) -> tuple[Floats, Floats]:
        mean = np.einsum("i,ij->j", self.vocabulary.shares @ self._composition, self._embeddings)
        return (self._composition[rows] @ self._embeddings)[:, : self.settings.dim], mean[: self.settings.dim]

    def optional_parts(self) -> dict[str, Any]:
        return {}  # Skip-gram's context vectors do not pair with the corrected word vectors.

    def state(self) -> dict[str, Floats]:
        return super().state() | {
            "embeddings": self._embeddings,
            "from_skipgram": self._from_skipgram,
            "accumulators": self._accumulators,
        }

    def _refresh(self) -> None:
        words = self.words[: len(self.vocabulary)]
        centered = words - self.vocabulary.mean(words)
        counts = self.vocabulary.lexicon.counts
        centered /= np.median(np.linalg.norm(centered[counts >= min(10, counts[1])], axis=1)) or 1
        self._embeddings -= self._from_skipgram
        self._from_skipgram[: len(words)] = centered
        self._from_skipgram[len(words) :] = unit(self._stem_sources @ centered)
        self._embeddings += self._from_skipgram

    def _learn_batch(self, batch: int) -> float:
        entries, words = self._queries.draw(self.random(batch, 0, 0, 0))
        has_words = (words >= 0).any(axis=1)
        targets, words = self.vocabulary.entries.rows[entries][has_words], words[has_words]
        queries = Ragged(words.ravel(), np.arange(0, words.size + 1, words.shape[1])).where(words.ravel() >= 0)
        weights = self.vocabulary.lexicon.idf[queries.values], queries.values, queries.starts.astype(np.int32)
        bags = sparse.csr_array(weights, shape=(len(queries), len(self.vocabulary)))
        sums = bags @ self._composition, self._composition[targets]
        loss, *gradients = contrastive_loss(
            sums[0] @ self._embeddings,
            sums[1] @ self._embeddings,
            self._logit_adjustments[targets],
            self.settings.temperature,
        )
        rate = self.settings.contrastive_rate * (1 - batch / self._batches) ** 0.5
        for parts, gradient in zip(sums, gradients, strict=True):
            _adagrad(self._embeddings, self._accumulators, parts.indptr, parts.indices, parts.data, gradient, rate)
        return loss / max(len(targets), 1)


def _subwords(vocabulary: Vocabulary, stem_weight: float) -> tuple[Any, Any]:
    """The weight of each embedding in each term, and of each one-word term in its stem's embedding."""
    stems, of_terms = vocabulary.stems
    bags = of_terms.bags(len(stems))
    shares = sparse.diags_array(stem_weight / np.sqrt(np.maximum(of_terms.lengths, 1))) @ bags
    composition = sparse.hstack([sparse.eye_array(len(of_terms)), shares], "csr", np.float32)
    sources = bags.T @ sparse.diags_array(np.log1p(vocabulary.lexicon.counts) * (of_terms.lengths == 1))
    return composition, sources.tocsr().astype(np.float32)


@kernel
def _adagrad(
    embeddings: Floats, accumulators: Floats, starts: Ints, rows: Ints, weights: Floats, gradients: Floats, rate: float
) -> None:
    """AdaGrad for the embeddings of some sums: an embedding that has had large gradients takes small steps."""
    for i in range(len(gradients)):
        square = dot(gradients, i, gradients, i)
        for j in range(starts[i], starts[i + 1]):
            accumulators[rows[j]] += weights[j] ** 2 * square
            step = -rate * weights[j] / np.sqrt(accumulators[rows[j]])
            for column in range(0, embeddings.shape[1], LANES):
                add_to(embeddings, rows[j], column, step * load(gradients, i, column))
