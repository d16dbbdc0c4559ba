"""Numbering the tokens of a large text quickly, on disk."""

from array import array
from pathlib import Path

import numpy as np

from dewe_core.arrays import Ints, Ragged, starts_of
from dewe_core.corpus.tokenizer import case_of, tokenize

_REMEMBERED_CHUNKS = 2_000_000


class Spellings(dict[str, bytes]):
    """Numbers each token as it is written.

    As a dict, it maps a chunk of text between spaces to its tokens' numbers, packed as int32. Most
    chunks repeat, so the tokenizer sees each once and the rest is done at the speed of `split` and `join`.
    """

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def __missing__(self, chunk: str) -> bytes:
        if len(self) > _REMEMBERED_CHUNKS:
            self.clear()
        numbers = self.numbers
        packed = self[chunk] = array("i", [numbers.setdefault(t, len(numbers)) for t in tokenize(chunk)]).tobytes()
        return packed

    def pack(self, text: str) -> bytes:
        return b"".join(map(self.__getitem__, text.split()))

    def number(self, texts: list[str]) -> Ragged:
        packed = [self.pack(text) for text in texts]
        return Ragged(np.frombuffer(b"".join(packed), np.int32), starts_of([len(row) // 4 for row in packed]))


class Words:
    """The spellings with their case folded."""

    def __init__(self, spellings: Spellings) -> None:
        self.spellings = list(spellings.numbers)
        self.numbers: dict[str, int] = {}
        folded = [self.numbers.setdefault(token.casefold(), len(self.numbers)) for token in self.spellings]
        self.of_spelling = np.array(folded, np.int32)
        self.cases = np.array([case_of(token) for token in self.spellings], np.int8)

    def fold(self, text: Ragged) -> tuple[Ragged, Ints]:
        """Spellings as words, and the case of each."""
        return Ragged(self.of_spelling[text.values], text.starts), self.cases[text.values]


def mapped(file: Path) -> Ints:
    """A file of int32 as an array that the system pages in and out."""
    return np.asarray(np.memmap(file, np.int32, "r")) if file.stat().st_size else np.empty(0, np.int32)
