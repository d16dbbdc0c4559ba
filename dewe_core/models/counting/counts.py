"""Count models: counting, weighting and dimensionality reduction."""

from functools import cached_property

import numpy as np

from dewe_core.arrays import Floats, Mask
from dewe_core.errors import DeweError
from dewe_core.models.counting.cooccurrence import counting_bytes
from dewe_core.models.counting.count_table import SIGNED_WEIGHTINGS, CountTable
from dewe_core.models.counting.reductions import REDUCTIONS, Reduction, reduction_bytes
from dewe_core.models.model import Model
from dewe_core.models.model_settings import CountSettings
from dewe_core.models.vocabulary import MOST_WEIGHTS, Vocabulary


class Counts(Model):
    """Counting and weighting happen in the first interval. The reduction's steps are spread over the others."""

    settings: CountSettings

    def __init__(self, vocabulary: Vocabulary, settings: CountSettings) -> None:
        super().__init__(vocabulary, settings)
        if settings.reduction in ("plsa", "lda") and settings.count_weighting in SIGNED_WEIGHTINGS:
            raise DeweError(
                f"{settings.reduction.upper()} cannot take {settings.count_weighting} weights, since some are "
                "negative. Set count_weighting to count, ppmi or tfidf."
            )
        documents = len(vocabulary.document_entries)
        if settings.cooccurrence == "document" and documents < 2:
            raise DeweError(
                f"{vocabulary.corpus.name} is one document, and this model compares terms by the documents that "
                "they are in. Split the text, or train counts with a window."
            )
        if settings.cooccurrence == "document" and documents * settings.dim > MOST_WEIGHTS:
            raise DeweError(f"{documents:,} documents are too many for {settings.dim} dimensions. Lower dim.")
        self._reduction: Reduction | None = None
        self._steps_done = 0

    @classmethod
    def peak_bytes(cls, vocabulary: Vocabulary, settings: CountSettings) -> float:
        counting: float
        terms, documents = len(vocabulary), len(vocabulary.document_entries)
        if settings.cooccurrence == "document":
            contexts, counting = documents, 32 * min(int(vocabulary.lexicon.counts.sum()), terms * documents)
        else:
            contexts, counting = terms, counting_bytes(vocabulary, settings.window)
        return counting + reduction_bytes(terms, contexts, settings)

    @cached_property
    def trained(self) -> Mask:
        by_document = self.settings.cooccurrence == "document"
        return self.vocabulary.lexicon.counts > 0 if by_document else self.vocabulary.in_context

    def advance(self, epoch: int, part: int) -> dict[str, float]:
        if self._reduction is None:
            table = CountTable.of(self.vocabulary, self.settings.cooccurrence, self.settings.window)
            weights = table.weighted(self.settings.count_weighting)
            del table
            if not weights.nnz:
                raise DeweError(
                    f"Every {self.settings.count_weighting} weight in {self.vocabulary.corpus.name} is zero: no term "
                    "favors one context over another. Give it more text."
                )
            self._reduction = REDUCTIONS[self.settings.reduction](weights, self)
        last = self.settings.epochs * self.parts - 1
        # There are more intervals than steps, so no interval has two steps.
        if self._steps_done > (self._reduction.steps - 1) * (epoch * self.parts + part) // last:
            return {}
        self._steps_done += 1
        return self._reduction.step()

    def vectors(self) -> Floats:
        if self._reduction is None:
            return self.random().random((len(self.vocabulary), self.settings.dim), np.float32)
        return self._reduction.vectors()
