"""The parts of the Arithmetic page."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from dewe_core.arrays import Floats
from dewe_core.composition import arithmetic
from dewe_core.composition.arithmetic import Expression
from dewe_core.composition.course_examples import example_analogy, example_list, example_placed, example_poles
from dewe_core.composition.expressions import LONGEST_EXPRESSION
from dewe_core.errors import NEVER_SEEN, DeweError
from dewe_core.space.space import Space
from dewe_core.ui import url
from dewe_core.ui.figures import ACCENT, MUTED, axis, chart, figure, ink, paper
from dewe_core.ui.run_picker import Shown, columns
from dewe_core.ui.table_view import score_bar, table
from dewe_core.ui.text import plain, plot_text, showing_errors
from dewe_core.ui.url import text_box

_ANSWERS, _ANSWERS_DRAWN = 6, 1


def analogy(shown: Sequence[Shown]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        boxes = zip(("This", "is to this", "as this is to what?"), example_analogy(shown[0].space), "abc", strict=True)
        words = [text_box(label, key, example) for label, example, key in boxes]
        with_inputs = _inputs_toggle()
    _sums(shown, lambda space: Expression.analogy(space, *words), with_inputs)


def expression(shown: Sequence[Shown]) -> None:
    a, b, c = (word if word.replace(" ", "").isalnum() else f'"{word}"' for word in example_analogy(shown[0].space))
    about = 'Terms, +, -, brackets, and \\* or / by a number. Put a name in "quotes" if it is misread.'
    with st.container(horizontal=True, vertical_alignment="bottom"):
        text = text_box("Expression", "sum", f"{b} - {a} + {c}", max_chars=LONGEST_EXPRESSION, help=about)
        with_inputs = _inputs_toggle()
    _sums(shown, lambda space: Expression.read(space, text), with_inputs)


def odd_one_out(shown: Sequence[Shown]) -> None:
    text = text_box("Terms, with commas between", "list", ", ".join(example_list(shown[0].space)), max_chars=1000)
    for run, column in columns(shown):
        with column, showing_errors():
            fits = arithmetic.odd_one_out(run.space, arithmetic.split_names(run.space, text))
            st.subheader(plain(fits["term"][0]), anchor=False)
            table(fits, f"odd-{run.id}", columns={"score": score_bar("cosine to the mean", run.color)})


def axes(shown: Sequence[Shown]) -> None:
    first = shown[0].space
    with st.container(horizontal=True):
        boxes = zip(("Left", "Right", "Bottom", "Top"), example_poles(first), strict=True)
        poles = [text_box(label, label.lower(), word, help="A term, or a sum of terms.") for label, word in boxes]
    example = ""
    with suppress(DeweError):  # Each run says below what is wrong with a pole, and the box must stay.
        example = ", ".join(example_placed(first, poles))
    text = text_box("Terms to place, with commas between", "placed", example, max_chars=2000)
    # Two to a row, since labels need room.
    for run, column in chain(columns(shown[:2]), columns(shown[2:]) if shown[2:] else ()):
        with column, showing_errors():
            names = arithmetic.split_names(run.space, text)
            known = [name for name in names if run.space.has_vector(name)]
            x, y = (arithmetic.along(run.space, known, *ends) for ends in (poles[:2], poles[2:]))
            titles = [f"{plot_text(start, 20)} ← → {plot_text(end, 20)}" for start, end in (poles[:2], poles[2:])]
            layout = {
                "xaxis": axis(titles[0], range=_range(x, 0.25), zerolinecolor=MUTED, showgrid=False),
                "yaxis": axis(titles[1], range=_range(y, 0.1), zerolinecolor=MUTED, showgrid=False),
            }
            points = _points(np.column_stack([x, y]), known, run.color)
            chart(figure([points], 320, **layout), f"axes-{run.id}", "Terms on two axes of meaning")
            if unknown := [name for name in names if name not in run.space]:
                st.caption(plain(f"Not in the vocabulary: {', '.join(unknown)}"))
            if untrained := [name for name in names if name not in known + unknown]:
                st.caption(plain(f"{NEVER_SEEN.capitalize()}: {', '.join(untrained)}"))
            table(pd.DataFrame({"term": known, "across": x, "up": y}), f"axes-{run.id}", tallest=5)


def _inputs_toggle() -> bool:
    about = "The terms of the question are usually barred as answers, because they would often win."
    return url.toggle("Allow the inputs", "inputs", help=about)


def _sums(shown: Sequence[Shown], read: Callable[[Space], Expression], with_inputs: bool) -> None:
    for run, column in columns(shown):
        with column, showing_errors():
            total = read(run.space)
            answers = total.nearest(_ANSWERS, with_inputs=with_inputs)
            st.text(f"{total} ≈ {next(iter(answers['term']), 'nothing')}")
            _arrows(run, total, list(answers["term"][:_ANSWERS_DRAWN]))
            table(answers, f"answers-{run.id}", columns={"score": score_bar("cosine", run.color)})


def _arrows(run: Shown, total: Expression, answers: list[str]) -> None:
    """An analogy is one arrow, drawn again from the third term. Any other sum is its terms laid head to tail."""
    points, answer_points = total.on_a_plane(answers)
    scales = np.array(list(total.terms.values()))
    end, names = scales @ points, [run.space.terms[row] for row in total.terms]
    if sorted(scales) == [-1, 1, 1]:
        minus, plus, other = np.argsort(scales, kind="stable")
        arrows, marked = [(points[minus], points[plus]), (points[other], end)], points
        # Each label goes on the side that its arrow leaves free.
        rising = points[plus, 1] > points[minus, 1]
        sides = ["top center" if (place == plus) == rising else "bottom center" for place in range(3)]
        terms, labels = _points(points, names, ink()) | {"textposition": sides}, []
    else:
        marked = np.cumsum(np.vstack([[0, 0], scales[:, None] * points]), axis=0)
        arrows = list(pairwise(marked))
        terms = _points(marked[:1], [""], ink())
        labels = [
            {"x": x, "y": y, "text": plot_text(step, 16), "showarrow": False, "bgcolor": paper(), "opacity": 0.9}
            for (x, y), step in zip((marked[:-1] + marked[1:]) / 2, total.steps, strict=True)
        ]
    to_answer = np.vstack([end, answer_points[:1]]).T
    traces = [
        {"type": "scatter", "mode": "lines", "x": to_answer[0], "y": to_answer[1], "hoverinfo": "skip"}
        | {"line": {"color": MUTED, "dash": "dot", "width": 1.5}},
        terms,
        _points(answer_points, answers, ACCENT) | {"textposition": "bottom center", "textfont": {"color": ACCENT}},
    ]
    style = {"axref": "x", "ayref": "y", "arrowcolor": run.color, "arrowwidth": 2.5, "arrowhead": 2, "text": ""}
    drawn = [{"ax": tail[0], "ay": tail[1], "x": head[0], "y": head[1]} | style for tail, head in arrows]
    x, y = np.vstack([marked, end, answer_points]).T
    layout = {
        "xaxis": {"visible": False, "range": _range(x, 0.25)},
        "yaxis": {"visible": False, "range": _range(y, 0.15)},
    }
    chart(
        figure(traces, 230, annotations=drawn + labels, showlegend=False, **layout),
        f"arrows-{run.id}",
        "The sum as arrows",
    )


def _points(points: Floats, names: Sequence[str], color: str) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "markers+text",
        "x": points[:, 0],
        "y": points[:, 1],
        "text": [plot_text(name, 24) for name in names],
        "textposition": "top center",
        "textfont": {"color": ink()},
        "marker": {"color": color, "size": 8},
        "hoverinfo": "text",
        "cliponaxis": False,
    }


def _range(values: Floats, margin: float) -> list[float]:
    """With room for the labels."""
    low, high = (float(values.min()), float(values.max())) if len(values) else (0, 0)
    room = margin * (high - low) or 0.1
    return [low - room, high + room]
