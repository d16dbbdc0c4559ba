"""UMAP, in a process of its own: it compiles for most of a minute, and two fits at once can abort a process.

Reads pickled requests from its parent on standard input, and ends when that closes.
"""

import os
import pickle
import signal
import sys
import warnings

import numpy as np

from dewe_core.arrays import Floats, unit
from dewe_core.space.all_neighbors import all_neighbors

_NEIGHBORS = 15


def fit(vectors: Floats, start: Floats, epochs: int) -> Floats:
    """A layout with as many columns as `start`, from which it sets out."""
    from umap import UMAP

    neighbors = min(_NEIGHBORS, len(vectors) - 1)
    layout = UMAP(
        n_neighbors=neighbors,
        n_components=start.shape[1],
        n_epochs=epochs,
        init=start,
        min_dist=0.25,
        precomputed_knn=_nearest(unit(vectors), neighbors),
        compatibility_layout=True,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore"):
        return layout.fit_transform(vectors)


def _nearest(units: Floats, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Exact neighbors, which is quicker than compiling UMAP's approximate search. Each point is its own first."""
    places = np.column_stack([np.arange(len(units), dtype=np.int32), all_neighbors(units, k - 1)])
    distances = np.column_stack([1 - np.einsum("ij,ij->i", units, units[others]) for others in places.T]).clip(0)
    distances[:, 0] = 0
    order = distances.argsort(axis=1, kind="stable")
    return np.take_along_axis(places, order, 1), np.take_along_axis(distances, order, 1)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)  # Training and clicks come first.
    requests, replies, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    try:
        while True:
            pickle.dump(fit(*pickle.load(requests)), replies)
            replies.flush()
    except EOFError, BrokenPipeError:
        os._exit(0)


if __name__ == "__main__":
    serve()
