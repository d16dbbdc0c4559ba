"""Compare: what changed between two runs, and whether a new seed would change as much."""

import streamlit as st

from dewe_core.ui import job_view, run_picker, url
from dewe_core.ui.session import studio
from dewe_core.ui.workbench import compare_view, pair

shown = run_picker.header("Compare", "What changed between two runs, and is it more than a new seed would do?")
pair.require(shown)

with (controls := st.container(horizontal=True, vertical_alignment="bottom")):
    a, b = pair.choose(shown)
    k = url.menu("Neighbors", [5, 10, 25, 50], "k", 10, width=90)
pair.noise_floor(a, b)

if comparison := job_view.result(studio.workbench.comparison(a.space, b.space, k)):
    with controls:
        rows = compare_view.choose_slice(comparison)
    if rows.empty:
        st.info("No shared term is in this slice.")
    else:
        compare_view.verdict(rows, comparison.k)
        histogram, terms = st.columns(2, gap="medium")
        with histogram, st.container(gap="xsmall"):
            st.subheader("Neighbor overlap", anchor=False)
            compare_view.histogram(comparison, rows)
        with terms, st.container(gap="xsmall"):
            st.subheader("Most changed", anchor=False)
            compare_view.most_changed(rows)
        compare_view.slices(rows)

with st.container(horizontal=True, vertical_alignment="bottom"):
    st.subheader("Gain on unseen descriptions", anchor=False)
    descriptions = pair.choose_descriptions(a, b)
if descriptions and (contrast := job_view.result(studio.workbench.contrast(a.space, b.space, descriptions, "cosine"))):
    compare_view.gain_plot(contrast, a, b)
