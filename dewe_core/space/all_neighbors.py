"""Every row's nearest rows, exactly, with only one tile of the cosines in memory at a time."""

import numpy as np

from dewe_core.arrays import Floats, Ints
from dewe_core.compiling import compiled
from dewe_core.progress import Progress, silent

_TILE = 1024


def all_neighbors(units: Floats, k: int, progress: Progress = silent) -> Ints:
    """For each row, the k other rows with the highest dot product, in no order. A tie goes to the earlier row."""
    size = len(units)
    scores, rows = np.full((size, k), -np.inf, np.float32), np.full((size, k), -1, np.int32)
    bars = scores[:, 0].copy()
    # Cosines are symmetric, so each tile above the diagonal serves both its rows and its columns.
    for top in range(0, size, _TILE):
        for left in range(top, size, _TILE):
            progress("Finding every term's neighbors", 1 - (1 - top / size) ** 2)
            _offer(units[top : top + _TILE] @ units[left : left + _TILE].T, top, left, bars, scores, rows)
    return rows


@compiled()
def _offer(tile: Floats, top: int, left: int, bars: Floats, scores: Floats, rows: Ints) -> None:
    """Add a tile's scores to the heaps. `bars` has the worst score in each row's heap, which few cosines exceed."""
    for place in range(len(tile)):
        row, skipped = top + place, place + 1 if top == left else 0
        for first in range(skipped, tile.shape[1], 64):
            cosines, their_bars, bar = tile[place, first : first + 64], bars[left + first :], bars[row]
            beaten = 0
            for step in range(len(cosines)):  # With no branch in it, this loop becomes vector instructions.
                beaten += cosines[step] > min(bar, their_bars[step])
            for step in range(len(cosines) if beaten else 0):
                other, cosine = left + first + step, cosines[step]
                if cosine > bars[row]:
                    bars[row] = _replace_worst(scores[row], rows[row], cosine, other)
                if cosine > bars[other]:
                    bars[other] = _replace_worst(scores[other], rows[other], cosine, row)


@compiled()
def _replace_worst(scores: Floats, rows: Ints, score: float, row: int) -> float:
    """Replace the root of a min-heap. Returns the new worst score."""
    place = 0
    while 2 * place + 1 < len(scores):
        child, other = 2 * place + 1, min(2 * place + 2, len(scores) - 1)
        if scores[other] < scores[child] or (scores[other] == scores[child] and rows[other] > rows[child]):
            child = other
        if scores[child] >= score:
            break
        scores[place], rows[place] = scores[child], rows[child]
        place = child
    scores[place], rows[place] = score, row
    return scores[0]
