"""A run as it was earlier in its training."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dewe_core.arrays import Floats, Ints
from dewe_core.space.history import History
from dewe_core.space.space import Space


def epochs(spaces: Sequence[Space]) -> list[float]:
    """The epochs that can be replayed, which are the frames of the longest training except its last."""
    histories = [space.history.frame_epochs if space.history else [] for space in spaces]
    return max(histories, key=lambda each: each[-1])[:-1] if all(histories) else []


def at_epoch(space: Space, epoch: float) -> Space:
    """The space at its last frame up to that epoch. It has only the terms that the history records."""
    history = space.require_history()
    frame, order = _frame(history, epoch), np.argsort(history.rows)
    return Space(
        space.lexicon.keep(history.rows[order], space.lexicon.min_count),
        history.frames[frame, order].astype(np.float32),
        replace(space.provenance, epochs_done=history.frame_epochs[frame]),
        untrained=~space.trained[history.rows[order]],
    )


def vectors_at(space: Space, epoch: float, places: Ints) -> Floats:
    """Some of the vectors in the same frame. `History.places` gives a term's place."""
    history = space.require_history()
    return history.frames[_frame(history, epoch), places].astype(np.float32)


def _frame(history: History, epoch: float) -> int:
    return max(bisect_right(history.frame_epochs, epoch) - 1, 0)
