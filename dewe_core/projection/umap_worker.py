"""UMAP, in a process of its own: it compiles on first use, and two fits at once can abort a process."""

import os
import signal
import threading
import warnings
from functools import cache
from inspect import isfunction
from typing import Any
from unittest.mock import patch

import numpy as np
import psutil

from dewe_core.arrays import Floats, unit

_NEIGHBORS = 15
_TYPED = ("rdist", "tau_rand_int")
"""The functions of a fit whose declared types change its result."""


def fit(vectors: Floats, start: Floats, epochs: int) -> Floats:
    """A layout that is initialized from `start`, and has as many columns."""
    neighbors = min(_NEIGHBORS, len(vectors) - 1)
    layout = _umap_class()(
        n_neighbors=neighbors,
        n_components=start.shape[1],
        n_epochs=epochs,
        learning_rate=min(epochs / 200, 1),  # A short fit follows another, and large steps would make points jitter.
        init=start,
        min_dist=0.25,
        precomputed_knn=_nearest(unit(vectors), neighbors),
        compatibility_layout=True,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore"):
        return layout.fit_transform(vectors)


@cache
def _umap_class() -> Any:
    """Import UMAP so that it compiles only what a fit calls, for one thread, and keeps all of that on disk.

    Left alone, it and pynndescent compile every function that has a signature as they are imported.
    """
    import numba

    njit = numba.njit

    def on_first_call(*arguments: Any, **options: Any) -> Any:
        def decorate(function: Any) -> Any:
            signatures = arguments if function.__name__ in _TYPED else ()
            return njit(*signatures, **options | {"parallel": False, "cache": True})(function)

        return decorate(arguments[0]) if arguments and isfunction(arguments[0]) else decorate

    with patch.object(numba, "njit", on_first_call):
        from umap import UMAP
    return UMAP


def _nearest(units: Floats, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Exact neighbors, which is quicker than compiling UMAP's approximate search.

    Each point is its own first neighbor.
    """
    from dewe_core.space.all_neighbors import all_neighbors  # Imported here to keep numba out of the server's start.

    places = np.column_stack([np.arange(len(units), dtype=np.int32), all_neighbors(units, k - 1)])
    distances = np.column_stack([1 - np.einsum("ij,ij->i", units, units[others]) for others in places.T]).clip(0)
    distances[:, 0] = 0
    order = distances.argsort(axis=1, kind="stable")
    return np.take_along_axis(places, order, 1), np.take_along_axis(distances, order, 1)


def prepare(parent: int) -> None:
    """Runs once in the worker, before its first fit."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server handles Ctrl+C, and then ends the worker.
    if hasattr(os, "nice"):
        os.nice(10)  # Training and pages come first.
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(parent: int) -> None:
    """A loky worker would otherwise outlive a server that was killed."""
    try:
        psutil.Process(parent).wait()
    finally:
        os._exit(0)
