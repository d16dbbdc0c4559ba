"""Map: the terms as points, under each model."""

import streamlit as st

from dewe_core.analysis.profile import term_table
from dewe_core.ui import map_view, run_picker, terms, url
from dewe_core.ui.map_component import VIEW
from dewe_core.ui.map_data import COLORINGS
from dewe_core.ui.table_view import table
from dewe_core.ui.text import plain

shown = run_picker.header("Map", "Click a point for its true neighbors. Scroll to zoom, and more terms are named.")
shown = map_view.held_still(shown)
first = shown[0].space

controls = st.container(horizontal=True, vertical_alignment="bottom")
with controls:
    mode = url.switch("Show", ["All terms", "Your words"], "show", resets=VIEW)
if mode == "Your words":
    with controls:
        words = map_view.words_box(shown)
    map_view.words_map(shown, words)
    st.stop()

with controls:
    with st.container(width=220):
        find = terms.term_box(shown, "Find a term", "find", optional=True)
    view = url.menu("View", ["UMAP", "UMAP 3D", "PCA", "PCA 3D"], "view", resets=["zoom", "turn"], width=130)
    coloring = url.menu("Color by", COLORINGS, "color", width=130)
    count = url.menu("Terms", [200, 500, 1000, 5000, 20_000, 50_000], "points", 5000, resets=["zoom"], width=105)
    morph = map_view.morph_menu(shown)

lassoed, then = map_view.lassoed(first), map_view.as_they_were(shown)
if not find and len(lassoed) == 1:
    find = first.terms[lassoed[0]]
with st.container(horizontal=True, vertical_alignment="center"):
    run = terms.known(shown, find, "find")
term = run.space.terms[run.space.lexicon.require(find)] if run else ""
map_view.explorer(shown, view, count, coloring, find, then, morph)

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
