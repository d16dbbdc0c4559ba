"""Maps side by side, and what a click or a lasso on them picks."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from dewe_core.analysis.profile import why_no_neighbors
from dewe_core.arrays import Ints
from dewe_core.errors import NEVER_SEEN
from dewe_core.projection import replay, selection
from dewe_core.projection.maps import Atlas
from dewe_core.space.space import Space
from dewe_core.ui import job_view, url
from dewe_core.ui.figures import chart, picked
from dewe_core.ui.map_figure import Highlight, group_legend, groups, map_figure
from dewe_core.ui.navigation import open_term
from dewe_core.ui.run_picker import Shown, columns
from dewe_core.ui.session import on_a_phone, studio
from dewe_core.ui.text import plain

_PROJECTOR_WIDTH, _PHONE_WIDTH = 1120, 360
_NEIGHBORS_DRAWN = 8
_NAMED_IN_URL = 50


def map_width(maps: int = 1) -> int:
    """The width in pixels that labels are spaced for. On a phone, maps stand one above the other."""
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


def replay_slider(shown: Sequence[Shown]) -> list[Shown] | None:
    """The runs as they were at the chosen epoch, or None for the end."""
    epochs = {f"{epoch:.2f}".rstrip("0").rstrip("."): epoch for epoch in replay.epochs([run.space for run in shown])}
    if not epochs:
        st.caption("No replay: these vectors have no training history.")
        return None
    if (epoch := epochs.get(url.scale("Replay training, by epoch", [*epochs, "end"], "epoch", "end"))) is None:
        return None
    return [
        replace(run, space=space, label=f"{run.label}, epoch {round(space.provenance.epochs_done, 2):g}")
        for run in shown
        for space in [replay.at_epoch(run.space, epoch)]
    ]


def lay_out(shown: Sequence[Shown], method: str, dims: int, count: int, then: Sequence[Shown] | None) -> Atlas:
    """The map, or its replay with the runs as they were `then`. If PCA stands in, the page reruns once UMAP is done."""
    spaces, layouts = [run.space for run in shown], studio.layouts
    start = Atlas.of(spaces, count, dims)

    def attempt(patience: float = 0) -> Atlas:
        atlas = start.by_umap(spaces, layouts) if method == "UMAP" else start
        return atlas.earlier([run.space for run in then], layouts, patience) if then else atlas

    atlas = attempt(patience=2)
    if atlas.error:
        st.warning(plain(f"{atlas.error} This is PCA instead."))
        st.button("Try UMAP again", on_click=layouts.retry)
    elif atlas.method != method:
        wait = "is laying out the map" if layouts.warm else "is compiling, which takes up to a minute the first time"
        st.caption(f":material/hourglass_top: UMAP {wait}. PCA stands in until then.")
        job_view.rerun_when(lambda: (now := attempt()).method == method or bool(now.error), every=0.25)
    return atlas


def maps(
    shown: Sequence[Shown],
    atlas: Atlas,
    coloring: str,
    height: int,
    on_pick: Callable[[list[str]], None],
    find: str = "",
    colored_by: Space | None = None,
) -> None:
    """Draw the maps, with one term and its true neighbors marked. `on_pick` takes what a click or a lasso picks."""
    if not atlas.terms:
        st.info("There is no term that all these runs have a vector for.")
        return
    spaces = [run.space for run in shown]
    source = colored_by or spaces[0]
    found = groups(source, spaces[0].rows_in(source, atlas.rows[0]), coloring)

    def pick(key: str, terms: list[str]) -> None:
        on_pick(list(dict.fromkeys(terms[place] for place in picked(key))))

    for which, (run, column) in enumerate(columns(shown)):
        highlight = _around(atlas, spaces, which, find) if run.space.has_vector(find) else None
        plot = map_figure(atlas.terms, atlas.points[which], found, (map_width(len(shown)), height), highlight)
        key, terms = f"map-{run.id}", atlas.terms + (highlight.names if highlight else [])
        with column:
            chart(plot, key, f"A map of {len(atlas.terms)} terms", tools=True, on_select=partial(pick, key, terms))
            if find and not highlight and find in run.space:
                st.caption(plain(why_no_neighbors(run.space, find)))
    group_legend(found)
    if atlas.untrained:
        st.caption(f"Terms that were {NEVER_SEEN}, and so are left off the map: {atlas.untrained:,}.")


def keep_in_url(space: Space, terms: list[str]) -> None:
    """A click is a search for that term. A lasso's terms are named, unless they would make too long an address."""
    if len(terms) == 1:
        url.change(find=terms[0], picked=None, lasso=None)
    elif len(terms) > _NAMED_IN_URL:
        rows = space.rows_of(terms)
        url.change(find=None, picked=None, lasso=selection.pack(rows[rows >= 0], len(space)))
    else:
        url.change(find=None if terms else url.get_all("find"), picked=terms, lasso=None)


def lassoed(space: Space) -> Ints:
    named = space.rows_of(url.get_all("picked"))
    return named[named >= 0] if len(named) else selection.unpack(url.get("lasso"), len(space))


def _around(atlas: Atlas, spaces: Sequence[Space], which: int, name: str) -> Highlight:
    space = spaces[which]
    terms = [space.terms[space.lexicon.require(name)], *space.neighbors(name, _NEIGHBORS_DRAWN)["term"]]
    return Highlight(terms, atlas.points_of(spaces, which, space.rows_of(terms)))


def open_clicked(terms: list[str]) -> None:
    """For a map with no panel of its own, where a click leads to the term."""
    if len(terms) == 1:
        open_term(terms[0])
