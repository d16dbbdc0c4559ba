"""What all the figures share. Users' text goes through `plot_text` first."""

import html
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

FONT_SIZE = 14
MUTED = "#8A8F98"
ACCENT = "#D55E00"
CATEGORY_COLORS = ["#4477AA", "#EE6677", "#228833", "#CCBB44", "#66CCEE", "#AA3377", "#EE7733", "#44AA99"]
"""Paul Tol's colors, which color-blind readers can tell apart."""


def figure(traces: Sequence[dict[str, Any]], height: int, **layout: Any) -> go.Figure:
    """Traces and layout are plain dicts in plotly's nested form: checking them would take longer than a click may."""
    shared = {
        "height": height,
        "margin": {"l": 8, "r": 12, "t": 8, "b": 8, "pad": 2},
        "font": {"size": FONT_SIZE},
        "hoverlabel": {"font": {"size": FONT_SIZE}},
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "font": {"size": FONT_SIZE}},
    }
    return go.Figure({"data": list(traces), "layout": shared | layout}, _validate=False)


def for_print(plot: go.Figure) -> go.Figure:
    """Outside the app, a figure is checked as any other is, and has a white ground."""
    layout = plot.layout.to_plotly_json() | {"template": "plotly_white"}
    return go.Figure([trace.to_plotly_json() for trace in plot.data], layout)


def axis(title: str = "", **more: Any) -> dict[str, Any]:
    size = {"size": FONT_SIZE}
    return {"title": {"text": title, "font": size, "standoff": 8}, "tickfont": size, "automargin": True} | more


def plot_text(text: str, length: int = 60) -> str:
    """Escape text for plotly, which reads HTML tags in labels, and TeX between dollar signs."""
    short = text if len(text) <= length else text[: length - 1] + "…"
    return html.escape(short, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")
