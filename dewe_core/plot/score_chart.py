"""Scores as bars, with their intervals."""

import textwrap
from collections.abc import Mapping

import pandas as pd
import plotly.graph_objects as go

from dewe_core.plot.figures import axis, figure, plot_text


def score_figure(scores: pd.DataFrame, colors: Mapping[str, str], ink: str = "#333333") -> go.Figure:
    """A bar for each run on each test. The scores are of one metric and variant."""
    tests, traces = list(dict.fromkeys(scores["test"])), []
    for label, rows in scores.groupby("run", sort=False):
        values = rows["value"].to_numpy()
        whiskers = {"array": rows["high"].to_numpy() - values, "arrayminus": values - rows["low"].to_numpy()}
        traces.append(
            {"type": "bar", "orientation": "h", "name": plot_text(str(label)), "hovertemplate": "%{x:.3f}"}
            | {"x": values, "y": [tests.index(test) for test in rows["test"]]}
            | {"marker": {"color": colors[str(label)]}, "unselected": {"marker": {"opacity": 1}}}
            | {"error_x": whiskers | {"color": ink, "thickness": 1.5, "width": 3}}
        )
    wrapped = ["<br>".join(map(plot_text, textwrap.wrap(test, 20, max_lines=2, placeholder="…"))) for test in tests]
    names = axis(tickvals=list(range(len(tests))), ticktext=wrapped, range=[len(tests) - 0.5, -0.5], showgrid=False)
    layout = {"xaxis": axis(plot_text(scores["metric"].iloc[0]), showgrid=True), "yaxis": names | {"zeroline": False}}
    height = 100 + max(len(tests) * max(15 * len(traces) + 10, 40), 130)
    return figure(traces, height, showlegend=True, bargap=0.25, dragmode=False, **layout)
