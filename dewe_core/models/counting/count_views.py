"""One term at each step of counting, and skip-gram seen as a count model."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from dewe_core.arrays import Floats, Ints, top
from dewe_core.corpus.corpus import Corpus
from dewe_core.errors import DeweError
from dewe_core.models.counting.count_table import CountTable
from dewe_core.models.kernels.sampling import survival
from dewe_core.models.settings import Settings
from dewe_core.models.vocabulary import Vocabulary
from dewe_core.space.space import Space

MIN_PAIR_COUNT = 5
"""The PMI of a rarer pair is mostly noise."""


class Counted:
    """A corpus's counts, with names for the rows and the columns.

    >>> import dewe_core as dewe
    >>> counted = dewe.Counted(dewe.load_corpus(["hot tea", "hot tea", "hot sun"]), dewe.Settings(min_count=1))
    >>> counted.contexts("hot", "count")[["context", "count"]].to_numpy().tolist()
    [['tea', 2.0], ['sun', 1.0]]
    """

    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        self.vocabulary = Vocabulary(corpus, settings)
        self.table = CountTable.of(self.vocabulary, settings.cooccurrence, settings.window)

    def contexts(self, name: str, weighting: str, k: int = 100, fewest: int = 0) -> pd.DataFrame:
        """A term's contexts with the highest weights, among those with a count of at least `fewest`.

        Columns: context, count, weight.
        """
        row = self.vocabulary.lexicon.require(name)
        (columns, counts), (_, weights) = self.table.row(row, "count"), self.table.row(row, weighting)
        best = top(np.where(counts >= fewest, weights, -np.inf), k)
        names = [self._column_name(column) for column in columns[best].tolist()]
        return pd.DataFrame({"context": names, "count": counts[best], "weight": weights[best]})

    def _column_name(self, column: int) -> str:
        if not self.table.by_document:
            return self.vocabulary.lexicon.terms[column]
        return self.vocabulary.corpus.documents[column].title or f"document {column + 1}"


class Unreduced:
    """Vectors with a dimension for every context."""

    def __init__(self, counted: Counted, weighting: str) -> None:
        self._lexicon = counted.vocabulary.lexicon
        self._weights = counted.table.counts if weighting == "count" else counted.table.weighted(weighting)
        self._lengths = np.sqrt(self._weights.power(2).sum(axis=1)).clip(1e-15)

    def neighbors(self, name: str, k: int = 10) -> pd.DataFrame:
        """The nearest terms by cosine. Columns: term, score."""
        row = self._lexicon.require(name)
        scores = self._weights @ self._weights[[row]].toarray()[0] / self._lengths / self._lengths[row]
        scores[row] = 0
        rows = top(np.where(scores > 0, scores, -np.inf), k)
        return pd.DataFrame({"term": [self._lexicon.terms[near] for near in rows], "score": scores[rows]})


@dataclass(frozen=True)
class ShiftedPmi:
    """Skip-gram as implicit matrix factorization (Levy and Goldberg 2014).

    At the optimum, the dot product of a word and a context is their PMI minus log(negatives). The PMI is that of
    the pairs as training draws them: contexts are subsampled, and negatives follow count^0.75.

    >>> import dewe_core as dewe
    >>> corpus = dewe.load_corpus("primer")
    >>> space = dewe.train(corpus, "skipgram", dim=8, epochs=1)
    >>> counted = dewe.Counted(corpus, dewe.Settings(**space.provenance.settings))
    >>> dewe.ShiftedPmi(space, counted).of_term("moon").columns.tolist()
    ['term', 'context', 'count', 'shifted PMI', 'dot product']
    """

    space: Space
    counted: Counted

    def __post_init__(self) -> None:
        if self.space.terms != self.counted.vocabulary.lexicon.terms:
            raise DeweError(f"{self.space.provenance.corpus} has changed since this run was trained. Train it again.")

    def of_term(self, name: str, most: int = 200) -> pd.DataFrame:
        """Columns: term, context, count, shifted PMI, dot product."""
        row = self.space.lexicon.require(name)
        columns, counts = self.counted.table.row(row, "count")
        best = top(np.where(counts >= MIN_PAIR_COUNT, counts, -np.inf), most)
        return self._pairs(np.full(len(best), row), columns[best], counts[best])

    def sample(self, most: int = 800) -> pd.DataFrame:
        """As `of_term`, for pairs drawn from the whole table."""
        counts, cells = self.counted.table.counts, self._frequent_cells
        cells = np.random.default_rng(0).choice(cells, min(most, len(cells)), replace=False)
        rows = np.searchsorted(counts.indptr, cells, "right") - 1
        return self._pairs(rows, counts.indices[cells], counts.data[cells])

    def _pairs(self, rows: Ints, columns: Ints, counts: Floats) -> pd.DataFrame:
        space, (keep, totals, noise) = self.space, self._sampling
        if space.context_vectors is None or space.mean is None:
            raise DeweError("This needs context vectors, which a run has once its training has ended.")
        chance = counts * keep[columns] / totals[rows]
        pairs = {
            "term": [space.terms[row] for row in rows],
            "context": [space.terms[row] for row in columns],
            "count": counts.astype(np.int64),
            "shifted PMI": np.log(chance / noise[columns] / space.provenance.settings["negatives"]),
            "dot product": np.einsum("ij,ij->i", space.vectors[rows] + space.mean, space.context_vectors[columns]),
        }
        return pd.DataFrame(pairs)

    @cached_property
    def _frequent_cells(self) -> Ints:
        return np.flatnonzero(self.counted.table.counts.data >= MIN_PAIR_COUNT)

    @cached_property
    def _sampling(self) -> tuple[Floats, Any, Floats]:
        """The chance that each term survives subsampling, each row's total after it, and the noise distribution."""
        counts = self.space.lexicon.counts
        keep = survival(counts, self.space.provenance.settings["subsample"]).astype(np.float32)
        return keep, self.counted.table.counts @ keep, counts**0.75 / (counts**0.75).sum()
