"""The best answer: a quick score for every entry, and then a re-ranker for a shortlist. See docs/lookup.md."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from dewe_core.arrays import Floats, Ints
from dewe_core.retrieval import features
from dewe_core.retrieval.cosine import Cosine
from dewe_core.retrieval.first_stage import first_stage
from dewe_core.retrieval.matching import Matching
from dewe_core.retrieval.network import reranker
from dewe_core.retrieval.query import Query
from dewe_core.retrieval.query_words import QueryWords
from dewe_core.retrieval.scoring import OF_A_WORD, OF_THE_ENTRY, Candidates, Scores, Share


@dataclass(frozen=True)
class BestAnswer:
    """It can find an entry by the words of its definition alone. With no definitions to match, it is the cosine."""

    weighting: str = "tfidf"
    literal = False

    def score(self, queries: Sequence[Query], candidates: Candidates) -> Iterator[Scores]:
        for query in queries:
            if matching := match(query, candidates, self.weighting):
                yield _reranked(matching, candidates)
            else:
                yield from Cosine(self.weighting).score([query], candidates)


def match(query: Query, candidates: Candidates, weighting: str = "tfidf") -> Matching | None:
    """The shortlist beside the query's words. None if no candidate has a definition, or no word is a term."""
    space = candidates.space
    if not (space.entries and space.word_index and query.terms):
        return None
    index = space.word_index()
    words = QueryWords(space, index, query, weighting)
    first = first_stage(space, index, words, candidates.terms[space.entries.rows], candidates.senses)
    return Matching(space, index, query, words, first, candidates.senses) if len(first.shortlist) else None


@dataclass(frozen=True)
class Reranked(Scores):
    """A shortlisted entry's score is how far the network puts it above the shortlist's mean."""

    matching: Matching
    inputs: features.Inputs

    def shares(self, row: int) -> list[Share]:
        if (place := self.place(row)) is None:
            return []
        of_words, of_features = reranker().network.shares(self.inputs, place)
        typed = self.matching.query.words
        by_word = np.bincount(self.matching.words.owners, of_words, len(typed)).tolist()
        by_group: dict[str, float] = defaultdict(float)
        for feature, share in zip(features.ENTRY_FEATURES, of_features.tolist(), strict=True):
            by_group[feature.group.value] += share
        return [
            *(Share(word.typed, OF_A_WORD, share) for word, share in zip(typed, by_word, strict=True)),
            *(Share(group, OF_THE_ENTRY, share) for group, share in by_group.items()),
        ]

    def senses(self, row: int) -> Ints | None:
        return None if (place := self.place(row)) is None else self.matching.ranked_senses(place)

    def named(self) -> list[int]:
        return self.matching.rows[self.matching.share_of_name_typed == 1].tolist()

    def place(self, row: int) -> int | None:
        """Where a term is in the shortlist."""
        return next(iter(np.flatnonzero(self.matching.rows == row).tolist()), None)


def _reranked(matching: Matching, candidates: Candidates) -> Reranked:
    inputs = reranker().standardized(features.inputs(matching))
    logits = reranker().network.scores(inputs)
    values = rescored(matching.first.scores, matching.rows, logits - logits.mean())
    space = matching.space
    answerable = space.trained.copy()
    answerable[matching.entries.rows] = True
    values[~(candidates.terms & answerable)] = -np.inf
    return Reranked(values, matching, inputs)


def rescored(scores: Floats, rows: Ints, new: Floats) -> Floats:
    """Some rows get new scores. The rest keep their order, and stand where their old scores would among those rows."""
    old, ordered = np.sort(scores[rows]), np.sort(new)
    values = scores + (ordered[0] - old[0])
    within = np.flatnonzero(scores > old[0])
    values[within] = np.interp(scores[within], old, ordered)
    values[rows] = new
    return values
