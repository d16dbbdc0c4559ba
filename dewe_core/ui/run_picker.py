"""The page's header, where a visitor chooses which runs stand side by side. The choice lives in the URL."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dewe_core.arrays import Floats
from dewe_core.runs import labels, side_runs, store
from dewe_core.space.space import Space
from dewe_core.ui import job_view, url
from dewe_core.ui.session import is_owner, studio
from dewe_core.ui.text import plain, showing_errors, swatch

MOST_SHOWN = 4
_OF_ONE_CORPUS = ("term", "description", "meant", "find", "picked", "category", "row")
"""What a URL says of one corpus, and means little in another."""


@dataclass(frozen=True)
class Shown:
    id: str
    label: str
    color: str
    space: Space

    def vector(self, name: str) -> Floats:
        """Raises `DeweError` for a term that the run has learned nothing about."""
        return self.space.vectors[self.space.require_trained(name)]

    def heading(self) -> None:
        st.html(f'<div style="font-weight:600;font-size:1.1rem">{swatch(self.color, self.label)}</div>')


def header(title: str, about: str, *, wait: bool = True) -> list[Shown]:
    """Every page starts with this.

    If `wait` is true and there is no run to show, it stops the page until there is one.
    """
    _follow_a_new_training()
    runs = studio.runs()
    chosen = _chosen(runs)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(title, anchor=False, width="content")
        st.caption(about + (_unfinished(chosen) if wait else ""), width="stretch")
        if chosen:
            _picker(runs, chosen)
    shown = open_runs(chosen, steady=not is_owner())
    if wait and not shown:
        _wait_for_a_run()
    return shown


def open_runs(runs: Sequence[store.Run], *, steady: bool = False) -> list[Shown]:
    shown = []
    names = labels.labels(runs, [run.id for run in runs if studio.is_learning(run.id)])
    for run, label, color in zip(runs, names, labels.colors(runs), strict=True):
        with showing_errors():
            shown.append(Shown(run.id, label, color, (studio.steady_space if steady else studio.space)(run.id)))
    return shown


def columns(shown: Sequence[Shown]) -> Iterator[tuple[Shown, DeltaGenerator]]:
    """A column for each run, under its heading."""
    for run, column in zip(shown, st.columns(len(shown)), strict=True):
        with column:
            run.heading()
        yield run, column


def for_lookups(shown: Sequence[Shown]) -> list[Shown]:
    """The runs with the same weighting and candidates, for answering a description side by side."""
    spaces = studio.for_lookups([run.space for run in shown], studio.is_learning(*(run.id for run in shown)))
    return [replace(run, space=space) for run, space in zip(shown, spaces, strict=True)]


def require_finished(shown: Sequence[Shown]) -> None:
    """Stop the page while these runs train, since its results would be out of date before they were shown."""
    if studio.is_learning(*(run.id for run in shown)):
        st.info("These runs are still training. Wait for them to finish, or choose others under Runs.")
        job_view.watch(studio.training)
        st.stop()


def show(run_ids: Sequence[str]) -> None:
    """Put these runs side by side. Call it from a callback, or before the header."""
    before, after = url.get_all("run"), list(run_ids)[:MOST_SHOWN]
    if before[:1] == after[:1]:
        url.change(run=after)
        return
    corpora = [run.provenance.identity for run in studio.runs() if run.id in before[:1] + after[:1]]
    same = all(corpus.matches(corpora[0]) for corpus in corpora)
    url.change(run=after, lasso=None, **dict.fromkeys(() if same else _OF_ONE_CORPUS))


def _unfinished(runs: Sequence[store.Run]) -> str:
    if live := next((run.provenance for run in runs if studio.is_learning(run.id)), None):
        state = "Paused" if studio.is_paused else "Still training"
        return f" **{state}:** epoch {live.epochs_done:.1f} of {live.settings['epochs']}, so answers will change."
    return f" **Unfinished:** {plain(said)}." if (said := labels.unfinished(runs)) else ""


def _follow_a_new_training() -> None:
    """Move each visitor to a new training once. They may then choose other runs again."""
    newest = studio.newest_training()
    if st.session_state.setdefault("followed", newest) != newest and newest:
        show(newest)
        st.session_state["followed"] = newest


def _chosen(runs: list[store.Run]) -> list[store.Run]:
    """The runs in the URL. If it names none, the default ones are written there, so that a link keeps its meaning."""
    by_id, asked = {run.id: run for run in runs}, dict.fromkeys(url.get_all("run"))
    if not asked.keys() <= by_id.keys():
        st.toast("This link names a run that is not here.")
    chosen = ([by_id[run_id] for run_id in asked if run_id in by_id] or studio.default_runs(runs))[:MOST_SHOWN]
    url.change(run=[run.id for run in chosen])
    return chosen


def _picker(runs: list[store.Run], chosen: list[store.Run]) -> None:
    corpora = ", ".join(dict.fromkeys(run.provenance.corpus for run in chosen))
    menu = url.popover(f"Runs: {plain(corpora[:40])}", "runs", icon=":material/stacks:")
    if not menu.open:
        return
    state, by_id, trainings = st.session_state, {run.id: run for run in runs}, side_runs.trainings(runs)
    with menu:
        state["training_picked"] = next((key for key, group in trainings.items() if group[:MOST_SHOWN] == chosen), None)
        st.selectbox(
            "One training's models",
            trainings,
            index=None,
            format_func=lambda key: labels.describe_training(trainings[key], studio.is_learning(key)),
            key="training_picked",
            on_change=lambda: show([run.id for run in trainings.get(state["training_picked"], chosen)]),
            width=480,
        )
        state["runs_picked"] = [run.id for run in chosen]
        st.multiselect(
            f"Or any runs, up to {MOST_SHOWN}",
            by_id,
            format_func=lambda run_id: labels.describe(by_id[run_id], studio.is_learning(run_id)),
            max_selections=MOST_SHOWN,
            key="runs_picked",
            on_change=lambda: show(state["runs_picked"]),
            width=480,
        )
        if is_owner():
            for error in store.listing()[1].values():
                st.warning(plain(error), width=480)


def _wait_for_a_run() -> None:
    job = studio.training
    if job and job.running:
        job_view.watch(job, until=lambda: job.snapshot is not None)
    else:
        st.info("There is no run to show yet. It appears here as soon as one starts on the Train page.")
        job_view.rerun_when(lambda: studio.is_training, every=2)
    st.stop()
