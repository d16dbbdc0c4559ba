"""Watching a training: its controls, its losses, and one term's neighbors."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from dewe_core.runs.store import Run
from dewe_core.runs.training_job import TrainingJob
from dewe_core.space.history import loss_curves
from dewe_core.ui.figures import axis, chart, figure
from dewe_core.ui.runs import Shown, open_runs
from dewe_core.ui.session import actions, is_owner, studio
from dewe_core.ui.tables import table
from dewe_core.ui.text import plain, plot_text
from dewe_core.ui.training_form import PACE_HELP, PACES

_LOSSES = {
    "context": "Context loss",
    "definition": "Definition loss",
    "contrastive": "Contrastive loss",
}
_LOSS_HELP = (
    "The mean loss per example; lower is better. **Context**: telling a word's true neighbors from random words "
    "(Eq. 3). **Definition**: how little an entry agrees with its definition (Eq. 5). **Contrastive**: picking an "
    "entry out of hundreds from ten words about it. Models that share a loss have lines that nearly coincide."
)


def live_runs() -> list[Shown]:
    return open_runs([Run(run_id, space.provenance) for run_id, space in studio.live_spaces().items()])


def controls(job: TrainingJob) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.progress(job.share or 0.0, plain(_status(job)))
        if not is_owner():
            return
        if job.paused:
            st.button("Resume", icon=":material/play_arrow:", type="primary", on_click=lambda: actions().resume())
        else:
            st.button("Pause", icon=":material/pause:", on_click=lambda: actions().pause())
        st.button(
            "Step", icon=":material/skip_next:", on_click=lambda: actions().step(), help="Train a little, then pause."
        )
        st.button("Stop", icon=":material/stop:", on_click=lambda: actions().stop(), help="End here, and keep the run.")
        st.selectbox(
            "Pace",
            PACES,
            list(PACES).index(job.pace) if job.pace in PACES else None,
            lambda seconds: f"Pace: {PACES[seconds].lower()}",
            key=f"pace-{id(job)}",
            on_change=lambda: actions().set_pace(st.session_state[f"pace-{id(job)}"]),
            help=PACE_HELP,
            label_visibility="collapsed",
            width=180,
        )


def _status(job: TrainingJob) -> str:
    now = job.snapshot
    if now is None or job.stage != "Training":
        return f"{job.stage} …"
    minutes, seconds = divmod(round(job.seconds_left or 0), 60)
    left = "paused" if job.paused else f"{minutes} min {seconds} s left" if minutes else f"{seconds} s left"
    speed = f"{now.words_per_second / 1e6:.1f} million words a second"
    return f"Epoch {now.epochs_done:.2f} of {job.settings.epochs} · {now.share:.0%} · {speed} · {left}"


def finished_summary(shown: Sequence[Shown]) -> str:
    space = shown[0].space
    made, facts = space.provenance, [f"{len(space):,} terms in {space.vectors.shape[1]} dimensions"]
    if epochs := made.settings.get("epochs"):
        ended = (
            f"{epochs} epochs" if made.epochs_done == epochs else f"stopped at epoch {made.epochs_done:.2f} of {epochs}"
        )
        facts += [ended, ", ".join(f"{run.label} {run.space.provenance.seconds:.1f} s" for run in shown)]
    return " · ".join([f"Saved: {made.corpus}", *facts])


def empty_chart() -> None:
    """While the models get ready, this has the browser load the plotting library."""
    chart(
        figure([], 270, xaxis=axis("epoch", range=[0, 10]), yaxis=axis("loss", range=[0, 5])), "no-loss", "No loss yet"
    )


def loss_charts(shown: Sequence[Shown], height: int) -> None:
    job = studio.training
    newer = job.snapshot.histories if job and job.snapshot else {}
    curves = [loss_curves(newer.get(run.id, run.space.history)) for run in shown]
    terms = list(dict.fromkeys(term for of_run in curves for term in of_run))
    if not terms:
        st.info("These runs have no loss to show: they were counted or imported, not trained step by step.")
        return
    epochs = max(run.space.provenance.settings.get("epochs", 0) for run in shown)
    for term, column in zip(terms, st.columns(len(terms), gap="xsmall"), strict=True):
        having = [(run, of_run[term]) for run, of_run in zip(shown, curves, strict=True) if term in of_run]
        traces = [
            {
                "type": "scatter",
                "mode": "lines" if len(x) > 1 else "markers",
                "x": x,
                "y": y,
                "name": plot_text(run.label),
            }
            # Each line is thinner than the last, so that lines that coincide all stay visible.
            | {"line": {"color": run.color, "width": 2 * (len(having) - place)}, "marker": {"color": run.color}}
            for place, (run, (x, y)) in enumerate(having)
        ]
        title = _LOSSES.get(term, f"{term.capitalize()} loss")
        with column:
            st.markdown(f"**{plain(title)}**", help=_LOSS_HELP if term in _LOSSES else None)
            plot = figure(traces, height, xaxis=axis("epoch", range=[0, epochs]), yaxis=axis(), showlegend=False)
            chart(plot, f"loss-{term}", f"{title} by epoch")


def neighbor_columns(shown: Sequence[Shown], name: str, k: int = 6) -> None:
    """One compact table, with a column for each model."""
    lists = {run.label: run.space.neighbors(name, k)["term"] for run in shown if name in run.space}
    widths = {label: st.column_config.TextColumn(width=480 // len(lists)) for label in lists}
    table(pd.DataFrame(lists), "neighbors", terms=lists, columns=widths)
