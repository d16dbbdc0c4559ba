"""The one interface of all that scores descriptions: the paper's methods, the best answer, and any peer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from dewe_core.arrays import Floats, Ints, Mask
from dewe_core.errors import require_choice
from dewe_core.retrieval.filters import Filters
from dewe_core.retrieval.query import Query
from dewe_core.space.space import Space

CANDIDATES = ("entries", "all")
OF_A_WORD, OF_THE_ENTRY = "a typed word", "the entry"
"""The two kinds of `Share`."""


@dataclass(frozen=True)
class Candidates:
    """What may be an answer."""

    space: Space
    among: str = "entries"
    """One of `CANDIDATES`. A space with no entries offers all its terms."""
    filters: Filters = field(default_factory=Filters)

    @cached_property
    def terms(self) -> Mask:
        entries = self.space.entries
        allowed = np.full(len(self.space), require_choice("candidates", self.among, CANDIDATES) == "all" or not entries)
        if entries:
            allowed[entries.rows] = True
        return allowed & self.filters.terms(self.space)

    @cached_property
    def senses(self) -> Mask:
        return self.filters.senses(self.space)


class Share(NamedTuple):
    """What one typed word, or one thing about the term, adds to a score."""

    part: str
    kind: str
    share: float


@dataclass(frozen=True)
class Scores:
    """A scorer that can account for its scores gives a subclass."""

    values: Floats
    """For each term. Minus infinity for one that is no candidate."""

    def shares(self, row: int) -> list[Share]:
        return []

    def senses(self, row: int) -> Ints | None:
        """The numbers of a term's senses, from the one that fits best."""
        return None

    def named(self) -> list[int]:
        """Terms whose whole names the description uses, besides those that are words of the query."""
        return []


class Scorer(Protocol):
    @property
    def literal(self) -> bool:
        """Whether it takes the words just as they are typed, as the paper does.

        Otherwise unknown words are repaired, requests such as "opposite of" are understood, and a term that the
        description names cannot come first.
        """

    def score(self, queries: Sequence[Query], candidates: Candidates) -> Iterator[Scores]:
        """For each query in turn. Every query has a known word."""
