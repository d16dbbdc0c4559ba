"""How a name finds its term."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain

from dewe_core.arrays import Ints
from dewe_core.corpus.tokenizer import tidy


class Names:
    """Resolves by exact title, then by alias, then to the most frequent match with case folded."""

    def __init__(self, terms: Sequence[str], aliases: Mapping[str, int], counts: Ints) -> None:
        self._exact = {**aliases, **dict(zip(terms, range(len(terms)), strict=True))}
        self._counts = counts

    def find(self, name: str) -> int | None:
        for spelling in (name, tidy(name)):
            if spelling in self._exact:
                return self._exact[spelling]
        term = self.folded.get(tidy(name).casefold())
        # Vectors from other tools have Bill Gates as Bill_Gates.
        return self.find(tidy(name).replace(" ", "_")) if term is None and " " in tidy(name) else term

    def find_link(self, target: str) -> int | None:
        """As `find`, but a link may also be the plural of a name, or spell its spaces as underscores."""
        guesses = (target, target.replace("_", " "), *_singulars(target))
        # Case comes before number: `gates` is the plural of gate, and not Bill Gates.
        found = chain(map(self._exact.get, guesses), map(self.find, guesses))
        return next((term for term in found if term is not None), None)

    @cached_property
    def folded(self) -> dict[str, int]:
        counts = self._counts.tolist()
        best: dict[str, int] = {}
        for name, term in self._exact.items():
            key = name.casefold()
            rival = best.setdefault(key, term)
            if (counts[term], rival) > (counts[rival], term):
                best[key] = term
        return best


def _singulars(name: str) -> list[str]:
    endings = (("s", ""), ("es", ""), ("ies", "y"))
    return [name.removesuffix(plural) + singular for plural, singular in endings if name.endswith(plural)]
