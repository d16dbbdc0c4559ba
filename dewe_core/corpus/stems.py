"""Stems, by which "compilers" and "compiling" meet. The stemmer is English, and leaves most other words alone."""

import threading
from collections.abc import Iterable

import Stemmer

from dewe_core.arrays import Ragged
from dewe_core.corpus.tokenizer import is_word, tokenize, unmarked

_per_thread = threading.local()


def stems_of(name: str) -> list[str]:
    """The stem of each word in a term or a text."""
    if not hasattr(_per_thread, "stemmer"):
        _per_thread.stemmer = Stemmer.Stemmer("english", 0)
    words = [token.casefold() for token in tokenize(unmarked(name)) if is_word(token)]
    return _per_thread.stemmer.stemWords(words)


def number_stems(names: Iterable[str]) -> tuple[list[str], Ragged]:
    """All the stems in some names, and those of each name by number."""
    numbers: dict[str, int] = {}
    rows = Ragged.of([numbers.setdefault(stem, len(numbers)) for stem in stems_of(name)] for name in names)
    return list(numbers), rows
