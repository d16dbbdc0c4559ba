"""A sweep's table on the Evaluate page."""

from pathlib import Path

import streamlit as st

from dewe_core.models.registry import MODELS
from dewe_core.runs.sweep import table as sweeps
from dewe_core.ui import url
from dewe_core.ui.evaluation_view import narrowed
from dewe_core.ui.figures import MUTED, axis, chart, figure, legend
from dewe_core.ui.table_view import table
from dewe_core.ui.text import plot_text

_RUNS = "The runs side by side"


def chosen_sweep() -> Path | None:
    files = {f"Sweep: {name}": file for name, file in sweeps.listing().items()}
    if not files:
        return None
    return files.get(url.menu("Scores of", [_RUNS, *files], "sweep", width=230))


def show_sweep(file: Path, task: str) -> None:
    scores = sweeps.read(file)
    means = sweeps.over_seeds(scores[scores["task"] == task])
    if means.empty:
        st.info("This sweep has no scores for this task. Choose another task.")
        return
    with st.container(horizontal=True):
        for column, label in (("corpus", "Corpus"), ("test", "Test"), ("variant", "Method"), ("metric", "Measure")):
            means = narrowed(means, column, label)
    looks = {
        name: (MODELS[name].label, MODELS[name].color) if name in MODELS else (name, MUTED) for name in means["model"]
    }
    traces = [
        {"type": "bar", "name": plot_text(looks[model][0]), "marker": {"color": looks[model][1]}}
        | {"x": [plot_text(label or "defaults") for label in rows["settings"]], "y": rows["mean"].to_numpy()}
        | {"error_y": {"array": rows["spread"].to_numpy(), "color": MUTED}}
        for model, rows in means.groupby("model", sort=False)
    ]
    layout = {"xaxis": axis(type="category", categoryorder="trace"), "yaxis": axis(plot_text(means["metric"].iloc[0]))}
    chart(figure(traces, 320, showlegend=False, **layout), "sweep-scores", "Each model's mean score at each setting")
    legend(looks.values())
    st.caption("Whiskers are one standard deviation over the seeds. Each cell is also a run, under Runs.")
    table(means[["model", "settings", "mean", "spread", "seeds"]], "sweep-means")
    with st.expander("The whole table"):
        table(scores, "sweep")
