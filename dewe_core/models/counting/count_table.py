"""The first two steps of a count model: the co-occurrence counts, and their weighting."""

from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse, special

from dewe_core.arrays import Floats, Ragged
from dewe_core.models.counting.cooccurrence import window_counts
from dewe_core.models.vocabulary import Vocabulary

SIGNED_WEIGHTINGS = ("pmi", "lmi", "llr")
"""These are negative where a pair is rarer than chance."""


class CountTable:
    """A sparse matrix with a row for each term. Its columns are the terms again, or the documents.

    >>> table = CountTable([[0, 2], [2, 0]], by_document=False)
    >>> (table.weighted("ppmi").toarray() > 0).tolist()
    [[False, True], [True, False]]
    """

    def __init__(self, counts: Any, by_document: bool) -> None:
        self.counts = sparse.csr_array(counts, dtype=np.float32)
        self.by_document = by_document
        self._total = self.counts.data.sum(dtype=np.float64)
        self._row_totals = self.counts.sum(axis=1).astype(np.float64)
        self._column_totals = self.counts.sum(axis=0).astype(np.float64)

    @classmethod
    def of(cls, vocabulary: Vocabulary, cooccurrence: str, window: int) -> Self:
        if cooccurrence != "document":
            return cls(window_counts(vocabulary, window, by_distance=cooccurrence == "distance"), by_document=False)
        batches = (batch.renumbered(vocabulary.rows) for _, batch in vocabulary.corpus.tokens.batches())
        return cls(sparse.vstack([batch.bags(len(vocabulary)) for batch in batches]).T, by_document=True)

    def weighted(self, weighting: str) -> Any:
        """A pair that was never seen has no weight, though its PMI is minus infinity. So the matrix stays sparse."""
        weights = self.counts.copy()
        for rows, cells in Ragged(weights.indices, weights.indptr).batches():
            places = slice(weights.indptr[rows.start], weights.indptr[rows.stop])
            weights.data[places] = self._weigh(weighting, weights.data[places], rows.start + cells.owners, cells.values)
        weights.eliminate_zeros()
        return weights

    def row(self, row: int, weighting: str) -> tuple[Any, Floats]:
        """The contexts that one term occurs with, and their weights."""
        cells = self.counts[[row]]
        return cells.indices, self._weigh(weighting, cells.data, np.full(cells.nnz, row), cells.indices)

    def _weigh(self, weighting: str, counts: Floats, rows: Any, columns: Any) -> Floats:
        seen = counts.astype(np.float64)
        if weighting == "count":
            return seen
        if weighting == "tfidf":
            return np.log1p(seen) * self._idf[rows if self.by_document else columns]
        row_totals, column_totals = self._row_totals[rows], self._column_totals[columns]
        pmi = np.log(seen * self._total / (row_totals * column_totals))
        if weighting == "llr":
            return np.sign(pmi) * _log_likelihood_ratio(seen, row_totals, column_totals, self._total)
        return pmi if weighting == "pmi" else np.maximum(pmi, 0) if weighting == "ppmi" else seen * pmi

    @cached_property
    def _idf(self) -> Floats:
        """The IDF of each term, from the share of the columns that it occurs with. A window's table is symmetric."""
        return np.log(self.counts.shape[1] / np.maximum(np.diff(self.counts.indptr), 1))


def _log_likelihood_ratio(both: Floats, term: Floats, context: Floats, total: Any) -> Floats:
    """Dunning's G², over the four cells: with or without the term, and with or without the context."""
    cells = [
        (both, term * context),
        (term - both, term * (total - context)),
        (context - both, (total - term) * context),
        (total - term - context + both, (total - term) * (total - context)),
    ]
    # The floor keeps rounding from making an empty cell negative.
    return 2 * np.sum([special.rel_entr(seen.clip(0), (product / total).clip(1e-30)) for seen, product in cells], 0)
