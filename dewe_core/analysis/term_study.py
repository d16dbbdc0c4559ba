"""One term in detail: the words of its definition, the definitions that use it, and its trajectory in training."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dewe_core.analysis.profile import term_table
from dewe_core.arrays import Floats, top
from dewe_core.space.history import History
from dewe_core.space.space import Space
from dewe_core.space.text_vectors import term_weights

_FOLLOWED_NEIGHBORS = 5
_ORDINALS = ("nearest", "2nd", "3rd")


def definition_weights(space: Space, row: int, spaces: Sequence[Space]) -> pd.DataFrame:
    """The α of Eq. 4 as training used them, heaviest first, and each word's cosine to the term in some spaces.

    Columns: term, weight, and a number for each of `spaces`. It is empty for a term with no definition.
    """
    entries = space.require_entries()
    entry = entries.of_term(row)
    weights = _weights(space, np.array([] if entry is None else [entry], np.int64))
    order = top(weights.data, len(weights.data))
    words = weights.indices[order]
    table = space.table(words, weights.data[order]).rename(columns={"score": "weight"})
    for number, other in enumerate(spaces):
        rows = space.rows_in(other, np.append(row, words))
        known = (rows[1:] >= 0) & (rows[0] >= 0)
        table[number] = np.where(known, other.units(rows[1:]) @ other.units(rows[0]), np.nan)
    return table


def definitions_using(space: Space, row: int, most: int) -> tuple[pd.DataFrame, int]:
    """The entries in whose definitions a term weighs most, and how many use it in all."""
    entries = space.require_entries()
    words = entries.definition_terms
    using = np.unique(np.searchsorted(words.starts, np.flatnonzero(words.values == row), "right") - 1)
    weights = _weights(space, using)[:, [row]].toarray().ravel()
    heaviest = top(weights, most)
    table = term_table(space, entries.rows[using[heaviest]])
    return table.assign(weight=weights[heaviest])[["term", "weight", "definition"]], len(using)


@dataclass(frozen=True)
class Trajectory:
    nearest: pd.DataFrame
    """A row for each recorded epoch, with the nearest terms then."""
    cosines: dict[str, Floats]
    """The cosine at each epoch to the terms that were nearest at the last one."""


def trajectory(space: Space, history: History, row: int) -> Trajectory | None:
    """A term's neighbors through training, among the terms that the history records. None if it is not one of them."""
    (place,) = history.places(np.array([row]))
    if place < 0:
        return None
    cosines = np.array([(frame := each.astype(np.float32)) @ frame[place] for each in history.frames])
    cosines[:, place] = -np.inf
    names = np.array([space.terms[followed] for followed in history.rows.tolist()], object)
    nearest = pd.DataFrame([dict(zip(_ORDINALS, names[top(then, 3)], strict=False)) for then in cosines])
    nearest.insert(0, "epoch", history.frame_epochs)
    return Trajectory(nearest, {names[other]: cosines[:, other] for other in top(cosines[-1], _FOLLOWED_NEIGHBORS)})


def _weights(space: Space, entries: np.ndarray) -> Any:
    weighting = space.provenance.settings.get("weighting", "tfidf")
    return term_weights(space.require_entries().definition_terms.take(entries), space.lexicon, weighting)
