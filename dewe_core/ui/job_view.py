"""Watching background work. A page polls only while there is something to wait for."""

from collections.abc import Callable, Hashable
from typing import Any

import streamlit as st

from dewe_core.runs.jobs import Job
from dewe_core.ui.session import actions, is_owner, studio
from dewe_core.ui.text import plain

TICK = 0.5


def rerun_when(ready: Callable[[], bool], every: float = TICK) -> None:
    @st.fragment(run_every=every)
    def poll() -> None:
        if ready():
            st.rerun()

    poll()


def watch(job: Job[Any] | None, until: Callable[[], bool] = lambda: False) -> None:
    """Show a job's progress or its error. The page reruns when the job ends."""

    @st.fragment(run_every=TICK)
    def bar(job: Job[Any]) -> None:
        if not job.running or until():
            st.rerun()
        st.progress(job.share or 0.0, plain(job.status))

    if job and job.running:
        bar(job)
    elif job and job.error:
        st.error(plain(job.error))


def watch_with_stop(key: Hashable, about: Hashable = None) -> Any:
    """As `watch`, with a button for the owner. Returns the job's result once it is done, if it was `about` this."""
    job, running = studio.jobs.get(key), studio.jobs.is_running(key)
    if job and not running and about is not None and job.about != about:
        return None
    watch(job)
    if running and is_owner():
        st.button("Stop", icon=":material/stop:", on_click=lambda: actions().stop_job(key))
    return job.result if job and not running else None


def result[Result](job: Job[Result]) -> Result | None:
    """A job's result. Until it has one, its progress or its error is shown, and this is None."""
    job.wait(0.2)
    watch(job)
    return job.result


def download_button(name: str, label: str, help: str | None = None) -> None:
    """Offer a data set from the catalog."""
    job = studio.jobs.get(("download", name))
    if not (job and job.running):
        st.button(
            label,
            icon=":material/download:",
            key=f"download-{name}",
            on_click=lambda: actions().download(name),
            disabled=not is_owner(),
            help=help,
        )
    watch(job)
