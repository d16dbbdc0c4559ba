"""Sums of terms, the odd one out, and axes of meaning. Every term counts at unit length."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from dewe_core.arrays import Floats, unit
from dewe_core.composition.expressions import Sum, parse
from dewe_core.errors import DeweError
from dewe_core.space.space import Space

if TYPE_CHECKING:
    import pandas as pd


def analogy_terms[Term](a: Term, b: Term, c: Term) -> tuple[list[Term], list[float]]:
    """The terms and signs of "a is to b as c is to what?", which is answered by b - a + c (3CosAdd)."""
    return [b, a, c], [1, -1, 1]


def weighted_sum(space: Space, rows: ArrayLike, weights: Sequence[float]) -> Floats:
    """The sum of some terms' unit vectors. Given a list of rows for each term, it gives a sum for each position."""
    return np.tensordot(weights, space.units(np.asarray(rows, np.int64)), axes=1)


@dataclass(frozen=True)
class Expression:
    space: Space
    terms: Sum

    def __post_init__(self) -> None:
        for row in self.terms:
            self.space.require_trained(self.space.terms[row])

    @classmethod
    def read(cls, space: Space, text: str) -> Expression:
        expression = cls(space, parse(text, space.lexicon))
        if not 1e-6 < np.linalg.norm(expression.vector) < 1e12:
            raise DeweError(f"“{text}” comes to zero, or is too large, so it points nowhere.")
        return expression

    @classmethod
    def analogy(cls, space: Space, a: str, b: str, c: str) -> Expression:
        terms: Sum = {}
        for name, sign in zip(*analogy_terms(a, b, c), strict=True):
            row = space.lexicon.require(name)
            terms[row] = terms.get(row, 0) + sign
        return cls(space, terms)

    @property
    def vector(self) -> Floats:
        return weighted_sum(self.space, list(self.terms), list(self.terms.values()))

    @property
    def steps(self) -> list[str]:
        """Each term with its sign, as it was understood."""
        return [
            f"{'−' if scale < 0 else '+'} {'' if abs(scale) == 1 else f'{abs(scale):.3g} × '}{self.space.terms[row]}"
            for row, scale in self.terms.items()
        ]

    def __str__(self) -> str:
        return " ".join(self.steps).removeprefix("+ ")

    def nearest(self, k: int = 10, *, with_inputs: bool = False) -> pd.DataFrame:
        """Columns: term, score. An input would often win, so it is usual to leave them out."""
        return self.space.nearest(self.vector, k, without=[] if with_inputs else list(self.terms))

    def on_a_plane(self, others: Sequence[str]) -> tuple[Floats, Floats]:
        """Points for its terms and for some others. The projection is linear, so sums of points stay true."""
        vectors = self.space.units([*self.terms, *self.space.rows_of(others)])
        spread = np.vstack([vectors, self.vector])
        axes = np.linalg.svd(spread - spread.mean(axis=0), full_matrices=False).Vh[:2]
        points = np.pad(vectors @ axes.T, [(0, 0), (0, 2 - len(axes))])
        # The sign of an axis is arbitrary. Fixing it makes similar models look alike.
        points *= np.where(points[0] > points.mean(axis=0), -1, 1)
        return points[: len(self.terms)], points[len(self.terms) :]


def odd_one_out(space: Space, names: Sequence[str]) -> pd.DataFrame:
    """The terms by their cosine to the mean of them all, the odd one first. Columns: term, score.

    >>> import dewe_core as dewe
    >>> space = dewe.Space.from_vectors(["cat", "dog", "car"], [[1, 0], [3, 1], [0, 1]])
    >>> dewe.odd_one_out(space, ["cat", "dog", "car"])["term"][0]
    'car'
    """
    rows = np.array(list(dict.fromkeys(map(space.require_trained, names))))
    if len(rows) < 3:
        raise DeweError("It takes at least three different terms to have an odd one out.")
    units = space.units(rows)
    scores = units @ unit(units.mean(axis=0))
    order = np.argsort(scores, kind="stable")
    return space.table(rows[order], scores[order])


def along(space: Space, names: Sequence[str], start: str, end: str) -> Floats:
    """The cosine of each term to the direction from one pole to another. A pole may be a sum of terms.

    >>> import dewe_core as dewe
    >>> space = dewe.Space.from_vectors(["cat", "dog", "car"], [[1, 0], [3, 1], [0, 1]])
    >>> (dewe.along(space, ["dog", "car"], "car", "cat") > 0).tolist()
    [True, False]
    """
    direction = unit(Expression.read(space, end).vector) - unit(Expression.read(space, start).vector)
    if np.linalg.norm(direction) < 1e-6:
        raise DeweError(f"“{start}” and “{end}” point the same way, so no axis runs between them.")
    return space.units([space.require_trained(name) for name in names]) @ unit(direction)


def split_names(space: Space, text: str) -> list[str]:
    """Split a list at its commas. A name that has a comma of its own, such as `Washington, D.C.`, stays whole."""
    names: list[str] = []
    for piece in filter(str.strip, text.split(",")):
        if names and f"{names[-1]},{piece}" in space:
            piece = f"{names.pop()},{piece}"
        names.append(piece.strip())
    return names
