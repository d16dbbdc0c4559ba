"""The page's header, where a visitor chooses which runs stand side by side. The choice lives in the URL."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dewe_core.corpus.edits import unedited
from dewe_core.models.registry import MODELS
from dewe_core.runs import store
from dewe_core.space.space import Space
from dewe_core.ui import progress
from dewe_core.ui.figures import MUTED
from dewe_core.ui.session import actions, is_owner, studio
from dewe_core.ui.text import faults, plain, swatch
from dewe_core.ui.url import restore_view

MOST_SHOWN = 4


@dataclass(frozen=True)
class Shown:
    id: str
    label: str
    color: str
    space: Space

    def heading(self) -> None:
        st.html(f'<div style="font-weight:600;font-size:1.1rem">{swatch(self.color, self.label)}</div>')


def header(title: str, about: str, *, wait: bool = True) -> list[Shown]:
    """Every page starts with this. With nothing to show yet, it stops the page until there is, if told to `wait`."""
    restore_view(title)
    if is_owner():
        actions().train_on_first_visit()
    runs = studio.runs()
    chosen = _chosen(runs)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(title, anchor=False, width="content")
        st.caption(about + (_still_training(chosen) if wait else ""), width="stretch")
        if chosen:
            _picker(runs, chosen)
    shown = open_runs(chosen, steady=not is_owner())
    if wait and not shown:
        _wait_for_a_run()
    return shown


def open_runs(runs: Sequence[store.Run], *, steady: bool = False) -> list[Shown]:
    shown = []
    for run, label in zip(runs, _labels(runs), strict=True):
        with faults():
            color = MODELS[run.provenance.model].color if run.provenance.model in MODELS else MUTED
            shown.append(Shown(run.id, label, color, (studio.steady_space if steady else studio.space)(run.id)))
    return shown


def columns(shown: Sequence[Shown]) -> Iterator[tuple[Shown, DeltaGenerator]]:
    """A column for each run, under its heading."""
    for run, column in zip(shown, st.columns(len(shown)), strict=True):
        with column:
            run.heading()
        yield run, column


def require_finished(shown: Sequence[Shown]) -> None:
    """Stops the page while they train: what it would work out would be out of date before it was shown."""
    if studio.is_learning(*(run.id for run in shown)):
        st.info("These runs are still training. This opens when they finish, or choose others under Runs.")
        progress.watch(studio.training)
        st.stop()


def describe(run: store.Run) -> str:
    parts = dict.fromkeys([run.model_label, run.provenance.corpus, run.started, run.id.rsplit("-", 1)[-1]])
    return " · ".join(filter(None, parts))


def show(run_ids: Sequence[str]) -> None:
    """Put these runs side by side, from the next rerun on."""
    st.session_state["shown"] = list(run_ids)[:MOST_SHOWN]


def _still_training(runs: Sequence[store.Run]) -> str:
    live = [run.provenance for run in runs if studio.is_learning(run.id)]
    if not live:
        return ""
    return (
        f" **Still training:** epoch {live[0].epochs_done:.1f} of {live[0].settings['epochs']}, so answers will change."
    )


def _chosen(runs: list[store.Run]) -> list[store.Run]:
    state, by_id = st.session_state, {run.id: run for run in runs}
    if "shown" not in state:
        show(st.query_params.get_all("run"))
        if any(run_id not in by_id for run_id in state["shown"]):
            st.toast("This link names a run that is not here.")
    job = studio.training
    newest = list(job.snapshot.spaces) if job and job.snapshot else []
    if state.setdefault("newest", newest) != newest and newest:  # Everyone follows a new training.
        state["newest"] = newest
        show(newest)
    chosen = [by_id[run_id] for run_id in dict.fromkeys(state["shown"]) if run_id in by_id]
    # A "what if" is a side experiment, and not what the next visitor should find first.
    usual = [run for run in runs if unedited(run.provenance.corpus) == run.provenance.corpus]
    chosen = chosen or next(iter(_trainings(usual or runs).values()), [])[:MOST_SHOWN]
    show([run.id for run in chosen])
    if st.query_params.get_all("run") != state["shown"]:
        st.query_params["run"] = state["shown"]

    # A term typed for one corpus means little in another.
    corpus = unedited(chosen[0].provenance.corpus) if chosen else None
    if state.get("shown_corpus") not in (None, corpus):
        for key in ("term", "description", "meant", "find", "category"):
            state.pop(key, None)
    state["shown_corpus"] = corpus
    return chosen


def _trainings(runs: list[store.Run]) -> dict[str, list[store.Run]]:
    """The runs that were trained together, under the id of the first."""
    groups: dict[str, list[store.Run]] = {}
    for run in runs:
        groups.setdefault(run.provenance.started or run.id, []).append(run)
    return {group[0].id: group for group in groups.values()}


def _picker(runs: list[store.Run], chosen: list[store.Run]) -> None:
    state, by_id, trainings = st.session_state, {run.id: run for run in runs}, _trainings(runs)
    corpora = ", ".join(dict.fromkeys(run.provenance.corpus for run in chosen))
    with st.popover(f"Runs: {plain(corpora[:40])}", icon=":material/stacks:", key="runs"):
        state["training_picked"] = next((key for key, group in trainings.items() if group[:MOST_SHOWN] == chosen), None)
        st.selectbox(
            "One training's models",
            trainings,
            index=None,
            format_func=lambda key: _describe_training(trainings[key]),
            key="training_picked",
            on_change=lambda: show([run.id for run in trainings.get(state["training_picked"], chosen)]),
            width=480,
        )
        state["runs_picked"] = [run.id for run in chosen]
        st.multiselect(
            f"Or any runs, up to {MOST_SHOWN}",
            by_id,
            format_func=lambda run_id: describe(by_id[run_id]),
            max_selections=MOST_SHOWN,
            key="runs_picked",
            on_change=lambda: show(state["runs_picked"]),
            width=480,
        )
        if is_owner():
            for fault in store.listing()[1].values():
                st.warning(plain(fault), width=480)


def _describe_training(runs: list[store.Run]) -> str:
    models = ", ".join(run.model_label for run in runs)
    return " · ".join(filter(None, dict.fromkeys([runs[0].provenance.corpus, runs[0].started, models])))


def _labels(runs: Sequence[store.Run]) -> list[str]:
    """The model's name, and as much more as it takes to tell the runs apart."""
    labels = [run.model_label for run in runs]
    for detail in (
        lambda run: run.provenance.corpus,
        lambda run: f"seed {run.provenance.settings.get('seed')}",
        lambda run: run.started,
        lambda run: run.id,
    ):
        alike = Counter(labels)
        details = Counter(zip(labels, map(detail, runs), strict=True))
        labels = [
            f"{label} ({detail(run)})" if details[label, detail(run)] < alike[label] else label
            for label, run in zip(labels, runs, strict=True)
        ]
    return labels


def _wait_for_a_run() -> None:
    job = studio.training
    if job and job.running:
        progress.watch(job, until=lambda: job.snapshot is not None)
    else:
        st.info("There is no run to show yet. It appears here as soon as one starts on the Train page.")
        progress.rerun_when(lambda: studio.is_training, every=2)
    st.stop()
