"""The words of a query as the re-ranker sees them: each with its vector, its stems and its weight."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dewe_core.arrays import Floats, safe_lengths, unit
from dewe_core.corpus.languages import ENGLISH
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.errors import require_choice
from dewe_core.retrieval.cosine import Cosine
from dewe_core.retrieval.fitted import fitted
from dewe_core.retrieval.query import Query
from dewe_core.space.space import Space
from dewe_core.space.text_vectors import WEIGHTINGS
from dewe_core.space.word_index import WordIndex

MOST_WORDS = 48
"""Of a longer description, only the words with the highest IDF count."""
_NEGATIONS = frozenset("not no never without opposite lacking lack non isn't don't doesn't can't cannot".split())
_ASKING = frozenset("which what this these who whose".split())
"""The words after one of these say what kind of thing the answer is, as in "which country"."""
_REACH = 3


class _Word(NamedTuple):
    owner: int
    """Its place among the typed words."""
    term: int
    stems: list[str]
    is_part: bool
    """A name of several words, such as "put off", counts as a whole and also word by word."""


class QueryWords:
    """Each attribute has a row for each word."""

    def __init__(self, space: Space, index: WordIndex, query: Query, weighting: str) -> None:
        words = list(_words(space, query))
        filler = fitted("filler-words") if space.lexicon.language == ENGLISH else {}
        corpus_idf = np.array([_corpus_idf(space.lexicon, index, word) for word in words], np.float32)
        # A dictionary seldom says "you" or "thing", but descriptions often do, so the lower of the two IDFs counts.
        usual = np.array([sum(filler.get(stem, np.inf) for stem in word.stems) for word in words], np.float32)
        idf = np.minimum(corpus_idf, usual)
        kept = np.sort(np.argsort(-idf, kind="stable")[:MOST_WORDS])
        words, self.corpus_idf, self.idf = [words[place] for place in kept], corpus_idf[kept], idf[kept]

        self.owners = np.array([word.owner for word in words])
        self.terms = np.array([word.term for word in words])
        self.stems = [word.stems for word in words]
        self.stem_numbers = [[index.numbers[stem] for stem in stems if stem in index.numbers] for stems in self.stems]
        self.is_part = np.array([word.is_part for word in words])
        self.is_phrase = np.array([len(word.stems) > 1 for word in words])
        spelled_out = np.array([query.is_spelled_out(query.words[word.owner]) for word in words])
        self.is_alias = ~(self.is_part | spelled_out) & (self.terms >= 0)
        self.is_negated = np.array([_follows(_NEGATIONS, query, word.owner) for word in words])
        self.is_asked_for = np.array([_follows(_ASKING, query, word.owner) for word in words])

        vectors = space.learned[self.terms] * (self.terms >= 0)[:, None]
        self.units, self.lengths = unit(vectors), safe_lengths(vectors)
        weights = ~self.is_part * (self.idf if require_choice("weighting", weighting, WEIGHTINGS) == "tfidf" else 1)
        self.weights = (weights / (weights.sum() or 1)).astype(np.float32)
        reads_more = space.encoder or query.unseen
        whole = Cosine(weighting).vectors(space, [query])[0] if reads_more else self.weights @ vectors
        self.vector: Floats = unit(whole)

    def __len__(self) -> int:
        return len(self.terms)


def stems_of(lexicon: Lexicon) -> Callable[[str], list[str]]:
    """For `Lexicon.shared`. It remembers, since the same terms lead from one keystroke to the next."""
    return lru_cache(1 << 15)(lexicon.stems)


def _words(space: Space, query: Query) -> Iterator[_Word]:
    lexicon, stems = space.lexicon, space.lexicon.shared(stems_of)
    for owner, word in enumerate(query.words):
        # An alias is spelled out as its title, as it was in the corpus.
        yield _Word(owner, word.term, stems(space.terms[word.term] if word.term >= 0 else word.typed), False)
        for part in word.typed.split() if " " in word.typed else ():
            if stems(part):
                term = lexicon.find(part)
                yield _Word(owner, term if term is not None and space.trained[term] else -1, stems(part), True)


def _corpus_idf(lexicon: Lexicon, index: WordIndex, word: _Word) -> float:
    of_stems = sum(float(index.idf[index.numbers[stem]]) for stem in word.stems if stem in index.numbers)
    return float(lexicon.idf[word.term]) if word.term >= 0 else of_stems


def _follows(markers: frozenset[str], query: Query, place: int) -> float:
    """1 right after a marker, falling to 0 a few words later."""
    before = query.words[max(place - _REACH, 0) : place][::-1]
    gaps = (gap for gap, word in enumerate(before) if markers.intersection(word.typed.lower().split()))
    return 1 - next(gaps, _REACH) / _REACH
