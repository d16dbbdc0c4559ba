"""One run's gain over another, against the frequency of the target."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from dewe_core.evaluation.contrast import Contrast
from dewe_core.plot.figures import ACCENT, CATEGORY_COLORS, MUTED, axis, figure, plot_text

_TICKS = [0, 1, 3, 10, 30, 100, 300, 1000, 10_000, 100_000]


def gain_figure(contrast: Contrast) -> go.Figure:
    """A point's `customdata` is its place among the rows that have a gain. There must be some."""
    rows, bands = contrast.table.dropna(subset="gain"), contrast.gain_by_frequency()
    # One is added so that a term that is never mentioned has a place on the log scale.
    middles = bands["median mentions"].to_numpy() + 1
    traces: list[dict[str, Any]] = [
        {"type": "scatter", "name": "one description", "mode": "markers"}
        | {"marker": {"color": CATEGORY_COLORS[0], "opacity": 0.55, "size": 8}}
        | {"x": rows["mentions"].to_numpy() + 1, "y": rows["gain"].to_numpy(), "customdata": list(range(len(rows)))}
        | {"hoverinfo": "text", "hovertext": [_ranks(*row) for row in rows[["term", "rank A", "rank B"]].to_numpy()]},
        {"type": "scatter", "name": "mean, with its 95% interval", "hoverinfo": "skip"}
        | {"line": {"color": ACCENT, "width": 3}, "marker": {"size": 10}, "x": middles, "y": bands["gain"].to_numpy()}
        | {"error_y": {"array": (bands["high"].astype(float) - bands["gain"]).to_numpy()}},
    ]
    if "by seed alone" in bands:
        noise = bands["by seed alone"].to_numpy()
        band = {"type": "scatter", "name": "how far a new seed alone moves that mean", "legendrank": 2000}
        band |= {"mode": "lines", "fill": "toself", "fillcolor": "rgba(138,143,152,.35)", "hoverinfo": "skip"}
        outline = {"x": [*middles, *middles[::-1]], "y": [*noise, *-noise[::-1]], "line": {"color": MUTED, "width": 1}}
        traces.insert(0, band | outline)
    labels = [f"{tick:,}" for tick in _TICKS]
    mentions = axis("mentions of the target", type="log", tickvals=np.add(_TICKS, 1), ticktext=labels)
    return figure(traces, 370, xaxis=mentions, yaxis=axis("gain", zeroline=True, zerolinecolor=MUTED))


def _ranks(term: str, before: int, after: int) -> str:
    return f"{plot_text(term)}<br>rank {before:,} → {after:,}"
