"""The words and pairs that a user types for a map of just those."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dewe_core.retrieval.examples import example_term
from dewe_core.space.space import Space

_ARROW = re.compile(r"->|→|:|\t")
_EXAMPLES = (
    "France: Paris, Italy: Rome, Germany: Berlin, Spain: Madrid, Japan: Tokyo, Russia: Moscow",
    "Microsoft: Windows, Apple: Macintosh, DEC: VMS, Sun: Solaris, IBM: OS/2",
)


@dataclass(frozen=True)
class OwnWords:
    terms: list[str]
    """As the first space spells them."""
    arrows: list[tuple[int, int]]
    """Places among the terms."""
    unknown: list[str]
    """What was typed, but has no vector in one of the spaces."""


def read_words(text: str, spaces: Sequence[Space]) -> OwnWords:
    """Commas, semicolons or lines part the items, and a colon or an arrow makes a pair.

    `France: Paris, Rome` has three terms and one arrow. A term that itself has such a mark is taken whole.
    """
    first = spaces[0]

    def split(part: str, marks: str | re.Pattern[str]) -> list[str]:
        row = first.lexicon.find(part := part.strip())
        whole = row is not None and first.terms[row].casefold() == part.casefold()
        return [part] if whole else [piece.strip() for piece in re.split(marks, part) if piece.strip()]

    places: dict[str, int] = {}
    arrows, unknown = [], []
    for item in (item for line in text.splitlines() for item in split(line, "[,;]")):
        last = None
        for name in split(item, _ARROW):
            place = None
            if all(space.has_vector(name) for space in spaces):
                place = places.setdefault(first.terms[first.lexicon.require(name)], len(places))
            else:
                unknown.append(name)
            if last is not None and place is not None and last != place:
                arrows.append((last, place))
            last = place
    return OwnWords(list(places), list(dict.fromkeys(arrows)), list(dict.fromkeys(unknown)))


def example_words(spaces: Sequence[Space]) -> str:
    """Pairs that these spaces know, or else a term and its neighbors."""
    for example in _EXAMPLES:
        known = [pair for pair in example.split(", ") if read_words(pair, spaces).arrows]
        if len(known) >= 3:
            return ", ".join(known)
    term = example_term(spaces[0])
    names = [term, *spaces[0].neighbors(term, 7)["term"]] if spaces[0].has_vector(term) else []
    return ", ".join(name for name in names if not read_words(name, spaces).unknown)
