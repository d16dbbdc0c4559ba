"""Finding a spelling that was typed in another case, or with other optional marks."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from dewe_core.corpus.folding import MOST_ALIKE, compatible
from dewe_core.corpus.tokenizer import Tokenizer


class SpellingIndex:
    """Maps normalized spellings to numbers. If several spellings match, the earliest wins."""

    def __init__(self, spellings: Sequence[str], numbers: Sequence[int], tokenizer: Tokenizer) -> None:
        self._spellings, self._numbers, self._tokenizer = spellings, numbers, tokenizer
        self.caseless = dict(zip(map(tokenizer.caseless, reversed(spellings)), reversed(numbers), strict=True))

    def find(self, spelling: str) -> int | None:
        number = self.caseless.get(self._tokenizer.caseless(spelling))
        if number is not None:
            return number
        fold = self._tokenizer.fold(spelling)
        alike = self._marked.get(fold, [])[:MOST_ALIKE]
        if fold in self.caseless:
            alike.append((fold, self.caseless[fold]))
        return next((number for known, number in alike if compatible(spelling, known)), None)

    @cached_property
    def _marked(self) -> dict[str, list[tuple[str, int]]]:
        """The spellings that have a mark or a capital I (which may be either Turkish letter), by folded form."""
        marked = defaultdict(list)
        for spelling, number in zip(self._spellings, self._numbers, strict=True):
            if "I" in spelling or not spelling.isascii():
                marked[self._tokenizer.fold(spelling)].append((spelling, number))
        return marked
