"""A map at each recorded frame of its training."""

from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Self

import numpy as np

from dewe_core.arrays import Floats, Ints
from dewe_core.errors import DeweError
from dewe_core.progress import Progress, silent
from dewe_core.projection import replay
from dewe_core.projection.layouts import FOLLOW_UP_EPOCHS, Layouts
from dewe_core.projection.maps import Atlas
from dewe_core.projection.pca import aligned, pca, place
from dewe_core.space.space import Space

MOST_BY_UMAP = 1000
"""The terms in a film by UMAP, which takes a fit for each frame of each space."""


@dataclass(frozen=True, eq=False)
class Film:
    """The frames that lead up to an atlas, which is itself the last one."""

    epochs: list[float]
    places: Ints
    """Which of the atlas's terms it has. A history follows only the most prominent."""
    points: list[Floats]
    """For each space, an array of frames, terms and coordinates."""

    @classmethod
    def of(cls, atlas: Atlas, spaces: Sequence[Space], layouts: Layouts, progress: Progress = silent) -> Self:
        """Frames are laid out from the last to the first, each starting from the next, so that points move smoothly."""
        epochs, by_umap = replay.epochs(spaces), atlas.method == "UMAP"
        followed = [space.require_history().places(rows) for space, rows in zip(spaces, atlas.rows, strict=True)]
        places = np.flatnonzero(np.min(followed, axis=0) >= 0)[: MOST_BY_UMAP if by_umap else None]
        frames = [[points[places] for points in atlas.points]]
        for done, epoch in enumerate(reversed(epochs)):
            progress("Laying out the replay", done / len(epochs))
            vectors = [replay.vectors_at(space, epoch, at[places]) for space, at in zip(spaces, followed, strict=True)]
            steps = zip(vectors, frames[-1], strict=True)
            if not by_umap:
                frames.append([aligned(pca(each, later.shape[1]), later) for each, later in steps])
                continue
            pending = [layouts.umap(each, later.shape[1], later, FOLLOW_UP_EPOCHS) for each, later in steps]
            try:
                frames.append([layout.result() for layout in pending])
            except CancelledError as error:
                raise DeweError("Too many maps are being laid out at once. Try the replay again.") from error
        return cls(epochs, places, [np.stack(of_space)[:0:-1] for of_space in zip(*frames, strict=True)])

    def trail(self, atlas: Atlas, spaces: Sequence[Space], which: int, row: int) -> Floats | None:
        """A term's point in each frame, or where it belongs if it is not in the film. None if no history follows it."""
        space, filmed = spaces[which], atlas.rows[which][self.places]
        if len(found := np.flatnonzero(filmed == row)):
            return self.points[which][:, found[0]]
        followed = space.require_history().places(np.append(filmed, row))
        if followed[-1] < 0 or not len(filmed):
            return None
        frames = zip(
            (replay.vectors_at(space, each, followed) for each in self.epochs), self.points[which], strict=True
        )
        return np.concatenate([place(vectors[-1:], vectors[:-1], points) for vectors, points in frames])
