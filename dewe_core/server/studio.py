"""All that one server holds for its visitors: runs, jobs and layouts, each made once and shared."""

import threading
import time
from collections.abc import Hashable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from dewe_core.classroom.game import Game
from dewe_core.corpus.corpus import Corpus
from dewe_core.progress import Progress
from dewe_core.runs import corpora, own_corpora, side_runs, store
from dewe_core.runs.dictionaries import Preparation
from dewe_core.runs.jobs import Job, Jobs
from dewe_core.server.course_jobs import CourseJobs
from dewe_core.server.map_jobs import MapJobs
from dewe_core.server.workbench_jobs import WorkbenchJobs
from dewe_core.space.like_for_like import for_lookups
from dewe_core.space.saving import MANIFEST, open_saved
from dewe_core.space.space import Space

if TYPE_CHECKING:
    from dewe_core.runs.training_job import TrainingJob

_OPEN_RUNS = 8
_OPEN_CORPORA = 3
_COMPARED_SETS = 3
_KEPT_JOBS = 64
_STEADY_SECONDS = 4


class Studio:
    """Pages read from here. They start, change and delete only through `Actions`."""

    def __init__(self) -> None:
        self.training: TrainingJob | None = None
        self.owner_has_visited = False
        self.preparation: Preparation | None = None
        self.maps = MapJobs()
        self.game = Game(self.space)
        self.course, self.workbench = CourseJobs(), WorkbenchJobs()
        self.lock = threading.RLock()
        self.jobs = Jobs(_KEPT_JOBS)
        self._corpora = Jobs(_OPEN_CORPORA)
        self._settings = Jobs(_KEPT_JOBS)
        self._for_lookups = lru_cache(_COMPARED_SETS)(lambda *spaces: for_lookups(spaces))
        self._steady: tuple[float, dict[str, Space]] = 0, {}
        self._opening = threading.Lock()
        self._open = lru_cache(_OPEN_RUNS)(lambda folder, saved_at: open_saved(folder))

    @property
    def is_training(self) -> bool:
        return self.training is not None and self.training.running

    @property
    def is_paused(self) -> bool:
        return self.training is not None and self.training.running and self.training.paused

    def live_spaces(self) -> dict[str, Space]:
        """By run id: the models that are training now, or that could not be saved."""
        job = self.training
        if job is None or job.snapshot is None or not (job.running or job.error):
            return {}
        return {key: space for key, space in job.snapshot.spaces.items() if job.running or key not in job.saved}

    def newest_training(self) -> list[str]:
        """The ids of the runs that this server trains or trained last, unless that was a side job."""
        job = self.training
        snapshot = job.snapshot if job and not job.side else None
        return list(snapshot.spaces) if snapshot else []

    def default_runs(self, runs: list[store.Run]) -> list[store.Run]:
        aside = self.live_spaces() if self.training and self.training.side else {}
        return side_runs.default_runs([run for run in runs if run.id not in aside])

    def is_learning(self, *run_ids: str) -> bool:
        """Whether any of these runs is still in training."""
        return self.is_training and not self.live_spaces().keys().isdisjoint(run_ids)

    def runs(self) -> list[store.Run]:
        """Newest first, with those in training at the front."""
        live = self.live_spaces()
        saved = [run for run in store.listing()[0] if run.id not in live]
        return [store.Run(run_id, space.provenance) for run_id, space in live.items()] + saved

    def space(self, run_id: str) -> Space:
        if (live := self.live_spaces().get(run_id)) is not None:
            return live
        folder = store.folder_of(run_id)
        manifest = folder / MANIFEST
        with self._opening:  # Thirty students who arrive at once must not open thirty copies.
            return self._open(folder, manifest.exists() and manifest.stat().st_mtime_ns)

    def corpus(self, space: Space) -> Job[Corpus]:
        """A run's corpus. It is a job, since a corpus that has left the cache is tokenized again."""
        run = space.provenance
        return self._corpora.once((run.corpus, run.started, _version(run.origin)), partial(corpora.reopen_for, space))

    def suited_settings(self, corpus: corpora.CorpusChoice) -> Job[dict[str, Any]]:
        """The settings that suit a corpus. This is a job, since a user's file must be read to know its size."""

        def work(progress: Progress) -> dict[str, Any]:
            progress("Reading the corpus, to suit the settings to its size", None)
            return corpus.settings

        return self._settings.once((*corpus.origin.items(), _version(corpus.origin)), work)

    def for_lookups(self, spaces: Sequence[Space], learning: bool) -> list[Space]:
        """A cached `like_for_like.for_lookups`. Spaces in training are not cached, since they soon go out of date."""
        return for_lookups(spaces) if learning else self._for_lookups(*spaces)

    def steady_space(self, run_id: str) -> Space:
        """A run's space. One in training may be a few seconds old, so that a whole class shares its indexes."""
        live, (expires, held) = self.live_spaces(), self._steady
        if held.keys() != live.keys() or time.monotonic() > expires:
            _, held = self._steady = time.monotonic() + _STEADY_SECONDS, live
        return held[run_id] if run_id in held else self.space(run_id)

    def close(self) -> None:
        """A training that is under way is saved as far as it got."""
        self.maps.layouts.close()
        if self.training:
            self.training.stop()
            self.training.wait(30)


def _version(origin: dict[str, str]) -> Hashable:
    return tuple(own_corpora.version_of(origin.get(part, "")) for part in ("source", "glossary"))
