"""Maps side by side, and what a click or a lasso on them picks."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import streamlit as st

from dewe_core.space.mapping.maps import Atlas
from dewe_core.space.space import Space
from dewe_core.ui import progress
from dewe_core.ui.figures import chart
from dewe_core.ui.map_figure import Highlight, group_legend, groups, map_figure
from dewe_core.ui.runs import Shown, columns
from dewe_core.ui.session import on_a_phone, studio
from dewe_core.ui.tables import open_term
from dewe_core.ui.text import plain

_PROJECTOR_WIDTH, _PHONE_WIDTH = 1120, 360
_NEIGHBORS_DRAWN = 8
_PICKS_IN_URL = 200


def map_width(maps: int = 1) -> int:
    """What labels are spaced for. On a phone, maps stand one above the other."""
    return _PHONE_WIDTH if on_a_phone() else _PROJECTOR_WIDTH // maps


def held_still(shown: list[Shown]) -> list[Shown]:
    """A map that someone is exploring must not move, so models in training are shown as they first were."""
    held = st.session_state.get("map_held", [])
    if not any(run.id in studio.live_spaces() for run in shown):
        st.session_state.pop("map_held", None)
        return shown
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Catch up", icon=":material/refresh:") or [run.id for run in held] != [run.id for run in shown]:
            st.session_state["map_held"] = held = shown
        st.caption(f"Training goes on. This is the map at epoch {held[0].space.provenance.epochs_done:.1f}.")
    return held


def replay_slider(shown: Sequence[Shown]) -> int | None:
    """The frame of training to show, or None for the end."""
    histories = [run.space.history for run in shown]
    epochs = histories[0].frame_epochs if histories[0] and all(histories) else []
    if len(epochs) < 2:
        st.caption("No replay: these vectors have no training history.")
        return None
    labels = [f"{epoch:.2f}".rstrip("0").rstrip(".") for epoch in epochs[:-1]]
    picked = st.select_slider("Replay training, by epoch", [*labels, "end"], "end", key="epoch", bind="query-params")
    return labels.index(picked) if picked in labels else None


def lay_out(shown: Sequence[Shown], method: str, dims: int, count: int, frame: int | None) -> Atlas:
    """The map now. If PCA has to stand in, the page reruns once UMAP is done."""
    spaces, layouts = [run.space for run in shown], studio.layouts
    start = Atlas.of(spaces, count, dims)

    def attempt(patience: float = 0) -> Atlas:
        atlas = start.by_umap(spaces, layouts) if method == "UMAP" else start
        return atlas if frame is None else atlas.at_frame(spaces, frame, layouts, patience)

    atlas = attempt(patience=2)
    if atlas.fault:
        st.warning(plain(f"{atlas.fault} This is PCA instead."))
        st.button("Try UMAP again", on_click=layouts.retry)
    elif atlas.method != method:
        wait = "is laying out the map" if layouts.warm else "is compiling, which takes up to a minute the first time"
        st.caption(f":material/hourglass_top: UMAP {wait}. PCA stands in until then.")
        progress.rerun_when(lambda: (now := attempt()).method == method or bool(now.fault), every=0.25)
    return atlas


def maps(
    shown: Sequence[Shown], atlas: Atlas, coloring: str, height: int, find: str = "", *, key: str = "map"
) -> list[str]:
    """Draw the maps, with one term and its true neighbors marked. Returns the terms picked on any of them."""
    if not atlas.terms:
        st.info("These runs have no term in common.")
        return []
    spaces, state = [run.space for run in shown], st.session_state
    found = groups(spaces[0], atlas.rows[0], coloring)

    def remember(chart_key: str) -> None:
        places = [point["customdata"] for point in state[chart_key].selection.points if "customdata" in point]
        state[f"{key}_picked"] = [atlas.terms[place] for place in sorted(set(np.ravel(places).tolist()))]

    for which, (run, column) in enumerate(columns(shown)):
        highlight = _around(atlas, spaces, which, find) if find in run.space else None
        plot = map_figure(atlas.terms, atlas.points[which], found, (map_width(len(shown)), height), highlight)
        chart_key = f"{key}-{run.id}"
        with column:
            chart(
                plot,
                chart_key,
                f"A map of {len(atlas.terms)} terms",
                tools=True,
                on_select=partial(remember, chart_key),
            )
    group_legend(found)
    return [term for term in state.get(f"{key}_picked", []) if term in spaces[0]]


def keep_picks_in_url(key: str = "map") -> None:
    """Call this before `maps`. A larger lasso would make an address too long to use."""
    picked = st.session_state.setdefault(f"{key}_picked", st.query_params.get_all("picked"))
    if st.query_params.get_all("picked") != (kept := picked if len(picked) <= _PICKS_IN_URL else []):
        st.query_params["picked"] = kept


def _around(atlas: Atlas, spaces: Sequence[Space], which: int, name: str) -> Highlight:
    space = spaces[which]
    terms = [space.terms[space.lexicon.require(name)], *space.neighbors(name, _NEIGHBORS_DRAWN)["term"]]
    return Highlight(terms, atlas.points_of(spaces, which, space.rows_of(terms)))


def open_clicked(picked: list[str], key: str) -> None:
    """For a map with no panel of its own, where a click leads to the term."""
    if len(picked) == 1:
        del st.session_state[f"{key}_picked"]
        open_term(picked[0])
