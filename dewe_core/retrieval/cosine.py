"""The paper's method (section 3.5): a description is one vector, and terms rank by their cosines to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import batched

import numpy as np

from dewe_core.arrays import Floats, Ragged, starts_of
from dewe_core.retrieval.query import Query
from dewe_core.retrieval.scoring import OF_A_WORD, Candidates, Scores, Share
from dewe_core.space.space import Space
from dewe_core.space.text_vectors import compose, compose_with_unseen

_SCORES_AT_ONCE = 1 << 24


@dataclass(frozen=True)
class Cosine:
    """The vector is the weighted sum of the words (Eq. 4), or their product, which is the paper's baseline.

    In place of the sum, a space with an encoder reads the description whole.
    """

    weighting: str = "tfidf"
    composition: str = "sum"
    literal: bool = True

    def score(self, queries: Sequence[Query], candidates: Candidates) -> Iterator[Scores]:
        space = candidates.space
        barred = np.where(candidates.terms & space.trained, np.float32(0), np.float32(-np.inf))
        for batch in batched(queries, max(_SCORES_AT_ONCE // len(space), 1), strict=False):
            for query, cosines in zip(batch, space.cosines(self.vectors(space, batch)), strict=True):
                yield _Cosines(cosines + barred, self, space, query)

    def vectors(self, space: Space, queries: Sequence[Query]) -> Floats:
        if space.encoder and self.composition == "sum":
            return space.embed(query.text for query in queries)
        texts, names = Ragged.of(query.terms for query in queries), [name for each in queries for name in each.unseen]
        if names and self.composition == "sum":
            unseen = Ragged(np.arange(len(names)), starts_of([len(query.unseen) for query in queries]))
            composed = space.compose_unseen(names)
            return compose_with_unseen(texts, unseen, space.lexicon, space.vectors, composed, self.weighting)
        return compose(texts, space.lexicon, space.vectors, self.weighting, self.composition)


@dataclass(frozen=True)
class _Cosines(Scores):
    scorer: Cosine
    space: Space
    query: Query

    def shares(self, row: int) -> list[Share]:
        # No word has a share of its own in a product, or in a text that is read whole.
        if self.scorer.composition != "sum" or self.space.encoder:
            return []
        words = self.query.words
        vectors = self._weighted()
        shares = vectors @ self.space.units(row) / (np.linalg.norm(vectors.sum(axis=0)) or 1)
        return [Share(word.typed, OF_A_WORD, share) for word, share in zip(words, shares.tolist(), strict=True)]

    def _weighted(self) -> Floats:
        """Each word's weighted vector, as the description's vector adds them up."""
        if not self.query.unseen:
            vectors = self.space.vectors[[word.term for word in self.query.words]]
            return self.query.weights(self.scorer.weighting)[:, None] * vectors
        alone = [Query(self.query.lexicon, [word], word.typed) for word in self.query.words]
        idf = self.space.lexicon.idf
        weights = [idf[word.term] if word.term >= 0 else idf.max() for word in self.query.words]
        return self.scorer.vectors(self.space, alone) * (np.c_[weights] if self.scorer.weighting == "tfidf" else 1)
