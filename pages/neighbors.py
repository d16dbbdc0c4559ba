"""Neighbors: one term's nearest terms, under each model."""

import streamlit as st

from dewe_core.space.measures import MEASURES
from dewe_core.ui import run_picker, terms
from dewe_core.ui.url import switch

shown = run_picker.header("Neighbors", "The nearest terms. Click one to move on to it.")

question, answer = st.columns([1, 3], gap="medium")
with question, st.container(gap="xsmall"):
    term = terms.term_box(shown)
    k = switch("How many", [10, 25, 100], "k")
    measure = switch("Measure", MEASURES, "measure", format_func=MEASURES.__getitem__)
with answer:
    if run := terms.known(shown, term):
        terms.term_card(run, term)
if run:
    terms.neighbor_tables(shown, term, k, on_term=terms.set_term, measure=measure)
