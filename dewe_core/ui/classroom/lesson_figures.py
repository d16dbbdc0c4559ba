"""The lesson's pictures: lines of text, and vectors in the plane."""

import html
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import streamlit as st

from dewe_core.arrays import Floats
from dewe_core.classroom.lesson import Mention, VectorGroup, names
from dewe_core.ui.figures import ACCENT, MUTED, axis, chart, figure, ink, legend
from dewe_core.ui.text import plot_text

BLUE, GREEN = "#3B82C4", "#009E73"
_COLORS = {"window": BLUE, "center": GREEN, "negative": ACCENT, "entry": GREEN, "word": BLUE, "sum": ACCENT}
_LABEL_SIZE, _NAMED_WORDS = 16, 4


def chips(words: Sequence[str], color: str = "") -> str:
    shade = f"background:{color}40;padding:.1rem .4rem;border-radius:.4rem" if color else "opacity:.7"
    return " ".join(f'<span style="{shade};white-space:nowrap">{html.escape(word)}</span>' for word in words)


def large(content: str) -> None:
    st.html(f'<div style="font-size:1.35rem;line-height:2.2rem">{content}</div>')


def concordance(mentions: Sequence[Mention], hidden: bool) -> None:
    def words(rows: Any, center: int) -> str:
        return html.escape(" ".join(names([row])[0] if row != center or not hidden else "?" for row in rows))

    rows = "".join(
        f'<div style="text-align:right">{words(each.before[-6:], each.center)}</div>'
        f"<div>{chips(['  ?  '] if hidden else names([each.center]), GREEN)}</div>"
        f"<div>{words(each.after[:6], each.center)}</div>"
        for each in mentions
    )
    grid = "display:grid;grid-template-columns:1fr auto 1fr;gap:.7rem .5rem;font-size:clamp(.9rem,1.5vw,1.6rem)"
    st.html(f'<div style="{grid}">{rows}</div>')


def window_line(mention: Mention, reach: int) -> None:
    before, after = names(mention.before), names(mention.after)
    inside = [chips(before[-reach:], BLUE), chips(names([mention.center]), GREEN), chips(after[:reach], BLUE)]
    large(" ".join([chips(before[:-reach]), *inside, chips(after[reach:])]))


def moving(vector_groups: Sequence[VectorGroup]) -> None:
    """Each vector with the trail that it has left, and an arrow for its next step."""
    traces, arrows = [], []
    for each in vector_groups:
        color = _COLORS[each.role]
        for trail in each.path[:-1].swapaxes(0, 1):
            line = {"color": color, "width": 1.5, "dash": "dot"}
            traces.append({"type": "scatter", "mode": "lines", "x": trail[:, 0], "y": trail[:, 1], "line": line})
        arrows += [_arrow(now, then, color) for now, then in zip(each.now, each.path[-1], strict=True)]
    everyone = np.vstack([each.now for each in vector_groups])
    for each in vector_groups:
        # A lone vector is the one to watch. Of a definition's many words, only the heaviest are named.
        labels, lone = each.names[:_NAMED_WORDS] if each.role == "word" else each.names, len(each.names) == 1
        font = {"size": 19, "color": _COLORS[each.role], "weight": 700} if lone else {"size": 15, "color": ink()}
        traces.append(_points(each.now, labels, _COLORS[each.role], everyone) | {"textfont": font})
    _plane(
        traces,
        arrows,
        np.vstack([each.path.reshape(-1, 2) for each in vector_groups]),
        "The vectors and their next step",
    )
    legend((each.role, _COLORS[each.role]) for each in vector_groups)


def head_to_tail(totals: Floats, words: Sequence[str]) -> None:
    arrows = [_arrow(start, end, BLUE) for start, end in pairwise(totals)]
    middles = ((totals[:-1] + totals[1:]) / 2)[:_NAMED_WORDS]
    traces = [
        _points(middles, words[:_NAMED_WORDS], BLUE, middles) | {"mode": "text"},
        _points(totals[-1:], ["sum"], ACCENT, middles),
    ]
    _plane(traces, [*arrows, _arrow(totals[0], totals[-1], ACCENT)], totals, "The weighted vectors, head to tail")
    legend([("weight × vector", BLUE), ("sum", ACCENT)])


def _points(points: Floats, labels: Sequence[str], color: str, everyone: Floats) -> dict[str, Any]:
    """Each label goes on the side away from the nearest other point."""
    offsets = points[:, None] - everyone
    distances = np.linalg.norm(offsets, axis=2)
    away = offsets[np.arange(len(points)), np.where(distances > 0, distances, np.inf).argmin(axis=1)]
    return {
        "type": "scatter",
        "mode": "markers+text",
        "x": points[:, 0],
        "y": points[:, 1],
        "text": [plot_text(label).replace(" ", "<br>") for label in labels],
        "textposition": ["top center" if y > 0 else "bottom center" for _, y in away],
        "textfont": {"size": _LABEL_SIZE, "color": ink()},
        "marker": {"size": 11, "color": color},
        "cliponaxis": False,
    }


def _arrow(start: Floats, end: Floats, color: str) -> dict[str, Any]:
    ends = {"ax": float(start[0]), "ay": float(start[1]), "x": float(end[0]), "y": float(end[1])}
    return ends | {"axref": "x", "ayref": "y", "text": "", "arrowhead": 2, "arrowwidth": 2, "arrowcolor": color}


def _plane(traces: list[dict[str, Any]], arrows: list[dict[str, Any]], points: Floats, alt: str) -> None:
    """Both axes have one scale, so that angles are true."""
    low, high = np.minimum(points.min(axis=0), 0), np.maximum(points.max(axis=0), 0)
    margin = 0.14 * (high - low).max()
    x, y = (axis(range=[low[i] - margin, high[i] + margin], zeroline=True, zerolinecolor=MUTED) for i in (0, 1))
    layout = {"showlegend": False, "hovermode": False, "dragmode": False, "annotations": arrows}
    chart(figure(traces, 420, xaxis=x, yaxis=y | {"scaleanchor": "x"}, **layout), "plane", alt)
