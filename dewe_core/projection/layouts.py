"""UMAP layouts: queued for one worker process, and shared by all who ask for the same one."""

import hashlib
import logging
import os
import threading
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import loky
import numpy as np

from dewe_core import paths
from dewe_core.arrays import Floats
from dewe_core.errors import DeweError
from dewe_core.projection import umap_worker
from dewe_core.projection.pca import aligned, pca

FEWEST_POINTS = 10
"""UMAP needs neighbors to work with. Fewer points get PCA."""
EPOCHS = 200
FOLLOW_UP_EPOCHS = 50
"""Enough for a layout that starts from a similar one."""
_KEPT_LAYOUTS = 200
_LONGEST_QUEUE = 12
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "NUMBA_NUM_THREADS": "1"}
_log = logging.getLogger(__name__)


class Layouts:
    def __init__(self) -> None:
        self._queue = ThreadPoolExecutor(1, "dewe-layout")
        self._layouts: OrderedDict[bytes, Future[Floats]] = OrderedDict()
        self._lock = threading.Lock()
        self._worker: loky.ProcessPoolExecutor | None = None
        self._closed = False
        self.warm = False
        """Whether UMAP has compiled, so that a layout takes seconds at most."""

    def umap(self, vectors: Floats, dims: int = 2, start: Floats | None = None, epochs: int = EPOCHS) -> Future[Floats]:
        """The same arguments always give the same layout.

        If `start` is given, the layout is initialized from it and aligned to it.
        """
        vectors = np.ascontiguousarray(vectors, np.float32)
        digest = hashlib.sha1(vectors.data, usedforsecurity=False)
        digest.update(repr((vectors.shape, dims, epochs)).encode() + (b"" if start is None else start.tobytes()))
        with self._lock:
            layout = self._layouts.pop(digest.digest(), None)
            if layout is None or layout.cancelled():
                layout = self._queue.submit(self._fit, vectors, dims, start, epochs)
            self._layouts[digest.digest()] = layout
            # A dragged slider asks for many layouts that nobody waits for any more.
            for stale in [each for each in self._layouts.values() if not each.done()][:-_LONGEST_QUEUE]:
                stale.cancel()
            if len(self._layouts) > _KEPT_LAYOUTS:
                self._layouts.popitem(last=False)
        return layout

    def warm_up(self) -> Future[Floats]:
        return self.umap(np.random.default_rng(0).normal(size=(50, 8)), epochs=20)

    def retry(self) -> None:
        """Forget the layouts that failed."""
        with self._lock:
            for key, layout in list(self._layouts.items()):
                if layout.done() and not layout.cancelled() and layout.exception():
                    del self._layouts[key]

    def close(self) -> None:
        self._closed = True
        self._queue.shutdown(wait=False, cancel_futures=True)
        if worker := self._worker:
            worker.shutdown(kill_workers=True)

    def _fit(self, vectors: Floats, dims: int, start: Floats | None, epochs: int) -> Floats:
        if len(vectors) < FEWEST_POINTS:
            return aligned(pca(vectors, dims), start)
        worker = self._worker = self._worker or _new_worker()
        initial = pca(vectors, dims) if start is None else start
        try:
            points = worker.submit(umap_worker.fit, vectors, initial, epochs).result()
        except Exception as error:
            if not self._closed:
                _log.exception("UMAP failed")
            self.warm, self._worker = False, None
            worker.shutdown(kill_workers=True)
            raise DeweError("UMAP stopped unexpectedly. The terminal has the details.") from error
        self.warm = True
        if not np.isfinite(points).all():
            raise DeweError("UMAP found no layout for these vectors.")
        return aligned(points, start)


def _new_worker() -> loky.ProcessPoolExecutor:
    # The worker compiles UMAP in its own way, so it must not share a cache with other programs that use UMAP.
    cache = Path(os.environ.get("NUMBA_CACHE_DIR") or paths.compiled()) / "umap"
    environment = _ONE_THREAD | {"NUMBA_CACHE_DIR": str(cache)}
    return loky.ProcessPoolExecutor(1, initializer=umap_worker.prepare, initargs=(os.getpid(),), env=environment)
