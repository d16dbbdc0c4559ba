"""A map as a plot."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go

from dewe_core.analysis import profile
from dewe_core.arrays import Floats, Ints
from dewe_core.space.space import Space
from dewe_core.ui.figures import ACCENT, CATEGORY_COLORS, MUTED, figure, ink, legend, paper
from dewe_core.ui.text import plot_text

COLORINGS = ("Category", "Frequency")

_FREQUENCY_COLORS = ["#FDE725", "#5EC962", "#21918C", "#3B6FB6", "#8E44AD"]
_LONGEST_LABEL = 24
_LABEL_CANDIDATES = 600
_CHARACTER, _LINE = 7.4, 20
"""The room that a label takes, in pixels."""
_CALLOUT_LINE = 26
_MOST_FOR_SVG = 1000


@dataclass(frozen=True)
class Group:
    name: str
    color: str
    members: Ints
    """Places among the map's terms."""


@dataclass(frozen=True)
class Highlight:
    """A term or a description, joined by lines to some terms."""

    names: list[str]
    points: Floats
    """The first is the center."""


def groups(space: Space, rows: Ints, coloring: str = "Category") -> list[Group]:
    """A space with no categories is colored by frequency, and one with no counts in one color."""
    names = [next(iter(profile.categories(space, row)), "").split(".")[0] for row in rows.tolist()]
    if coloring == "Category" and any(names):
        largest = [name for name, _ in Counter(filter(None, names)).most_common(len(CATEGORY_COLORS))]
        numbers = np.array([largest.index(name) if name in largest else -1 for name in names])
        found = [Group("other", MUTED, np.flatnonzero(numbers < 0))]
        found += [Group(name, CATEGORY_COLORS[at], np.flatnonzero(numbers == at)) for at, name in enumerate(largest)]
    elif space.lexicon.counts[0]:
        digits = np.digitize(space.lexicon.counts[rows], [10, 100, 1000, 10_000])
        bands = [f"{count} mentions" for count in ("under 10", "10 to 99", "100 to 999", "1,000 to 9,999", "10,000+")]
        found = [Group(name, _FREQUENCY_COLORS[at], np.flatnonzero(digits == at)) for at, name in enumerate(bands)]
    else:
        found = [Group("terms", CATEGORY_COLORS[0], np.arange(len(rows)))]
    return [group for group in found if len(group.members)]


def group_legend(found: Sequence[Group]) -> None:
    legend((group.name, group.color) for group in sorted(found, key=lambda group: group.color == MUTED))


def map_figure(
    terms: Sequence[str],
    points: Floats,
    found: Sequence[Group],
    size: tuple[int, int],
    highlight: Highlight | None = None,
) -> go.Figure:
    """`size` is about how many pixels it gets. A point's `customdata` is its place in `terms + highlight.names`."""
    solid = points.shape[1] == 3
    kind = "scatter3d" if solid else "scattergl" if len(points) > _MOST_FOR_SVG else "scatter"
    overlay = "scatter3d" if solid else "scatter"
    dot = float(np.clip(170 / np.sqrt(len(points) + 1), 2.5, 9)) / (3 if solid else 1)
    traces: list[dict[str, Any]] = [
        _at(points[group.members], kind, "markers")
        | {
            "marker": {
                "size": dot,
                "color": group.color,
                "opacity": (0.45 if group.color == MUTED else 0.85) / (2 if highlight else 1),
            },
            "hovertext": [plot_text(terms[place]) for place in group.members.tolist()],
            "hoverinfo": "text",
            "customdata": group.members.tolist(),
        }
        for group in found
    ]

    low, high = _extent(points)
    names, places = list(terms[:_LABEL_CANDIDATES]), points[:_LABEL_CANDIDATES]
    callouts: list[dict[str, Any]] = []
    pixels = (places[:, :2] - low) / (high - low) * size
    if highlight:
        traces += _highlight_traces(highlight, overlay, solid, len(terms))
        marked = (highlight.points[:, :2] - low) / (high - low) * size
        if solid:
            names, places, pixels = highlight.names, highlight.points, marked
        else:
            callouts, leaders = _callouts(highlight, marked, size, (high - low) / size)
            traces.append(leaders)
            far = np.flatnonzero(
                np.abs(pixels[:, 1] - (_callout_middle(marked, size) + marked[0, 1]) / 2)
                > (len(marked) / 4 + 2.2) * _CALLOUT_LINE
            )
            names, places, pixels = [names[place] for place in far.tolist()], places[far], pixels[far]
    fitting = _fitting_labels(names, pixels, size, 14 if solid else 60)
    labels = [plot_text(names[place], _LONGEST_LABEL) for place in fitting]
    font = {"size": 13, "color": ink()} | ({} if solid else {"shadow": ", ".join([f"0 0 3px {paper()}"] * 3)})
    text = {"text": labels, "textfont": font, "textposition": "top center", "hoverinfo": "skip"}
    traces.append(
        _at(places[fitting], overlay, "text")
        | text
        | ({} if solid else {"cliponaxis": False, "unselected": {"textfont": font}})
    )

    hidden = {"visible": False}
    wall = {"showticklabels": False, "title": {"text": ""}, "showspikes": False}
    return figure(
        traces,
        size[1],
        showlegend=False,
        annotations=callouts,
        xaxis=hidden | {"range": [low[0], high[0]]},
        yaxis=hidden | {"range": [low[1], high[1]]},
        scene={
            "xaxis": wall,
            "yaxis": wall,
            "zaxis": wall,
            "aspectmode": "cube",
            "camera": {"eye": {"x": 0.5, "y": -1.3, "z": 1.3}},
        },
        margin={"l": 0, "r": 0, "t": 30, "b": 0},
        # Streamlit ignores clicks while the lasso is the tool in hand.
        dragmode="turntable" if solid else "pan",
        hovermode="closest",
    )


