"""Showing a figure on a page. What a figure is made with comes from `plot/figures.py`."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from dewe_core.plot.figures import ACCENT as ACCENT
from dewe_core.plot.figures import CATEGORY_COLORS as CATEGORY_COLORS
from dewe_core.plot.figures import FONT_SIZE as FONT_SIZE
from dewe_core.plot.figures import MUTED as MUTED
from dewe_core.plot.figures import axis as axis
from dewe_core.plot.figures import figure as figure
from dewe_core.ui.navigation import open_term
from dewe_core.ui.text import swatch

_SPARE_TOOLS = ["select2d", "zoom2d", "autoScale2d", "toImage", "resetCameraLastSave3d", "orbitRotation"]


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
