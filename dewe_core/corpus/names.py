"""Finding the term that a name stands for."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from dewe_core.arrays import Ints
from dewe_core.corpus.spelling_index import SpellingIndex
from dewe_core.corpus.tokenizer import Tokenizer, tidy


class Names:
    """An index of names. It tries exact titles, then aliases, then other cases, then other optional marks.

    An underscore counts as a space, since vectors from other tools have Bill Gates as Bill_Gates.
    """

    def __init__(self, terms: Sequence[str], aliases: Mapping[str, int], counts: Ints, tokenizer: Tokenizer) -> None:
        self._exact = {**aliases, **dict(zip(terms, range(len(terms)), strict=True))}
        self._counts = counts
        self._tokenizer = tokenizer

    def find(self, name: str) -> int | None:
        if name in self._exact:
            return self._exact[name]
        name = tidy(name)
        for spelling in (name, name.replace(" ", "_"), name.replace("_", " ")):
            if spelling in self._exact:
                return self._exact[spelling]
        return self.find_in_any_case(name)

    def find_in_any_case(self, name: str) -> int | None:
        """The most frequent term with this spelling in any case, even if another term matches exactly."""
        return self.spellings.find(self._plain(name))

    def find_link(self, target: str) -> int | None:
        """As `find`, but a link may also be the plural of a name."""
        singulars = [name for name in _singulars(target) if self._tokenizer.is_plural(target, name)]
        guesses = (target, target.replace("_", " "), *singulars)
        # A singular in the same case is tried before other cases, so `gates` finds gate and not Bill Gates.
        found = chain(map(self._exact.get, guesses), map(self.find, guesses))
        return next((term for term in found if term is not None), None)

    @cached_property
    def spellings(self) -> SpellingIndex:
        names, terms = list(self._exact), np.fromiter(self._exact.values(), np.int64, len(self._exact))
        order = np.lexsort((terms, -self._counts[terms]))
        plain = [self._plain(names[place]) for place in order.tolist()]
        return SpellingIndex(plain, terms[order].tolist(), self._tokenizer)

    def _plain(self, name: str) -> str:
        return self._tokenizer.normalize(name).replace("_", " ")


def _singulars(name: str) -> list[str]:
    endings = (("s", ""), ("es", ""), ("ies", "y"))
    return [name.removesuffix(plural) + singular for plural, singular in endings if name.endswith(plural)]
