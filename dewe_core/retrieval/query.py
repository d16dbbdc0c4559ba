"""Parsing a description into the terms of a space."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from dewe_core.arrays import Floats, Ragged
from dewe_core.corpus.lexicon import Lexicon, Mention
from dewe_core.corpus.tokenizer import unmarked
from dewe_core.errors import NEVER_SEEN, DescriptionError
from dewe_core.space.space import Space
from dewe_core.space.text_vectors import term_weights

if TYPE_CHECKING:
    import pandas as pd

LONGEST_TEXT = 20_000
"""In characters."""
_REPAIRED_WORDS = 50
"""Only so many unknown words of one text are looked into, since each takes a search of the vocabulary."""
_REPAIRS_FROM = 60_000
_SHORTEST_TYPO, _SHORTEST_DOUBLE_TYPO = 5, 9
_CORRECTED = "spelling corrected"
_BY_SUBWORDS, _BY_ENCODER = "read by its subwords", "read by the encoder"


class Word(NamedTuple):
    """A word or a name as it was typed, and the term that it counts as, or -1."""

    typed: str
    term: int
    note: str = ""


@dataclass(frozen=True)
class Query:
    lexicon: Lexicon
    words: list[Word]
    text: str

    @classmethod
    def of_terms(cls, lexicon: Lexicon, terms: Sequence[int]) -> Query:
        words = [Word(lexicon.terms[term], term) for term in terms]
        return cls(lexicon, words, " ".join(word.typed for word in words))

    @property
    def terms(self) -> list[int]:
        return [word.term for word in self.words if word.term >= 0]

    @property
    def unseen(self) -> list[str]:
        """The words that are no terms, but that the space can read all the same."""
        return [word.typed for word in self.words if word.note in (_BY_SUBWORDS, _BY_ENCODER)]

    @property
    def is_readable(self) -> bool:
        return bool(self.terms or self.unseen)

    @property
    def corrections(self) -> list[str]:
        """A sentence for each word that was taken for a misspelling, which may be a wrong guess."""
        names = self.lexicon.terms
        return [
            f"“{typed}” is not in the vocabulary, so it was read as “{names[term]}”."
            for typed, term, note in self.words
            if note == _CORRECTED
        ]

    def is_spelled_out(self, word: Word) -> bool:
        """Whether a word was typed as its term's own name in some form, and not as an alias."""
        if word.term < 0 or word.note:
            return word.term >= 0
        name = unqualified(self.lexicon.terms[word.term])
        return set(self.lexicon.stems(word.typed)) >= set(self.lexicon.stems(name))

    def weights(self, weighting: str) -> Floats:
        """The α of each word in Eq. 4. They add up to 1, and a word that is ignored has 0."""
        terms = self.terms
        weights = term_weights(Ragged.of([terms]), self.lexicon, weighting)
        each = dict(zip(weights.indices.tolist(), weights.data / np.unique(terms, return_counts=True)[1], strict=True))
        return np.array([each.get(word.term, 0) for word in self.words], np.float32)

    def require_known(self) -> Query:
        if not self.words:
            raise DescriptionError("The description has no words in it.")
        if not self.is_readable:
            typed, _, note = self.words[0]
            raise DescriptionError(
                f"No word of the description is known: “{typed}” is {note.removeprefix('ignored: ')}."
            )
        return self

    def table(self, weighting: str) -> pd.DataFrame:
        import pandas as pd

        names = self.lexicon.terms
        rows = [
            (word.typed, names[word.term] if word.term >= 0 else None, float(weight), word.note)
            for word, weight in zip(self.words, self.weights(weighting), strict=True)
        ]
        return pd.DataFrame(rows, columns=["typed", "term", "weight", "note"])


def parse(space: Space, text: str, *, repair: bool = True) -> Query:
    """With `repair`, an unknown word counts as a known form of itself, or as its likeliest spelling."""
    return space.shared(_Parser).parse(require_text(text), repair)


def parse_any(space: Space, text: str) -> Query:
    """A text of any length, as it is written. Nothing is cached."""
    return space.shared(_Parser).read(text, False)


def unqualified(term: str) -> str:
    """A term without the brackets that tell it from others of its name, as in "Mercury (planet)"."""
    return re.sub(r" \([^()]*\)$", "", term)


def require_text(text: str) -> str:
    if not isinstance(text, str):
        raise DescriptionError(f"A description must be text, not {type(text).__name__}.")
    if len(text) > LONGEST_TEXT:
        raise DescriptionError(f"The description has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}.")
    return text


class _Parser:
    def __init__(self, space: Space) -> None:
        self._lexicon, self._trained = space.lexicon, space.trained
        self._subwords, self._has_encoder = space.subwords, bool(space.encoder)
        self.parse = lru_cache(1024)(self.read)  # A page reads the same text several times.

    def read(self, text: str, repair: bool) -> Query:
        words, repairs_left = [], _REPAIRED_WORDS if repair else 0
        for typed, term in self._mentions(text):
            word = Word(typed, term)
            if term < 0 and self._has_encoder:
                word = Word(typed, -1, _BY_ENCODER)
            elif term < 0:
                is_composed = self._subwords and self._subwords.compose([typed]).any()
                word = Word(typed, -1, _BY_SUBWORDS if is_composed else f"ignored: {self._lexicon.why_unknown(typed)}")
                if (repairs_left := repairs_left - 1) >= 0:
                    word = self._lexicon.shared(_Repairs).find(typed) or word
            if word.term >= 0 and not self._trained[word.term]:
                word = Word(typed, -1, f"ignored: {NEVER_SEEN}")
            words.append(word)
        return Query(self._lexicon, words, text)

    def _mentions(self, text: str) -> Iterator[Mention]:
        """A name of several words that has no vector counts as those words."""
        for mention in self._lexicon.read(text):
            if mention.term >= 0 and not self._trained[mention.term] and " " in mention.words:
                yield from (part for word in mention.words.split() for part in self._lexicon.read(word))
            else:
                yield mention


class _Repairs:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.find = lru_cache(4096)(self._find)

    def _find(self, typed: str) -> Word | None:
        if (term := self._lexicon.other_form(typed)) is not None:
            return Word(typed, term, "another form of the word")
        word = self._lexicon.fold(typed)
        if not word.isalpha() or len(word) < _SHORTEST_TYPO or self._lexicon.times_seen(typed):
            return None

        from rapidfuzz import distance, process

        # Ties go to the first, which is the most frequent. Few people mistype a word's first letter.
        edits, known_words = 1 + (len(word) >= _SHORTEST_DOUBLE_TYPO), self._by_initial.get(word[0], {})
        near = process.extractOne(word, known_words.keys(), scorer=distance.OSA.distance, score_cutoff=edits)
        return Word(typed, known_words[near[0]], _CORRECTED) if near else None

    @cached_property
    def _by_initial(self) -> dict[str, dict[str, int]]:
        """The terms that are one plain word, most frequent first."""
        words: dict[str, dict[str, int]] = {}
        for term, name in enumerate(self._lexicon.terms[:_REPAIRS_FROM]):
            if (word := self._lexicon.fold(unmarked(name))).isalpha():
                words.setdefault(word[0], {}).setdefault(word, term)
        return words
