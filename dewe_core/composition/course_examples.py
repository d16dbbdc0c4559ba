"""Examples for the course. Each is the first whose words a space has, or else is made from the space's own words."""

from collections.abc import Sequence

import numpy as np

from dewe_core.composition.arithmetic import along
from dewe_core.retrieval.examples import example_term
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
    return _first_known(space, _LISTS) or (*_around(space, 3), space.terms[np.count_nonzero(space.trained) // 3])


def example_poles(space: Space) -> Words:
    return _first_known(space, _AXES) or _around(space, 4)


def example_placed(space: Space, poles: Sequence[str], count: int = 10) -> list[str]:
    """Frequent terms near the four poles of two axes, far enough apart for their labels to be read."""
    near = (space.rows_of(list(space.calculate(pole, 100)["term"])) for pole in poles)
    names = [space.terms[row] for rows in near for row in np.sort(rows)[:20]]
    # A label is wider than it is tall.
    points = np.column_stack([along(space, names, *poles[:2]) / 2, along(space, names, *poles[2:])])
    gaps, chosen = np.linalg.norm(points, axis=1), list[int]()
    while len(chosen) < count and gaps.any():
        chosen.append(int(gaps.argmax()))
        gaps = np.minimum(gaps, np.linalg.norm(points - points[chosen[-1]], axis=1))
    return [names[place] for place in chosen]


def example_phrases(space: Space) -> Words:
    """The words of two phrases."""
    return _first_known(space, _PHRASES) or _around(space, 4)


def example_affix(space: Space) -> Words:
    """A small corpus has enough examples only of the plural."""
    affix = "re-" if len(space) > _FEW_TERMS else "-s"
    return affix, (_first_known(space, _STEMS[affix]) or _around(space, 1))[0]


def _first_known(space: Space, examples: Sequence[Words]) -> Words | None:
    """Among the examples whose words the space knows, the one whose rarest word is the most frequent."""
    known = [words for words in examples if all(map(space.has_vector, words))]
    return min(known, key=lambda words: space.rows_of(words).max(), default=None)


def _around(space: Space, count: int) -> Words:
    term = example_term(space)
    return ((term, *space.neighbors(term, count - 1)["term"]) * count)[:count]
