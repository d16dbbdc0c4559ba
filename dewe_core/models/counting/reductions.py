"""The third step of a count model: from a column for each context to a few dimensions.

Each reduction works in short steps, so that it can be watched, paused and stopped like any other training.
scikit-learn's SVD, NMF and LDA are the oracles in the tests.

>>> import dewe_core as dewe
>>> dewe.train(dewe.load_corpus("primer"), "counts", reduction="top", dim=5)["moon"].shape
(5,)
"""

import os
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from scipy import linalg, special
from threadpoolctl import threadpool_limits

from dewe_core.arrays import Floats, Ints, top, unit
from dewe_core.compiling import compiled
from dewe_core.models.model import Model, table_bytes
from dewe_core.models.model_settings import CountSettings, ModelSettings

_SPARE_DIRECTIONS = 16
"""Oversampling: tracking a few more directions than are kept makes the last ones converge sooner."""
_PRIOR = 0.1
"""LDA's Dirichlet prior on the topics of a context. The prior on the terms of a topic is a tenth of it."""
_FAINTEST_TOPIC = 0.01
_TINY = np.float32(1e-15)


class Reduction(Protocol):
    steps: int

    def step(self) -> dict[str, float]:
        """Returns the loss, if there is one."""

    def vectors(self) -> Floats: ...


class TopContexts:
    """The columns with the most weight, heaviest first."""

    steps = 1

    def __init__(self, weights: Any, model: Model) -> None:
        kept = top(abs(weights).sum(axis=0), model.settings.dim)
        self._vectors = _padded(weights[:, kept].toarray(), model.settings.dim)

    def step(self) -> dict[str, float]:
        return {}

    def vectors(self) -> Floats:
        return self._vectors


class Svd:
    """Truncated SVD by subspace iteration. A vector is the direction of a row of U√Σ."""

    steps = 6

    def __init__(self, weights: Any, model: Model) -> None:
        self._dim, self._weights = model.settings.dim, _Shares(weights, model)
        self._energy = np.square(weights.data).sum(dtype=np.float64) or 1
        width = min(self._dim + _SPARE_DIRECTIONS, *weights.shape)
        self._left: Floats = model.random().standard_normal((weights.shape[0], width), np.float32)

    def step(self) -> dict[str, float]:
        # BLAS's own threads would spin on the cores that the sparse products need.
        with threadpool_limits(1):
            right = linalg.qr(self._weights.transposed_times(self._left), mode="economic", overwrite_a=True)[0]
            self._left, self._values, _ = linalg.svd(self._weights.times(right), full_matrices=False, overwrite_a=True)
        return {"reconstruction": float(1 - np.square(self._values[: self._dim]).sum() / self._energy)}

    def vectors(self) -> Floats:
        scaled = self._left[:, : self._dim] * np.sqrt(self._values[: self._dim])
        # An empty row comes out as rounding noise, which must not be blown up into a direction.
        return _padded(unit(scaled * self._weights.filled[:, None]), self._dim)


class Plsa:
    """Each context is a mixture of topics, and each topic a distribution over terms. Fitted by EM."""

    steps = 60

    def __init__(self, weights: Any, model: Model) -> None:
        self._weights, self._total = _Shares(weights, model), weights.data.sum(dtype=np.float64) or 1
        self._steps_done = 0
        # The expected counts of each term, and of each context, in each topic.
        self._terms, self._contexts = (
            0.5 + model.random(side).random((size, model.settings.dim), np.float32)
            for side, size in enumerate(weights.shape)
        )

    def step(self) -> dict[str, float]:
        terms, contexts = self._distributions()

        def expect(weights: Any, rows: slice) -> tuple[Floats, Floats, float]:
            ratios = weights.copy()
            _probabilities(weights.indptr, weights.indices, terms[rows], contexts, ratios.data)
            loss = -(weights.data * np.log(ratios.data)).sum(dtype=np.float64)
            ratios.data = weights.data / ratios.data
            return ratios @ contexts, ratios.T @ terms[rows], loss

        by_term, by_context, losses = zip(*self._weights.each(expect), strict=True)
        # The floor keeps numbers out of the subnormal range, where arithmetic crawls.
        self._terms = np.maximum(terms * np.concatenate(by_term), _TINY)
        self._contexts = np.maximum(contexts * sum(by_context), _TINY)
        self._steps_done += 1
        return {"topic": float(sum(losses) / self._total)}

    def vectors(self) -> Floats:
        """P(topic | term). Very small probabilities are set to zero, or every two terms would share every topic."""
        clear = self._terms >= _FAINTEST_TOPIC * self._terms.max(axis=1, keepdims=True)
        kept = self._terms * clear
        return kept / kept.sum(axis=1, keepdims=True) * self._weights.filled[:, None]

    def _distributions(self) -> tuple[Floats, Floats]:
        """P(term | topic) and P(topic | context)."""
        return self._terms / self._terms.sum(axis=0), self._contexts / self._contexts.sum(axis=1, keepdims=True)


