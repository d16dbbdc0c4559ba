"""The paper's method (section 3.5): a description is one vector, and terms rank by their cosines to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import batched

import numpy as np

from dewe_core.arrays import Floats, Ragged
from dewe_core.retrieval.query import Query
from dewe_core.retrieval.scoring import Candidates, Scores, Share
from dewe_core.space.space import Space
from dewe_core.space.text_vectors import compose

_SCORES_AT_ONCE = 1 << 24


@dataclass(frozen=True)
class Cosine:
    """The vector is the weighted sum of the words (Eq. 4), or their product, which is the paper's baseline."""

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
        texts = Ragged.of(query.terms for query in queries)
        return compose(texts, space.lexicon, space.vectors, self.weighting, self.composition)


@dataclass(frozen=True)
class _Cosines(Scores):
    scorer: Cosine
    space: Space
    query: Query

    def shares(self, row: int) -> list[Share]:
        if self.scorer.composition != "sum":  # No word has a share of its own in a product.
            return []
        words = self.query.words
        vectors = self.query.weights(self.scorer.weighting)[:, None] * self.space.vectors[[word.term for word in words]]
        shares = vectors @ self.space.units(row) / (np.linalg.norm(vectors.sum(axis=0)) or 1)
        return [Share(word.typed, "a typed word", share) for word, share in zip(words, shares.tolist(), strict=True)]
