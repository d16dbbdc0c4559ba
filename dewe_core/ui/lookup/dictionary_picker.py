"""Switching the dictionary on the lookup page, and preparing one that is not here yet."""

from collections.abc import Sequence

import streamlit as st

from dewe_core.runs import dictionaries
from dewe_core.runs.dictionaries import EVERYDAY, Preparation
from dewe_core.ui import job_view, run_picker, url
from dewe_core.ui.lookup_view import best_run
from dewe_core.ui.navigation import link_named_runs
from dewe_core.ui.run_picker import Shown
from dewe_core.ui.session import actions, is_owner, studio
from dewe_core.ui.text import showing_errors

_AWAITED = "preparing"
"""In the URL: the dictionary that was chosen, until it is ready."""


def arrive() -> None:
    """Call this before the header. It moves to a dictionary that has become ready, or to the last one used."""
    runs, state = studio.runs(), st.session_state
    if (name := url.get(_AWAITED)) and not _is_running(name):
        if run := dictionaries.ready(name, runs):
            _show([run.id])
    elif is_owner() and "looked_up_in" not in state and not link_named_runs():
        default = studio.default_runs(runs)
        if url.get_all("run") in ([], [run.id for run in default]) and (last := dictionaries.last_used(runs, default)):
            run_picker.show(last)


def menu(shown: Sequence[Shown], answering: Shown) -> None:
    choices, state = dictionaries.by_corpus(studio.runs()), st.session_state
    if not is_owner():
        choices = {name: ids for name, ids in choices.items() if ids}
    elif state.get("looked_up_in") != (ids := [run.id for run in shown]):
        state["looked_up_in"] = ids
        actions().remember_dictionary(ids)
    current = url.get(_AWAITED) if url.get(_AWAITED) in choices else answering.space.provenance.corpus
    state["dictionary"] = current
    st.selectbox(
        "Dictionary",
        {current: None} | choices,
        key="dictionary",
        on_change=lambda: _choose(state["dictionary"], choices.get(state["dictionary"], [])),
        width=190,
    )


def offer_everyday_english() -> None:
    if is_owner() and not url.get(_AWAITED) and not dictionaries.by_corpus(studio.runs())[EVERYDAY]:
        st.button(
            "Get everyday English",
            icon=":material/download:",
            type="tertiary",
            help="This downloads 45 MB and trains once, in about two minutes. You can look up words meanwhile.",
            on_click=_choose,
            args=(EVERYDAY, []),
        )


def answering(shown: Sequence[Shown]) -> Shown:
    """The run that gives the best answer, which is a draft while a dictionary is being prepared."""
    job = _preparation(url.get(_AWAITED))
    if job and job.draft:
        return Shown("draft", "DEWE+", shown[0].color, job.draft)
    return best_run(shown)


def progress(answering: Shown) -> None:
    if job := _preparation(url.get(_AWAITED)):
        draft = job.draft
        job_view.watch(job, until=lambda: job.draft is not draft)
        if job.running:
            st.caption(f"Until {job.name} is ready, these answers come from {answering.space.provenance.corpus}.")


def _choose(name: str, run_ids: list[str]) -> None:
    if run_ids:
        _show(run_ids)
        return
    with showing_errors():
        actions().prepare_dictionary(name)
        url.change(**{_AWAITED: name})


def _show(run_ids: list[str]) -> None:
    """A writer who tries another dictionary is still looking for the same word."""
    description = url.get("description")
    run_picker.show(run_ids)
    url.change(description=description, **{_AWAITED: None})


def _preparation(name: str) -> Preparation | None:
    return studio.preparation if studio.preparation and studio.preparation.name == name else None


def _is_running(name: str) -> bool:
    return (job := _preparation(name)) is not None and job.running
