"""The maps that visitors share, each made once."""

import threading
from collections.abc import Sequence
from functools import lru_cache, partial
from weakref import WeakKeyDictionary

from dewe_core.projection.film import Film
from dewe_core.projection.layouts import Layouts
from dewe_core.projection.live import LiveMap
from dewe_core.projection.maps import Atlas
from dewe_core.runs.jobs import Job, Jobs
from dewe_core.space.space import Space

_KEPT = 4


class MapJobs:
    def __init__(self) -> None:
        self.layouts = Layouts()
        self._lock = threading.Lock()
        self._by_pca = lru_cache(_KEPT)(Atlas.of)
        self._by_umap: WeakKeyDictionary[Atlas, Atlas] = WeakKeyDictionary()
        self._live = lru_cache(_KEPT)(lambda *run_ids: LiveMap(self.layouts))
        self._films = Jobs(_KEPT)

    def atlas(self, spaces: Sequence[Space], method: str, count: int, dims: int) -> Atlas:
        """PCA stands in until UMAP is done, so ask again if the method is not the one that was wanted."""
        with self._lock:
            start = self._by_pca(tuple(spaces), count, dims)
        if method != "UMAP":
            return start
        atlas = self._by_umap.get(start) or start.by_umap(spaces, self.layouts)
        return self._by_umap.setdefault(start, atlas) if atlas.method == method else atlas

    def live(self, run_ids: Sequence[str]) -> LiveMap:
        with self._lock:
            return self._live(*run_ids)

    def film(self, atlas: Atlas, spaces: Sequence[Space]) -> Job[Film]:
        return self._films.once(atlas, partial(Film.of, atlas, spaces, self.layouts))
