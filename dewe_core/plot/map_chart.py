"""A still map of some terms, for a notebook or a paper."""

from collections.abc import Sequence
from contextlib import closing
from typing import Any

import numpy as np
import plotly.graph_objects as go

from dewe_core.arrays import Floats, Ints
from dewe_core.plot.figures import ACCENT, CATEGORY_COLORS, MUTED, figure, plot_text
from dewe_core.projection.layouts import Layouts
from dewe_core.projection.pca import pca
from dewe_core.space.space import Space

WIDTH, HEIGHT = 760, 520
"""In pixels. They are fixed, so that the labels that were chosen to fit do fit."""
_LETTER, _LINE, _LONGEST_LABEL = 7.5, 18, 24
_MARGIN = 0.12


def map_figure(
    space: Space, chosen: Sequence[int], others: Ints, arrows: Sequence[tuple[int, int]], method: str
) -> go.Figure:
    """The chosen rows all have labels. Of the others, those that come first get one where there is room."""
    rows = [*chosen, *others.tolist()]
    points = _laid_out(space.vectors[rows], method)
    # One scale for both axes, so that distances can be trusted.
    low, high = points.min(axis=0), points.max(axis=0)
    per_pixel = float(np.max((high - low) / [WIDTH, HEIGHT]) or 1 / WIDTH) / (1 - 2 * _MARGIN)
    spans = (low + high)[:, None] / 2 + np.outer([WIDTH, HEIGHT], [-0.5, 0.5]) * per_pixel
    labels = _labels([space.terms[row] for row in rows], points / per_pixel, len(chosen))

    def trace(some: slice, color: str, size: int) -> dict[str, Any]:
        return (
            {"type": "scatter", "mode": "markers+text", "x": points[some, 0].tolist(), "y": points[some, 1].tolist()}
            | {"text": labels[some], "textposition": "top center", "marker": {"color": color, "size": size}}
            | {"hoverinfo": "text", "hovertext": [plot_text(space.terms[row]) for row in rows[some]]}
        )

    traces = []
    if len(others):
        faint = {"textfont": {"color": MUTED}} if chosen else {}
        traces.append(trace(slice(len(chosen), None), MUTED if chosen else CATEGORY_COLORS[0], 5) | faint)
    if chosen:
        traces.append(trace(slice(len(chosen)), ACCENT, 10))
    at = dict(zip(rows, points.tolist(), strict=True))
    look = {"axref": "x", "ayref": "y", "arrowhead": 2, "arrowcolor": MUTED, "standoff": 6, "startstandoff": 6}
    drawn = [dict(zip(("ax", "ay", "x", "y"), at[start] + at[end], strict=True)) | look for start, end in arrows]
    axes = {
        name: {"visible": False, "range": span} for name, span in zip(("xaxis", "yaxis"), spans.tolist(), strict=True)
    }
    return figure(traces, HEIGHT, width=WIDTH, showlegend=False, annotations=drawn, **axes)


def _laid_out(vectors: Floats, method: str) -> Floats:
    if method == "pca":
        return pca(vectors)
    with closing(Layouts()) as layouts:
        return layouts.umap(vectors).result()


def _labels(terms: list[str], pixels: Floats, always: int) -> list[str]:
    widths = np.array([min(len(term), _LONGEST_LABEL) * _LETTER for term in terms])
    kept = list(range(always))
    for place in range(always, len(terms)):
        apart = np.abs(pixels[kept] - pixels[place])
        if ((apart[:, 0] > (widths[kept] + widths[place]) / 2 + _LETTER) | (apart[:, 1] > _LINE)).all():
            kept.append(place)
    labels = [""] * len(terms)
    for place in kept:
        labels[place] = plot_text(terms[place], 60 if place < always else _LONGEST_LABEL)
    return labels
