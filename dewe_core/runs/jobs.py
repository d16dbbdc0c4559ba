"""Work in a background thread. A job belongs to the server, so it outlives the page that started it."""

import logging
import os
import sys
import threading
from collections.abc import Callable, Hashable
from typing import Any

from dewe_core.errors import DeweError
from dewe_core.progress import Progress

_log = logging.getLogger(__name__)


class Stopped(Exception):
    """Raised inside a job, at its next report after `stop`."""


class Job[Result]:
    """Pages read `stage`, `share`, `result` and `error` at any time. The work must never call streamlit."""

    def __init__(self, work: Callable[[Progress], Result], about: Hashable = None) -> None:
        self.about = about
        """The job's subject, for a key that serves many subjects. An error is shown only with its subject."""
        self.stage = "Starting"
        self.share: float | None = None
        self.result: Result | None = None
        self.error: str | None = None
        self.stopping = False
        self._thread = threading.Thread(target=self._run, args=(work,), name="dewe-job", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def status(self) -> str:
        return f"{self.stage} …"

    def stop(self) -> None:
        self.stopping = True

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the job ended in time."""
        self._thread.join(seconds)
        return not self.running

    def _report(self, stage: str, share: float | None) -> None:
        if self.stopping:
            raise Stopped
        self.stage, self.share = stage, share

    def _run(self, work: Callable[[Progress], Result]) -> None:
        _give_way_to_pages()
        try:
            self.result = work(self._report)
        except Stopped:
            self.stage = "Stopped"
        except DeweError as error:
            self.error = str(error)
        except Exception as error:
            _log.exception("A background job failed")
            self.error = f"Something went wrong inside DEWE ({type(error).__name__}). The terminal has the details."


def _give_way_to_pages() -> None:
    """Lower this thread's priority, which only Linux allows for a single thread.

    The threads that it starts inherit it.
    """
    if sys.platform == "linux":
        os.nice(5)


class Jobs:
    """Jobs by key, which every visitor shares. Only the last few that were asked for are kept."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._jobs: dict[Hashable, Job[Any]] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Job[Any] | None:
        return self._jobs.get(key)

    def is_running(self, key: Hashable) -> bool:
        return (job := self.get(key)) is not None and job.running

    def start[Result](self, key: Hashable, work: Callable[[Progress], Result], about: Hashable = None) -> Job[Result]:
        """Start a job anew, unless it is running. It is kept at least until it ends."""
        with self._lock:
            job = self._jobs.pop(key, None)
            self._jobs[key] = job = job if job and job.running else Job(work, about)
            for old in [old for old, each in self._jobs.items() if not each.running][: -self._size]:
                del self._jobs[old]
        return job

    def once[Result](self, key: Hashable, work: Callable[[Progress], Result]) -> Job[Result]:
        """Start a job, unless its result is cached. A job that drops out of the cache is stopped."""
        with self._lock:
            job = self._jobs.pop(key, None)
            if job and job.error:  # An error is reported once more, and then the work is tried again.
                return job
            self._jobs[key] = job = job or Job(work)
            for old in list(self._jobs)[: -self._size]:
                self._jobs.pop(old).stop()
        return job
