"""Watching a training: its controls, its losses, and one term's neighbors."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from dewe_core.analysis.profile import why_no_neighbors
from dewe_core.runs import labels
from dewe_core.runs.store import Run
from dewe_core.runs.training_job import TrainingJob
from dewe_core.space.history import loss_curves
from dewe_core.ui.figures import axis, chart, figure
from dewe_core.ui.run_picker import Shown, open_runs
from dewe_core.ui.session import actions, is_owner, studio
from dewe_core.ui.table_view import table
from dewe_core.ui.text import plain, plot_text
from dewe_core.ui.training_form import PACE_HELP, PACES

_LOSSES = {
    "context": "Context loss",
    "definition": "Definition loss",
    "contrastive": "Contrastive loss",
}
_LOSS_HELP = (
    "The mean loss per example; lower is better. **Context**: telling a word's contexts from negative samples "
    "(Eq. 3). **Definition**: how little an entry agrees with its definition (Eq. 5). **Contrastive**: picking an "
    "entry out of a batch by its pseudo-query. Models that share a loss have lines that nearly coincide."
)


def live_runs() -> list[Shown]:
    return open_runs([Run(run_id, space.provenance) for run_id, space in studio.live_spaces().items()])


def controls(job: TrainingJob) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.progress(job.share or 0.0, plain("A side job, for the Counts page: " * job.side + _status(job)))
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
    left = f"{minutes} min {seconds} s left" if minutes else f"{seconds} s left"
    facts = [f"Epoch {now.epochs_done:.2f} of {job.settings.epochs}", f"{now.share:.0%}"]
    if now.words_per_second:
        facts.append(f"{now.words_per_second / 1e6:.1f} million words a second")
    if job.paused or job.seconds_left is not None:
        facts.append("paused" if job.paused else left)
    return " · ".join(facts)


def failure(job: TrainingJob | None, shown: Sequence[Shown]) -> str:
    """A training's error belongs with its runs. If it left none, it is for the owner, who started it."""
    if job is None or job.side or not job.error:
        return ""
    concerned = any(run.id in job.snapshot.spaces for run in shown) if job.snapshot else is_owner()
    return job.error if concerned else ""


def finished_summary(shown: Sequence[Shown], earlier: bool) -> None:
    """A line for the runs that share their figures. `earlier` says that a later training left no run."""
    groups: dict[str, list[Shown]] = {}
    for run in shown:
        made = run.space.provenance
        state = "Not saved" if run.id in studio.live_spaces() else "An earlier training" if earlier else "Saved"
        facts = [f"{state}: {made.corpus}", f"{len(run.space):,} terms in {run.space.vectors.shape[1]} dimensions"]
        if epochs := made.settings.get("epochs"):
            facts.append(labels.stopped_at(made) or f"{epochs} epochs")
        groups.setdefault(" · ".join(facts), []).append(run)
    for line, group in groups.items():
        made = group[0].space.provenance
        times = [run.label + f" {run.space.provenance.seconds:.1f} s" * bool(made.seconds) for run in group]
        share = made.epochs_done / made.settings["epochs"] if labels.stopped_at(made) else 1.0
        st.progress(share, plain(f"{line} · {', '.join(times)}"))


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
    lists = {run.label: run.space.neighbors(name, k)["term"] for run in shown if run.space.has_vector(name)}
    if lists:
        widths = {label: st.column_config.TextColumn(width=480 // len(lists)) for label in lists}
        table(pd.DataFrame(lists), "neighbors", terms=lists, columns=widths)
    for run in shown:
        if run.label not in lists:
            st.caption(plain(f"{run.label}: {why_no_neighbors(run.space, name)}"))
