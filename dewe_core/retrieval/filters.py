"""What else someone remembers of the word that they are looking for."""

import fnmatch
import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from dewe_core.arrays import Mask
from dewe_core.corpus.category_names import plain_name
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.errors import DeweError, require_count
from dewe_core.space.space import Space


@dataclass(frozen=True)
class Filters:
    """Letter case never matters. What is left empty lets every term through."""

    starts_with: str = ""
    pattern: str = ""
    """The whole term, with `?` for any one character and `*` for any number."""
    words: int | None = None
    category: str = ""
    part_of_speech: str = ""

    def terms(self, space: Space) -> Mask:
        """Which rows pass."""
        if self == Filters():
            return np.ones(len(space), bool)
        passing = space.lexicon.shared(_Spellings).matching(self.starts_with.strip(), self.pattern.strip(), self.words)
        if self.category or self.part_of_speech:
            entries = space.require_entries()
            fitting = np.bincount(entries.sense_entries[self.senses(space)], minlength=len(entries)) > 0
            if self.category:
                fitting &= _marked(entries.by_category, "category", self.category, len(entries))
            passing = passing & np.isin(np.arange(len(space)), entries.rows[fitting], kind="table")
        return passing

    def senses(self, space: Space) -> Mask:
        entries = space.require_entries()
        if not self.part_of_speech:
            return np.ones(len(entries.definitions), bool)
        return _marked(entries.by_part_of_speech, "part of speech", self.part_of_speech, len(entries.definitions))


class _Spellings:
    """The terms in lower case. It remembers its answers, since filters stay put while a description is typed."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._fold = lexicon.fold
        self._terms = [lexicon.fold(term) for term in lexicon.terms]
        self.matching = lru_cache(16)(self._matching)

    def _matching(self, start: str, pattern: str, words: int | None) -> Mask:
        start, spaces = self._fold(start), None if words is None else require_count(words, "words") - 1
        # A bracket is part of the name here, and no set of characters.
        fits = re.compile(fnmatch.translate(self._fold(pattern).replace("[", "[[]") or "*")).match
        passing = [
            term.startswith(start) and spaces in (None, term.count(" ")) and (not pattern or bool(fits(term)))
            for term in self._terms
        ]
        return np.array(passing)


def _marked(groups: dict[str, list[int]], kind: str, name: str, size: int) -> Mask:
    wanted = name.strip().casefold()
    found = [members for group, members in groups.items() if wanted in (group.casefold(), plain_name(group).casefold())]
    if not found:
        listed = ", ".join(map(plain_name, list(groups)[:12])) + ", …" * (len(groups) > 12)
        known = f"It has: {listed}" if groups else "It has none."
        raise DeweError(f"This corpus has no {kind} called “{name}”. {known}")
    mask = np.zeros(size, bool)
    mask[np.concatenate(found)] = True
    return mask
