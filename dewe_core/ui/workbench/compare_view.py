"""The parts of the Compare page."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from dewe_core.analysis.comparison import BANDS, DEFINED, SLICES, UNDEFINED, Comparison, slice_means, sliced
from dewe_core.evaluation.contrast import Contrast
from dewe_core.plot.gain_chart import gain_figure
from dewe_core.ui import url
from dewe_core.ui.figures import CATEGORY_COLORS, MUTED, axis, chart, figure, legend, opening_terms
from dewe_core.ui.run_picker import Shown
from dewe_core.ui.table_view import score_bar, table
from dewe_core.ui.text import plain
from dewe_core.ui.url import switch

_COLOR = CATEGORY_COLORS[0]
_BY_SEED = "a new seed alone"
_ROWS_SENT = 500
YES = {"beyond noise": {True: "yes", False: ""}}
"""A mapping for `replace`, since a ticked box is too faint on a projector."""
BEYOND_NOISE = "It changed more than under any of the other seeds. A few rows pass this test by chance."


def choose_slice(comparison: Comparison) -> pd.DataFrame:
    rows = comparison.table
    categories = sorted(set().union(*rows["categories"]))
    shared: dict[str, Any] = {"default": None, "placeholder": "Any", "width": 130}
    return sliced(
        rows,
        url.menu("Mentions", BANDS, "mentions", **shared),
        url.menu("Category", categories, "category", **shared),
        url.menu("Definition", [DEFINED, UNDEFINED], "definition", **shared),
    )


def verdict(rows: pd.DataFrame, k: int) -> None:
    text = f"These **{len(rows):,}** shared terms keep **{rows['overlap'].mean():.0%}** of their {k} nearest neighbors."
    if "by seed alone" in rows:
        text += (
            f" With one of the two runs reseeded they keep **{rows['across seeds'].mean():.0%}**."
            f" A new seed alone keeps **{rows['by seed alone'].mean():.0%}**."
            f" For **{rows['beyond noise'].mean():.0%}** of the terms, the change is more than any seed makes."
        )
    st.markdown(text)


def histogram(comparison: Comparison, rows: pd.DataFrame) -> None:
    k = comparison.k
    series = [("these two runs", _COLOR, rows["overlap"].to_numpy())]
    if comparison.by_seed.size:
        series.append((_BY_SEED, MUTED, comparison.by_seed[rows.index].ravel()))
    traces = [
        {"type": "bar", "name": name, "marker": {"color": color}, "hovertemplate": "%{y:.1%} keep %{x}"}
        | {"x": np.arange(k + 1), "y": np.bincount(np.rint(overlaps * k).astype(int), minlength=k + 1) / len(overlaps)}
        for name, color, overlaps in series
    ]
    kept, share = axis(f"neighbors kept, of {k}", dtick=-(-k // 10)), axis("of the terms", tickformat=".0%")
    chart(figure(traces, 290, xaxis=kept, yaxis=share, showlegend=False), "overlaps", "A histogram of the overlaps")
    legend((name, color) for name, color, _ in series)


def most_changed(rows: pd.DataFrame) -> None:
    layout = {
        "term": st.column_config.TextColumn(width=150),
        "overlap": st.column_config.NumberColumn(format="%.2f", width=65),
        "by seed alone": st.column_config.NumberColumn("by seed", format="%.2f", width=68),
        "beyond noise": st.column_config.TextColumn(help=BEYOND_NOISE, width=102),
        "mentions": st.column_config.NumberColumn(format="localized", width=78),
        "definition": st.column_config.TextColumn(width=80),
    }
    listed = rows[[name for name in layout if name in rows]].replace(YES)
    table(listed, "most-changed", columns=layout, tallest=8, most=_ROWS_SENT)


def slices(rows: pd.DataFrame) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Where it changed", anchor=False, width="content")
        by = switch("Slice by", SLICES, "by")
    layout = {
        "frequency": st.column_config.TextColumn("mentions"),
        "overlap": score_bar("overlap", _COLOR) | {"width": "medium"},
        "across seeds": score_bar("overlap, one run reseeded", _COLOR) | {"width": "medium"},
        "by seed alone": score_bar("by seed alone", MUTED) | {"width": "medium"},
        "beyond noise": st.column_config.NumberColumn(format="percent", step=0.01, help=BEYOND_NOISE),
        "terms": st.column_config.NumberColumn(format="localized"),
    }
    table(slice_means(rows, by), "slices", columns=layout, tallest=8)


def gain_plot(contrast: Contrast, a: Shown, b: Shown) -> None:
    rows, bands = contrast.table.dropna(subset="gain"), contrast.gain_by_frequency()
    if rows.empty:
        st.info("No description in this set has a target that both runs can rank.")
        return
    drawing, means = st.columns([5, 4], gap="medium")
    with drawing:
        chart(gain_figure(contrast), "gain", "Gain against frequency", **opening_terms("gain", list(rows["term"])))
    with means:
        layout = {name: st.column_config.NumberColumn(format="%+.2f") for name in ("gain", "low", "high")}
        layout |= {"by seed alone": st.column_config.NumberColumn("by seed", format="±%.2f")}
        table(bands.drop(columns="median mentions"), "gain", columns=layout | {"band": "mentions"})
        note = (
            f"A gain of +1 means that {b.label} halves the rank that {a.label} gives, by cosine. If definitions "
            "help rare words most, the line falls from left to right."
        )
        if left_out := len(contrast.table) - len(rows):
            note += f" Descriptions left out because a run cannot rank the target: {left_out}."
        st.caption(plain(note))
