"""Examples for the course: the first that a space has the words for, or else some made from its own."""

from collections.abc import Sequence

from dewe_core.space.examples import example_term
from dewe_core.space.space import Space

Words = tuple[str, ...]

_ANALOGIES = [
    ("France", "Paris", "Italy"),
    ("Microsoft", "Bill Gates", "Apple"),
    ("man", "king", "woman"),
    ("dog", "puppy", "cat"),
]
_LISTS = [("apple", "banana", "cherry", "violin"), ("Pascal", "Fortran", "Lisp", "Ethernet")]
_AXES = [("animal", "plant", "water", "land"), ("hardware", "software", "user", "network")]
_PHRASES = [
    ("large", "animal", "big", "creature"),
    ("fast", "memory", "slow", "disk"),
    ("small", "bird", "large", "fish"),
]
_STEMS = {"re-": [("build",), ("write",)], "-s": [("bird",), ("file",)]}
_FEW_TERMS = 10_000


def example_analogy(space: Space) -> Words:
    return _first_known(space, _ANALOGIES) or _around(space, 3)


def example_list(space: Space) -> Words:
    return _first_known(space, _LISTS) or (*_around(space, 3), space.terms[len(space) // 3])


def example_poles(space: Space) -> Words:
    return _first_known(space, _AXES) or _around(space, 4)


def example_phrases(space: Space) -> Words:
    """The words of two phrases."""
    return _first_known(space, _PHRASES) or _around(space, 4)


def example_affix(space: Space) -> Words:
    """A small corpus has enough examples only of the plural."""
    affix = "re-" if len(space) > _FEW_TERMS else "-s"
    return affix, (_first_known(space, _STEMS[affix]) or _around(space, 1))[0]


def _first_known(space: Space, examples: Sequence[Words]) -> Words | None:
    """Of those that it knows, the one whose rarest word is the most frequent."""
    known = [words for words in examples if all(word in space for word in words)]
    return min(known, key=lambda words: space.rows_of(words).max(), default=None)


def _around(space: Space, count: int) -> Words:
    term = example_term(space)
    return ((term, *space.neighbors(term, count - 1)["term"]) * count)[:count]
