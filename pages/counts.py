"""Counts: one word, from its contexts to its neighbors."""

import streamlit as st

from dewe_core.ui import job_view, run_picker, terms
from dewe_core.ui.course import counts_view
from dewe_core.ui.session import studio
from dewe_core.ui.url import switch

shown = run_picker.header("Counts", "Count a word's contexts, weight the counts, reduce the dimensions, and compare.")
PIPELINE, PMI = "Step by step", "Skip-gram and PMI"
view = switch("View", [PIPELINE, PMI], "view")
with st.container(horizontal=True):
    term = terms.term_box(shown)
    recipe = counts_view.recipe_menus(shown) if view == PIPELINE else None

if terms.known(shown[:1], term) and (corpus := job_view.result(studio.corpus(shown[0].space))):
    if recipe:
        counts_view.pipeline(shown, corpus, term, recipe)
    else:
        counts_view.against_pmi(shown, corpus, term)
