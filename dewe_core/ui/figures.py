"""What all the plots share. Users' text goes through `plot_text` first."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from dewe_core.ui.navigation import open_term
from dewe_core.ui.text import swatch

FONT_SIZE = 14
MUTED = "#8A8F98"
ACCENT = "#D55E00"
CATEGORY_COLORS = ["#4477AA", "#EE6677", "#228833", "#CCBB44", "#66CCEE", "#AA3377", "#EE7733", "#44AA99"]
"""Paul Tol's colors, which color-blind readers can tell apart."""
_SPARE_TOOLS = ["select2d", "zoom2d", "autoScale2d", "toImage", "resetCameraLastSave3d", "orbitRotation"]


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


def axis(title: str = "", **more: Any) -> dict[str, Any]:
    size = {"size": FONT_SIZE}
    return {"title": {"text": title, "font": size, "standoff": 8}, "tickfont": size, "automargin": True} | more


def chart(plot: go.Figure, key: str, alt: str, *, tools: bool = False, **options: Any) -> Any:
    config = {
        "displaylogo": False,
        "displayModeBar": tools,
        "scrollZoom": False,
        "modeBarButtonsToRemove": _SPARE_TOOLS,
    }
    return st.plotly_chart(plot, key=f"chart-{key}", alt=alt, config=config, **options)


def selected_points(key: str) -> list[dict[str, Any]]:
    """For a chart's `on_select`."""
    return list(st.session_state[f"chart-{key}"].selection.points)


def picked(key: str) -> list[int]:
    """The `customdata` of the points that were clicked or lassoed."""
    found = [point["customdata"] for point in selected_points(key) if "customdata" in point]
    return sorted(set(np.ravel(found).tolist()))


def opening_terms(key: str, terms: Sequence[str]) -> dict[str, Any]:
    """Arguments for a chart on which a click opens a term. A point's `customdata` is its place in `terms`."""

    def clicked() -> None:
        if found := [terms[place] for place in picked(key) if terms[place]]:
            open_term(found[0])

    return {"on_select": clicked, "selection_mode": "points"}


def legend(items: Iterable[tuple[str, str]]) -> None:
    """Names and their colors, under one plot or several. Unlike plotly's own, it wraps and takes no room from them."""
    swatches = "".join(swatch(color, name) for name, color in items)
    st.html(f'<div style="display:flex;flex-wrap:wrap;gap:0 1rem">{swatches}</div>')


def ink() -> str:
    """The color of text in this visitor's theme."""
    return st.get_option(f"theme.{st.context.theme.type or 'light'}.textColor") or MUTED


def paper() -> str:
    return st.get_option(f"theme.{st.context.theme.type or 'light'}.backgroundColor") or "white"
