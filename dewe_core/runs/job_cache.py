"""Slow answers that every visitor shares."""

import threading
from collections.abc import Callable, Hashable
from typing import Any

from dewe_core.progress import Progress
from dewe_core.runs.jobs import Job, Result


class JobCache:
    """Does each piece of work once, and keeps the last few that were asked for."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._jobs: dict[Hashable, Job[Any]] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable, work: Callable[[Progress], Result]) -> Job[Result]:
        with self._lock:
            job = self._jobs.pop(key, None)
            if job and job.error:  # A fault is told once more, and then the work is tried again.
                return job
            self._jobs[key] = job = job or Job(work)
            for old in list(self._jobs)[: -self._size]:
                self._jobs.pop(old).stop()
        return job
