"""Vectors for the two-word phrases that a corpus really uses."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dewe_core.alignment.linear_map import Examples, require_examples
from dewe_core.arrays import Floats, Ints, Mask, Ragged, starts_of, top, unit
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.tokenizer import unmarked
from dewe_core.space.space import Space

FEWEST_MENTIONS = 3
_MOST_PHRASES, _MOST_WORDS, _MOST_MENTIONS = 20_000, 5000, 30
_WINDOW = 5


@dataclass(frozen=True)
class ObservedPhrases:
    """Adjacent content words, most frequent first. With no tagger, the first is called the modifier."""

    modifiers: Ints
    heads: Ints
    vectors: Floats
    """The phrases' vectors, at unit length."""

    def find(self, modifier: int, head: int) -> int | None:
        return next(iter(np.flatnonzero((self.modifiers == modifier) & (self.heads == head)).tolist()), None)


def observe(space: Space, corpus: Corpus) -> ObservedPhrases:
    """A phrase's vector comes from the words around it, and never from its own two words.

    The map from a context's mean to a vector is learned on single words (Khodak et al. 2018), so any model will do.
    """
    text = _Text(space, corpus)
    keys, around_phrases = text.surroundings(length=2, most=_MOST_PHRASES)
    words, around_words = text.surroundings(length=1, most=_MOST_WORDS)
    require_examples(len(words), "repeated words")
    induce = Examples(around_words, np.zeros_like(around_words), space.units(words)).fit()
    modifiers, heads = np.divmod(keys, len(space))
    return ObservedPhrases(modifiers, heads, unit(induce(around_phrases, np.zeros_like(around_phrases))))


class _Text:
    """A corpus in the rows of a space. A word that the space lacks is -1."""

    def __init__(self, space: Space, corpus: Corpus) -> None:
        self._space, self._starts = space, corpus.tokens.starts
        row_of = dict(zip(space.terms, range(len(space)), strict=True))
        self._rows = np.array([row_of.get(term, -1) for term in corpus.lexicon.terms], np.int32)[corpus.tokens.values]

    def surroundings(self, length: int, most: int) -> tuple[Ints, Floats]:
        """The most frequent runs of one or two content words, and the direction of the words around each."""
        places = np.flatnonzero(self._content)
        keys = self._rows[places].astype(np.int64)
        if length == 2:
            paired = (np.diff(places) == 1) & (np.diff(keys) != 0) & ~np.isin(places[1:], self._starts)
            places, keys = places[:-1][paired], (keys[:-1] * len(self._space) + keys[1:])[paired]
        order = np.argsort(keys, kind="stable")
        distinct, firsts, counts = np.unique(keys[order], return_index=True, return_counts=True)
        kept = top(np.where(counts >= FEWEST_MENTIONS, counts, -np.inf), most)

        # Take an even sample of each phrase's mentions.
        sizes = np.minimum(counts[kept], _MOST_MENTIONS)
        sample = Ragged(np.empty(sizes.sum(), np.int8), starts_of(sizes))
        owners = sample.owners
        mentions = places[order[firsts[kept][owners] + sample.positions * counts[kept][owners] // sizes[owners]]]

        around = mentions[:, None] + np.r_[-_WINDOW:0, length : length + _WINDOW]
        document = np.searchsorted(self._starts, mentions, "right")[:, None]
        inside = (around >= self._starts[document - 1]) & (around < self._starts[document])
        rows = np.where(inside, self._rows.take(around, mode="clip"), -1).ravel()
        bags = Ragged(rows, sample.starts * 2 * _WINDOW).where(rows >= 0).bags(len(self._space))
        bags.data *= self._space.lexicon.idf[bags.indices]
        return distinct[kept], unit(bags @ self._space.units())

    @cached_property
    def _content(self) -> Mask:
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        names = (unmarked(term).casefold() for term in self._space.terms)
        content = [len(name) > 1 and name[0].isalpha() and name not in ENGLISH_STOP_WORDS for name in names]
        return np.array([*content, False])[self._rows]
