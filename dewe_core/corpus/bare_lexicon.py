"""The lexicon of terms that come with no corpus."""

from functools import cached_property
from typing import Any

import numpy as np

from dewe_core.corpus.detection import detect_language
from dewe_core.corpus.lexicon import Lexicon, any_case
from dewe_core.corpus.phrases import Phrases
from dewe_core.corpus.spellings import Spellings, Words
from dewe_core.corpus.tokenizer import TOKENIZER_VERSION, Case, is_elided, is_word

_LONGEST_NAME = 16
_TERMS_FOR_DETECTION = 150
"""The language is detected from this many of the most frequent terms."""
_FOR_READING = ("words", "word_counts", "phrases", "meanings", "variants")


def bare_lexicon(terms: list[str], language: str = "") -> Lexicon:
    """The terms are taken to be in order of falling frequency. The language is detected unless it is named."""
    lexicon = object.__new__(_BareLexicon)
    counts, idf = np.zeros(len(terms), np.int64), np.ones(len(terms), np.float32)
    vars(lexicon).update(
        terms=terms, counts=counts, idf=idf, aliases={}, min_count=0, tokenizer_version=TOKENIZER_VERSION
    )
    if language:
        vars(lexicon).update(language=language)
    return lexicon


class _BareLexicon(Lexicon):
    """The terms are tokenized only when a text is first read, because a million of them take seconds."""

    def __getattr__(self, name: str) -> Any:
        if name not in _FOR_READING:
            raise AttributeError(name)
        return self._for_reading[name]

    @cached_property
    def language(self) -> str:  # type: ignore[override]
        return detect_language(" ".join(self.terms[:_TERMS_FOR_DETECTION]))

    @cached_property
    def _for_reading(self) -> dict[str, Any]:
        spellings = Spellings(self.tokenizer)
        spelled = spellings.number([term.replace("_", " ") for term in self.terms])
        words = Words(spellings, np.zeros(len(spellings.numbers), np.int64), spelled)
        rows = np.flatnonzero((spelled.lengths > 0) & (spelled.lengths <= _LONGEST_NAME))
        # Vocabularies hold badly tokenized terms such as "cat.", which must not match "cat" at a sentence's end.
        wordlike = np.fromiter(map(is_word, words.spellings), bool)
        first, last = spelled.values[spelled.starts[rows]], spelled.values[spelled.starts[rows + 1] - 1]
        elided = np.fromiter(map(is_elided, words.spellings), bool)
        rows = rows[(wordlike | elided)[first] & wordlike[last]]

        names, cases = words.fold(spelled.take(rows))
        phrases, nodes = Phrases.of(names, len(words.written))
        meanings = np.full((phrases.nodes, len(Case)), -1, np.int32)
        cells, earliest = np.unique(nodes * len(Case) + cases[names.starts[1:] - 1], return_index=True)
        meanings.flat[cells] = rows[earliest]
        word_counts = np.zeros(len(words.written), np.int64)
        built = (words.written, word_counts, phrases, any_case(meanings, phrases), words.variants)
        return dict(zip(_FOR_READING, built, strict=True))
