"""The map that follows a training."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from weakref import ref

from dewe_core.arrays import Floats
from dewe_core.projection.layouts import EPOCHS, FOLLOW_UP_EPOCHS, Layouts
from dewe_core.projection.maps import Atlas
from dewe_core.projection.pca import aligned
from dewe_core.space.space import Space

_POINTS = 300


class LiveMap:
    """Each frame starts from the last, so that the points move smoothly. No visitor waits for UMAP."""

    def __init__(self, layouts: Layouts) -> None:
        self._layouts = layouts
        self._lock = threading.Lock()
        self._atlas: Atlas | None = None
        self._drawn: list[ref[Space]] = []
        """The snapshots in `_atlas`. They are large, and a map must not keep them alive."""
        self._fitting: list[ref[Space]] = []
        self._pending: list[Future[Floats]] = []
        self._failed = False

    def follow(self, spaces: Sequence[Space]) -> Atlas:
        """The newest frame. By UMAP it may be a snapshot behind, and it is by PCA until UMAP has compiled."""
        with self._lock:
            self._collect()
            atlas, snapshots = self._atlas, list(map(ref, spaces))
            if atlas is None or (snapshots != self._drawn and (atlas.method != "UMAP" or self._failed)):
                atlas = self._atlas = _after(atlas, Atlas.of(spaces, _POINTS))
                self._drawn = snapshots
            if self._layouts.warm_up().done() and not self._pending and not self.is_final(spaces):
                epochs = FOLLOW_UP_EPOCHS if atlas.method == "UMAP" else EPOCHS
                self._fitting = snapshots
                self._pending = [
                    self._layouts.umap(space.vectors[rows], 2, start, epochs)
                    for space, rows, start in zip(spaces, atlas.rows, atlas.points, strict=True)
                ]
            return atlas

    def is_final(self, spaces: Sequence[Space]) -> bool:
        """Whether `follow` has nothing better to come for these snapshots."""
        by_umap = self._atlas is not None and self._atlas.method == "UMAP"
        return list(map(ref, spaces)) == self._drawn and (by_umap or self._failed)

    def _collect(self) -> None:
        pending = self._pending
        if not (self._atlas and pending and all(layout.done() for layout in pending)):
            return
        self._pending = []
        if any(layout.cancelled() for layout in pending):
            return
        self._failed = any(layout.exception() for layout in pending)
        if not self._failed:
            fitted = replace(self._atlas, points=[layout.result() for layout in pending], method="UMAP")
            self._atlas, self._drawn = _after(self._atlas, fitted), self._fitting


def _after(last: Atlas | None, atlas: Atlas) -> Atlas:
    """The first map is turned to match its last frame, and the others to match the first."""
    if last is None or last.terms != atlas.terms:
        return atlas
    first = aligned(atlas.points[0], last.points[0])
    return replace(atlas, points=[aligned(points, first) for points in atlas.points])
