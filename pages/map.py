"""Map: the terms as points, under each model."""

import streamlit as st

from dewe_core.space.profile import term_table
from dewe_core.ui import map_view, runs, terms
from dewe_core.ui.map_figure import COLORINGS
from dewe_core.ui.tables import table

shown = runs.header("Map", "In 2D, click a point for its true neighbors, or take the lasso above a map for a table.")
shown = map_view.held_still(shown)
map_view.keep_picks_in_url()

with st.container(horizontal=True, vertical_alignment="bottom"):
    with st.container(width=220):
        find = terms.term_box(shown, "Find a term", "find", optional=True)
    view = st.selectbox("View", ["UMAP", "UMAP 3D", "PCA"], key="view", bind="query-params", width=130)
    coloring = st.selectbox("Color by", COLORINGS, key="color", bind="query-params", width=130)
    count = st.selectbox(
        "Terms", [200, 500, 1000, 5000, 20_000, 50_000], 1, key="points", bind="query-params", width=105
    )
    frame = map_view.replay_slider(shown)

terms.known(shown, find, "find")
status, drawing = st.container(), st.container()
with status:
    atlas = map_view.lay_out(shown, view.split()[0], 3 if "3D" in view else 2, count, frame)
with drawing:
    picked = map_view.maps(shown, atlas, coloring, height=390, find=find)

if len(picked) > 1:
    st.subheader(f"{len(picked):,} terms", anchor=False)
    table(term_table(shown[0].space, shown[0].space.rows_of(picked)), "selection")
elif (term := picked[0] if picked else find) and (run := next((run for run in shown if term in run.space), None)):
    terms.term_card(run, term)
    st.caption("A flat map bends distances. These neighbors are by cosine, in all the dimensions.")
    terms.neighbor_tables(shown, term, 10)
