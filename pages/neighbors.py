"""Neighbors: one term's nearest terms, under each model."""

import streamlit as st

from dewe_core.space.similarity import MEASURES
from dewe_core.ui import runs, terms

shown = runs.header("Neighbors", "The nearest terms. Click one to move on to it.")

question, answer = st.columns([1, 3], gap="medium")
with question, st.container(gap="xsmall"):
    term = terms.term_box(shown)
    k = st.segmented_control(
        "How many", [10, 25, 100], default=10, required=True, key="k", bind="query-params", label_visibility="collapsed"
    )
    measure = st.segmented_control(
        "Measure", MEASURES, default="cosine", required=True, format_func=MEASURES.__getitem__, key="measure",
        bind="query-params", label_visibility="collapsed",
    )  # fmt: skip
with answer:
    if run := terms.known(shown, term):
        terms.term_card(run, term)
if run:
    terms.neighbor_tables(shown, term, k, on_term=terms.set_term, measure=measure)