def _at(points: Floats, kind: str, mode: str) -> dict[str, Any]:
    return {"type": kind, "mode": mode} | dict(zip("xyz", np.ascontiguousarray(points.T, np.float32), strict=False))


def _highlight_traces(highlight: Highlight, kind: str, solid: bool, first: int) -> list[dict[str, Any]]:
    center, around = highlight.points[:1], highlight.points[1:]
    spokes = np.stack([np.broadcast_to(center, around.shape), around], axis=1).reshape(-1, center.shape[1])
    sizes, symbols = np.array([16] + [9] * len(around)), ["diamond"] + ["circle"] * len(around)
    # Of two points under the pointer, plotly takes the smaller. So these are small, and their outline makes them large.
    outlined = {"size": 6, "line": {"color": ACCENT, "width": (sizes - 7).tolist()}}
    marker = {"color": ACCENT, "symbol": symbols, "opacity": 1} | (
        {"size": (sizes / 1.5).tolist()} if solid else outlined
    )
    hover = {"hovertext": [plot_text(name) for name in highlight.names], "hoverinfo": "text"}
    return [
        _at(spokes, kind, "lines") | {"line": {"color": ACCENT, "width": 1}, "opacity": 0.6, "hoverinfo": "skip"},
        _at(highlight.points, kind, "markers")
        | {"marker": marker, "customdata": list(range(first, first + len(sizes)))}
        | hover,
    ]


def _callouts(
    highlight: Highlight, pixels: Floats, size: tuple[int, int], pixel: Floats
) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """Neighbors lie too close to label in place, so their labels stand in two columns, clear of the center.

    Returns the labels, and the lines to them as one trace, which is drawn much sooner than an arrow for each.
    """
    (x, y), middle = pixels[0], _callout_middle(pixels, size)
    spots, anchors = np.empty_like(pixels), ["center"] * len(pixels)
    spots[0] = np.clip(x, 70, size[0] - 70), np.clip(y + np.sign(y - middle) * _CALLOUT_LINE, 1, size[1] - 1)
    columns = np.array_split(1 + np.argsort(pixels[1:, 0]), 2)
    for side, anchor, members in zip((-1, 1), ("right", "left"), columns, strict=True):
        for line, member in enumerate(members[np.argsort(pixels[members, 1])]):
            spots[member, 0] = np.clip(x, 150, max(size[0] - 150, 150)) + 22 * side
            spots[member, 1] = middle + (line - (len(members) - 1) / 2) * _CALLOUT_LINE
            anchors[member] = anchor
    spots = highlight.points + (spots - pixels) * pixel

    texts = [plot_text(name, 18) for name in highlight.names]
    style = {"font": {"size": 14, "color": ink()}, "bgcolor": paper(), "opacity": 0.9, "showarrow": False}
    labels = [
        {"x": x, "y": y, "xanchor": anchor, "text": text} | style
        for (x, y), anchor, text in zip(spots.tolist(), anchors, [f"<b>{texts[0]}</b>", *texts[1:]], strict=True)
    ]
    ends = np.stack([highlight.points, spots, np.full_like(spots, np.nan)], axis=1).reshape(-1, 2)
    return labels, _at(ends, "scatter", "lines") | {"line": {"color": MUTED, "width": 1}, "hoverinfo": "skip"}


def _callout_middle(pixels: Floats, size: tuple[int, int]) -> float:
    return float(pixels[0, 1] + np.copysign((len(pixels) / 4 + 1) * _CALLOUT_LINE, size[1] / 2 - pixels[0, 1]))


def _extent(points: Floats) -> tuple[Floats, Floats]:
    low, high = points[:, :2].min(axis=0, initial=-0.1), points[:, :2].max(axis=0, initial=0.1)
    return low - 0.06 * (high - low), high + 0.06 * (high - low)


def _fitting_labels(names: Sequence[str], pixels: Floats, size: tuple[int, int], most: int) -> list[int]:
    """In order of importance, the labels that overlap neither the edge nor one another. The first always fits."""
    chosen: list[tuple[int, float, float, float]] = []
    for place, (name, (x, y)) in enumerate(zip(names, pixels.tolist(), strict=True)):
        half = min(len(name), _LONGEST_LABEL) * _CHARACTER / 2 + 4
        clear = all(abs(x - x2) > half + half2 or abs(y - y2) > _LINE for _, x2, y2, half2 in chosen)
        if not chosen or (clear and half < x < size[0] - half):
            chosen.append((place, x, y, half))
            if len(chosen) == most:
                break
    return [place for place, *_ in chosen]
