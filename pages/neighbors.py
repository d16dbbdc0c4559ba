"""Neighbors: one term's nearest terms, under each model."""

import streamlit as st

from dewe_core.space.measures import MEASURES
from dewe_core.ui import run_picker, terms
from dewe_core.ui.text import plain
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
    elif composing := [each for each in shown if each.space.can_compose(term)]:
        run = composing[0]
        st.caption(plain(f"{run.label} makes a vector for it all the same, from its spelling."))
if run:
    terms.neighbor_tables(shown, term, k, on_term=terms.set_term, measure=measure)
