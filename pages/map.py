"""Map: the terms as points, under each model."""

from functools import partial

import streamlit as st

from dewe_core.analysis.profile import term_table
from dewe_core.ui import map_view, run_picker, terms, url
from dewe_core.ui.map_figure import COLORINGS
from dewe_core.ui.table_view import table
from dewe_core.ui.text import plain

shown = run_picker.header(
    "Map", "In 2D, click a point for its true neighbors, or take the lasso above a map for a table."
)
shown = map_view.held_still(shown)
first = shown[0].space

with st.container(horizontal=True, vertical_alignment="bottom"):
    with st.container(width=220):
        find = terms.term_box(shown, "Find a term", "find", optional=True)
    view = url.menu("View", ["UMAP", "UMAP 3D", "PCA"], "view", width=130)
    coloring = url.menu("Color by", COLORINGS, "color", width=130)
    count = url.menu("Terms", [200, 500, 1000, 5000, 20_000, 50_000], "points", 500, width=105)
    then = map_view.replay_slider(shown)

lassoed = map_view.lassoed(first)
if not find and len(lassoed) == 1:
    find = first.terms[lassoed[0]]
run = terms.known(shown, find, "find")
term = run.space.terms[run.space.lexicon.require(find)] if run else ""
status, drawing = st.container(), st.container()
with status:
    atlas = map_view.lay_out(shown, view.split()[0], 3 if "3D" in view else 2, count, then)
with drawing:
    map_view.maps(then or shown, atlas, coloring, 390, partial(map_view.keep_in_url, first), find, colored_by=first)

if run:
    terms.term_card(run, term)
    if not then:
        st.caption("A map distorts distances. These neighbors are by cosine, in all the dimensions.")
        terms.neighbor_tables(shown, find, 10)
    elif following := [each for each in then if find in each.space]:
        st.caption(f"The neighbors at that epoch, among the {len(following[0].space):,} terms that a replay follows.")
        terms.neighbor_tables(following, find, 10)
    else:
        st.info(plain(f"A replay follows only the best-known terms, and not “{term}”. Its own page can follow it."))
if len(lassoed) > 1:
    st.subheader(f"{len(lassoed):,} terms", anchor=False)
    table(term_table(first, lassoed), "selection")
