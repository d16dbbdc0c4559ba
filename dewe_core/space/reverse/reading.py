"""How a description is understood. An unknown word counts as a known form of itself, or as its likeliest spelling."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from dewe_core.arrays import Floats, Ragged
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.corpus.stems import stems_of
from dewe_core.corpus.tokenizer import unmarked
from dewe_core.errors import DeweError
from dewe_core.space.composition import term_weights

if TYPE_CHECKING:
    import pandas as pd

LONGEST_TEXT = 20_000
"""In characters."""
_REPAIRED_WORDS = 50
"""Only so many unknown words of one text are looked into, since each takes a search of the vocabulary."""
_REPAIRS_FROM = 60_000
_SHORTEST_TYPO, _SHORTEST_DOUBLE_TYPO = 5, 9


class Word(NamedTuple):
    """A word or a name as it was typed, and the term that it counts as, or -1."""

    typed: str
    term: int
    note: str = ""


@dataclass(frozen=True)
class Reading:
    lexicon: Lexicon
    words: list[Word]

    @property
    def terms(self) -> list[int]:
        return [word.term for word in self.words if word.term >= 0]

    def weights(self, weighting: str) -> Floats:
        """The α of each word in Eq. 4. They add up to 1, and a word that is ignored has 0."""
        terms = self.terms
        weights = term_weights(Ragged.of([terms]), self.lexicon, weighting)
        each = dict(zip(weights.indices.tolist(), weights.data / np.unique(terms, return_counts=True)[1], strict=True))
        return np.array([each.get(word.term, 0) for word in self.words], np.float32)

    def require_known(self) -> "Reading":
        if not self.words:
            raise DeweError("The description has no words in it.")
        if not self.terms:
            typed = self.words[0].typed
            raise DeweError(f"No word of the description is known: “{typed}” is {self.lexicon.why_unknown(typed)}.")
        return self

    def table(self, weighting: str) -> "pd.DataFrame":
        import pandas as pd

        names = self.lexicon.terms
        rows = [
            (word.typed, names[word.term] if word.term >= 0 else None, float(weight), word.note)
            for word, weight in zip(self.words, self.weights(weighting), strict=True)
        ]
        return pd.DataFrame(rows, columns=["typed", "term", "weight", "note"])


class Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._repair = lru_cache(4096)(self._find_repair)
        self._remembered = lru_cache(1024)(self._read)  # Each method and each model reads the same text.

    def read(self, text: str) -> Reading:
        if not isinstance(text, str):
            raise DeweError(f"A description must be text, not {type(text).__name__}.")
        if len(text) > LONGEST_TEXT:
            raise DeweError(f"The description has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}.")
        return self._remembered(text)

    def read_all(self, texts: Sequence[str]) -> Ragged:
        return Ragged.of(self.read(text).terms for text in texts)

    def _read(self, text: str) -> Reading:
        words, unknown = [], 0
        for typed, term in self._lexicon.read(text):
            unknown += term < 0
            if term >= 0:
                words.append(Word(typed, term))
            else:
                repaired = self._repair(typed) if unknown <= _REPAIRED_WORDS else None
                words.append(repaired or Word(typed, -1, f"ignored: {self._lexicon.why_unknown(typed)}"))
        return Reading(self._lexicon, words)

    def _find_repair(self, typed: str) -> Word | None:
        if not typed.isalpha():
            return None
        word, (stem,) = typed.casefold(), stems_of(typed)[:1]
        # The stemmer may turn the last letter of a stem into another, as in "happy" and "happi".
        start = stem[: max(len(stem) - 1, 2)]
        for known, term in self._by_initial.get(word[0], {}).items():
            if known.startswith(start) and stems_of(known) == [stem]:
                return Word(typed, term, "another form of the word")
        if len(word) < _SHORTEST_TYPO or self._lexicon.times_seen(word):
            return None

        from rapidfuzz import distance, process

        # Ties go to the first, which is the most frequent. Few people mistype a word's first letter.
        edits, known_words = 1 + (len(word) >= _SHORTEST_DOUBLE_TYPO), self._by_initial.get(word[0], {})
        near = process.extractOne(word, known_words.keys(), scorer=distance.OSA.distance, score_cutoff=edits)
        return Word(typed, known_words[near[0]], "spelling corrected") if near else None

    @cached_property
    def _by_initial(self) -> dict[str, dict[str, int]]:
        """The terms that are one plain word, most frequent first."""
        words: dict[str, dict[str, int]] = {}
        for term, name in enumerate(self._lexicon.terms[:_REPAIRS_FROM]):
            if (word := unmarked(name).casefold()).isalpha():
                words.setdefault(word[0], {}).setdefault(word, term)
        return words
