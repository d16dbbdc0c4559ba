"""How a space came to be: its losses, and some of its vectors along the way."""

from dataclasses import dataclass

import numpy as np

from dewe_core.arrays import Floats, Ints, renumbering, unit
from dewe_core.corpus.entries import Entries
from dewe_core.corpus.lexicon import Lexicon

FRAMES = 12
FOLLOWED_TERMS = 5000


@dataclass(frozen=True)
class History:
    losses: list[tuple[float, str, float]]
    """The epoch at the end of an interval, a loss component, and its mean per example there."""
    rows: Ints
    """The terms that the frames follow, in the order of `prominent`."""
    frame_epochs: list[float]
    frames: Floats
    """The vectors of `rows` at each of `frame_epochs`, in half precision and at unit length."""

    def places(self, rows: Ints) -> Ints:
        """Where some terms are in a frame, or -1."""
        return renumbering(self.rows, int(max(self.rows.max(), rows.max(initial=0))) + 1)[rows]


def loss_curves(history: History | None) -> dict[str, tuple[list[float], list[float]]]:
    """The epochs and the losses, for each loss component."""
    curves: dict[str, tuple[list[float], list[float]]] = {}
    for epoch, component, loss in history.losses if history else []:
        epochs, losses = curves.setdefault(component, ([], []))
        epochs.append(epoch)
        losses.append(loss)
    return curves


def prominent(lexicon: Lexicon, entries: Entries | None) -> Ints:
    """All the rows, in order of their priority on a map. Entries that are often linked and mentioned come first."""
    prominence = np.zeros(len(lexicon.terms))
    if entries is not None:
        prominence[entries.rows] = np.log1p(lexicon.counts[entries.rows]) * (1 + np.log1p(entries.links_to)) ** 2
    return np.argsort(-prominence, kind="stable")


class Recorder:
    """Gathers a `History` of bounded size."""

    def __init__(self, lexicon: Lexicon, entries: Entries, intervals: int) -> None:
        self.rows = prominent(lexicon, entries)[:FOLLOWED_TERMS]
        # Vectors move most at the start, so frames are closest there.
        self._due = set(np.ceil(np.linspace(0, 1, FRAMES) ** 2 * intervals).astype(int).tolist())
        self._losses: list[tuple[float, str, float]] = []
        self._epochs: list[float] = []
        self._frames: Floats = np.empty((0, 0, 0), np.float16)

    def add_losses(self, epoch: float, losses: dict[str, float]) -> None:
        self._losses += [(epoch, component, loss) for component, loss in losses.items()]

    def frame_is_due(self, intervals_done: int) -> bool:
        return intervals_done in self._due

    def add_frame(self, epoch: float, vectors: Floats) -> None:
        """`vectors` are those of `rows`."""
        if not self._epochs:
            self._frames = np.empty((FRAMES, len(self.rows), vectors.shape[1]), np.float16)
        self._frames[len(self._epochs)] = unit(vectors)
        self._epochs.append(epoch)

    def restore(self, history: History) -> None:
        self._losses, self._epochs = (
            [(epoch, component, loss) for epoch, component, loss in history.losses],
            history.frame_epochs,
        )
        self._frames[: len(history.frames)] = history.frames

    def history(self) -> History:
        return History(list(self._losses), self.rows, list(self._epochs), self._frames[: len(self._epochs)])
