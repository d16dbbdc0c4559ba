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

_NEIGHBORS = 15
_CHUNK = 1024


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
    """Exact neighbors by matrix products, which is quicker than compiling UMAP's approximate search."""
    places, distances = np.empty((len(units), k), np.int32), np.empty((len(units), k), np.float32)
    for first in range(0, len(units), _CHUNK):
        apart = 1 - units[first : first + _CHUNK] @ units.T
        np.fill_diagonal(apart[:, first:], -1)  # UMAP wants each point first among its own neighbors.
        near = np.argpartition(apart, k - 1)[:, :k]
        near = np.take_along_axis(near, np.take_along_axis(apart, near, 1).argsort(), 1)
        places[first : first + _CHUNK] = near
        distances[first : first + _CHUNK] = np.take_along_axis(apart, near, 1).clip(0)
    return places, distances


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)  # Training and clicks come first.
    requests, replies, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    try:
        while True:
            pickle.dump(fit(*pickle.load(requests)), replies)
            replies.flush()
    except (EOFError, BrokenPipeError):
        os._exit(0)


if __name__ == "__main__":
    serve()
