"""Numbering the tokens of a large text quickly, on disk."""

from array import array
from itertools import compress
from pathlib import Path

import numpy as np

from dewe_core.arrays import Ints, Ragged, renumbering, starts_of
from dewe_core.corpus.tokenizer import FirstTokenizer, Tokenizer, case_of
from dewe_core.corpus.variants import main_forms

_CACHED_CHUNKS = 2_000_000
_LONGEST_CACHED_CHUNK = 40
"""In a script without spaces a chunk is a whole paragraph, and caching those would keep the text in memory."""


class Spellings(dict[str, bytes]):
    """Numbers each token as it is written.

    As a dict, it maps a chunk of text between spaces to its tokens' numbers, packed as int32. Most
    chunks repeat, so the tokenizer sees each once and the rest is done at the speed of `split` and `join`.
    """

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.numbers: dict[str, int] = {}

    def __missing__(self, chunk: str) -> bytes:
        if len(self) > _CACHED_CHUNKS:
            self.clear()
        numbers, tokens = self.numbers, self.tokenizer.tokenize(chunk)
        packed = array("i", [numbers.setdefault(t, len(numbers)) for t in tokens]).tobytes()
        if len(chunk) <= _LONGEST_CACHED_CHUNK:
            self[chunk] = packed
        return packed

    def pack(self, text: str) -> bytes:
        return b"".join(map(self.__getitem__, text.split()))

    def number(self, texts: list[str]) -> Ragged:
        packed = [self.pack(text) for text in texts]
        return Ragged(np.frombuffer(b"".join(packed), np.int32), starts_of([len(row) // 4 for row in packed]))


class Words:
    """The spellings with their case folded, and with each variant joined to its main form."""

    def __init__(self, spellings: Spellings, counts: Ints, names: Ragged) -> None:
        """`counts` has the frequency of each spelling, and `names` the entries' names, as spellings."""
        self.spellings = list(spellings.numbers)
        numbers: dict[str, int] = {}
        caseless = map(spellings.tokenizer.caseless, self.spellings)
        of_spelling = np.array([numbers.setdefault(word, len(numbers)) for word in caseless], np.int32)
        # Capitals hide some differences, so a word is represented by its lower case, which sorts last.
        written = [""] * len(numbers)
        for word, spelling in zip(of_spelling.tolist(), self.spellings, strict=True):
            if spelling > written[word]:
                written[word] = spelling

        main: Ints = np.arange(len(numbers))
        if not isinstance(spellings.tokenizer, FirstTokenizer):
            main = main_forms(numbers, written, np.bincount(of_spelling, counts), names.renumbered(of_spelling))
        is_main = main == np.arange(len(main))
        words = renumbering(np.flatnonzero(is_main), len(main))[main]
        self.written = list(compress(written, is_main.tolist()))
        self.variants = {written[word]: int(words[word]) for word in np.flatnonzero(~is_main).tolist()}
        self.of_spelling = words[of_spelling]
        self.cases = np.array([case_of(token) for token in self.spellings], np.int8)

    def fold(self, text: Ragged) -> tuple[Ragged, Ints]:
        """Convert spelling numbers to word numbers, and also return the case of each token."""
        return Ragged(self.of_spelling[text.values], text.starts), self.cases[text.values]


def mapped(file: Path) -> Ints:
    """A file of int32 as a memory-mapped array."""
    return np.asarray(np.memmap(file, np.int32, "r")) if file.stat().st_size else np.empty(0, np.int32)