class Lda(Plsa):
    """PLSA with Dirichlet priors, by variational Bayes."""

    def _distributions(self) -> tuple[Floats, Floats]:
        # From a random start, the priors would lock each short document into random topics.
        if self._steps_done < self.steps // 2:
            return super()._distributions()
        return _geometric_mean(self._terms + _PRIOR / 10, axis=0), _geometric_mean(self._contexts + _PRIOR, axis=1)


REDUCTIONS: dict[str, Callable[[Any, Model], Reduction]] = {"top": TopContexts, "svd": Svd, "plsa": Plsa, "lda": Lda}


def reduction_bytes(terms: int, contexts: int, settings: CountSettings) -> int:
    """The most that a reduction's dense tables take. Each thread makes a table of all the contexts."""
    of_terms, of_contexts = (7, 2) if settings.reduction in ("plsa", "lda") else (6, 0)
    rows = of_terms * terms + (_threads(settings) + of_contexts) * contexts
    return table_bytes(rows, settings.dim + _SPARE_DIRECTIONS)


def _threads(settings: ModelSettings) -> int:
    """More threads than cores would only take memory."""
    return min(settings.threads, os.cpu_count() or 1)


class _Shares:
    """A sparse matrix, cut into a run of rows for each thread."""

    def __init__(self, matrix: Any, model: Model) -> None:
        cuts = np.searchsorted(matrix.indptr, np.linspace(0, matrix.nnz, _threads(model.settings) + 1))
        cuts[-1] = matrix.shape[0]
        self._shares = [(matrix[rows], rows) for rows in map(slice, cuts[:-1], cuts[1:], strict=True)]
        self._on_threads = model.on_threads
        self.filled = np.diff(matrix.indptr) > 0

    def each(self, work: Callable[[Any, slice], Any]) -> list[Any]:
        return self._on_threads(lambda thread: work(*self._shares[thread]), len(self._shares))

    def times(self, dense: Floats) -> Floats:
        dense = np.ascontiguousarray(dense)
        return np.concatenate(self.each(lambda share, _: share @ dense))

    def transposed_times(self, dense: Floats) -> Any:
        return sum(self.each(lambda share, rows: share.T @ dense[rows]))


@compiled(fastmath={"reassoc", "contract"})
def _probabilities(starts: Ints, columns: Ints, terms: Floats, contexts: Floats, probabilities: Floats) -> None:
    """P(term | context), for only those cells of a sparse matrix that are filled."""
    for row in range(len(terms)):
        for cell in range(starts[row], starts[row + 1]):
            probability = np.float32(1e-30)
            for topic in range(terms.shape[1]):
                probability += terms[row, topic] * contexts[columns[cell], topic]
            probabilities[cell] = probability


def _geometric_mean(dirichlet: Floats, axis: int) -> Floats:
    logs = special.digamma(dirichlet) - special.digamma(dirichlet.sum(axis=axis, keepdims=True))
    return np.exp(np.maximum(logs, np.log(_TINY)))


def _padded(vectors: Floats, dim: int) -> Floats:
    """A small corpus may have fewer contexts than dimensions were asked for."""
    return np.pad(vectors, [(0, 0), (0, dim - vectors.shape[1])])
