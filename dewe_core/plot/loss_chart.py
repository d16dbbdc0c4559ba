"""The losses of some runs, by epoch. It is plain data, since the Train page updates its chart in place."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

from dewe_core.plot.figures import MUTED, plot_text
from dewe_core.space.history import History, loss_curves

_DASHES = ("solid", "dash", "dot", "dashdot")


def loss_traces(runs: Sequence[tuple[str, str, History | None]]) -> list[dict[str, Any]]:
    """Each run has a label, a color and a history. Each loss component gets a dash, and is scaled to start at 100%."""
    curves = [(label, color, loss_curves(history)) for label, color, history in runs]
    traces = [_key(label, color=color, width=5) for label, color, of_run in curves if of_run]
    components = dict.fromkeys(component for _, _, of_run in curves for component in of_run)
    for component, dash in zip(components, cycle(_DASHES), strict=False):
        title = f"{component.capitalize()} loss"
        traces.append(_key(title, color=MUTED, dash=dash))
        having = [(label, color, of_run[component]) for label, color, of_run in curves if component in of_run]
        first = max(abs(y[0]) for _, _, (_, y) in having) or 1
        for place, (label, color, (x, y)) in enumerate(having):
            # Each line is thinner than the last, so that lines that coincide all stay visible.
            line = {"color": color, "dash": dash, "width": 0.5 + 2 * (len(having) - place)}
            about = f"{plot_text(label)}, {plot_text(title.lower())}: %{{customdata:.3f}}<extra></extra>"
            traces.append(
                {"x": x, "y": [loss / first for loss in y], "customdata": y, "hovertemplate": about, "line": line}
                | {"mode": "lines" if len(x) > 1 else "markers", "marker": {"color": color}, "showlegend": False}
            )
    return traces


def loss_layout(epochs: float, height: int) -> dict[str, Any]:
    return {
        "height": height,
        "margin": {"l": 48, "r": 30, "t": 26, "b": 24, "pad": 4},
        "xaxis": {"range": [0, epochs], "tickprefix": "epoch ", "nticks": 7, "showgrid": False},
        "yaxis": {"tickformat": ".0%", "rangemode": "tozero"},
        "legend": {"orientation": "h", "x": -0.08, "y": 1, "yanchor": "bottom", "font": {"size": 13}}
        | {"itemclick": False, "itemdoubleclick": False},
    }


def _key(name: str, **line: Any) -> dict[str, Any]:
    """A trace that is only an entry in the legend."""
    return {"type": "scatter", "mode": "lines", "x": [None], "y": [None], "name": plot_text(name, 30), "line": line}
