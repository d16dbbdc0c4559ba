"""The lexicon of terms that come with no corpus."""

from functools import cached_property
from typing import Any

import numpy as np

from dewe_core.corpus.lexicon import Lexicon, any_case
from dewe_core.corpus.phrases import Phrases
from dewe_core.corpus.spellings import Spellings, Words
from dewe_core.corpus.tokenizer import Case, is_word

_LONGEST_NAME = 16
_FOR_READING = ("words", "word_counts", "phrases", "meanings")


def bare_lexicon(terms: list[str]) -> Lexicon:
    lexicon = object.__new__(_BareLexicon)
    counts, idf = np.zeros(len(terms), np.int64), np.ones(len(terms), np.float32)
    vars(lexicon).update(terms=terms, counts=counts, idf=idf, aliases={}, min_count=0)
    return lexicon


class _BareLexicon(Lexicon):
    """Tokenizing a million terms takes seconds, and only reading a text needs it, so it waits until then."""

    def __getattr__(self, name: str) -> Any:
        if name not in _FOR_READING:
            raise AttributeError(name)
        return self._for_reading[name]

    @cached_property
    def _for_reading(self) -> dict[str, Any]:
        spellings = Spellings()
        spelled = spellings.number([term.replace("_", " ") for term in self.terms])
        words = Words(spellings)
        rows = np.flatnonzero((spelled.lengths > 0) & (spelled.lengths <= _LONGEST_NAME))
        # Vocabularies hold debris such as "cat.", which must not take the end of a sentence from "cat".
        wordlike = np.fromiter(map(is_word, words.spellings), bool)
        first, last = spelled.values[spelled.starts[rows]], spelled.values[spelled.starts[rows + 1] - 1]
        rows = rows[wordlike[first] & wordlike[last]]

        names, cases = words.fold(spelled.take(rows))
        phrases, forms = Phrases.of(names, len(words.numbers))
        meanings = np.full((phrases.forms, len(Case)), -1, np.int32)
        cells, earliest = np.unique(forms * len(Case) + cases[names.starts[1:] - 1], return_index=True)
        meanings.flat[cells] = rows[earliest]
        word_counts = np.zeros(len(words.numbers), np.int64)
        built = (list(words.numbers), word_counts, phrases, any_case(meanings, phrases))
        return dict(zip(_FOR_READING, built, strict=True))
