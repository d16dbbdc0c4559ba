"""What every model has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

import numpy as np

from dewe_core.arrays import Floats, Ints, Mask
from dewe_core.errors import DeweError
from dewe_core.models.kernels.simd import table
from dewe_core.models.model_settings import ModelSettings
from dewe_core.models.vocabulary import Vocabulary

_INTERVALS = 120


def intervals_per_epoch(settings: ModelSettings) -> int:
    """Training is cut into intervals. Between two intervals it can report losses, pause or take a snapshot."""
    return -(-_INTERVALS // settings.epochs)


def table_bytes(rows: int, dim: int) -> int:
    return rows * table(1, dim).nbytes


class Model(ABC):
    """The base of all models.

    A subclass, its settings and an entry in registry.py put a model on every page and in every command.
    """

    def __init__(self, vocabulary: Vocabulary, settings: ModelSettings) -> None:
        self.vocabulary = vocabulary
        self.settings = settings
        self.parts = intervals_per_epoch(settings)
        self._pool = ThreadPoolExecutor(settings.threads, "dewe-train")

    @classmethod
    @abstractmethod
    def peak_bytes(cls, vocabulary: Vocabulary, settings: Any) -> float:
        """The most memory that the model will take.

        This counts two snapshots, since one is kept while the next is made.
        """

    @abstractmethod
    def advance(self, epoch: int, part: int) -> dict[str, float]:
        """Train for one interval. Returns the mean loss per example of each loss component."""

    @abstractmethod
    def vectors(self) -> Floats:
        """The vectors now, a row for each term. The caller copies them."""

    @property
    def centered(self) -> bool:
        """Whether the mean vector is subtracted from the finished vectors."""
        return False

    @cached_property
    def trained(self) -> Mask:
        """The terms that this model can learn something about. The others get a vector of zeros."""
        return self.vocabulary.in_context

    def rows_and_mean(self, rows: Ints) -> tuple[Floats, Floats]:
        """The vectors of some terms, and the mean of all the vectors. A model overrides this if `vectors` is slow."""
        vectors = self.vectors()
        return vectors[rows], self.vocabulary.mean(vectors)

    def optional_parts(self) -> dict[str, Any]:
        """Other tables for the finished `Space`, by the name of its field."""
        return {}

    def state(self) -> dict[str, Floats]:
        """All the arrays that training changes, so that restoring them resumes it.

        It is empty if the model cannot resume.
        """
        return {}

    def random(self, *purpose: int) -> np.random.Generator:
        """A generator that depends on the seed and the purpose, and on nothing that ran before."""
        return np.random.default_rng([self.settings.seed, len(purpose), *purpose])

    def initial_table(self, rows: int, *purpose: int) -> Floats:
        """Small random weights. With no purpose given, every model gets the same ones for the terms it trains."""
        dim, weights = self.settings.dim, table(rows, self.settings.dim)
        random = self.random(*purpose)
        for some in np.array_split(weights, rows * dim // 2**18 + 1):  # A piece at a time stays in the cache.
            some[:, :dim] = (random.random((len(some), dim), np.float32) - 0.5) * (2 / dim)
        weights[np.flatnonzero(~self.trained)] = 0
        return weights

    def on_threads[Result](self, work: Callable[[int], Result], threads: int | None = None) -> list[Result]:
        """Call `work` with each thread's number, all at once. An error in one is raised here."""
        others = [self._pool.submit(work, thread) for thread in range(1, threads or self.settings.threads)]
        return [work(0), *(other.result() for other in others)]

    def require_definitions(self) -> None:
        if not len(self.vocabulary.entries.definition_terms.values):
            raise DeweError(
                f"{self.vocabulary.corpus.name} has no definitions made of known words, and this model learns "
                "from them. Add a glossary, lower min_count, or train skipgram."
            )
