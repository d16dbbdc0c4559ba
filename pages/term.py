"""Term: all that is known of one term, and what another definition would do to it."""

import streamlit as st

from dewe_core.ui import run_picker, terms
from dewe_core.ui.url import switch
from dewe_core.ui.workbench import term_view, what_if_view

what_if_view.show_when_done()
shown = run_picker.header("Term", "One term: its definition, its contexts, its neighbors, and how it got there.")

question, answer = st.columns([1, 3], gap="medium")
with question:
    term = terms.term_box(shown)
with answer:
    # The last run with definitions is used for all, so that after a "what if" the new definition shows.
    if run := terms.known(sorted(shown, key=lambda each: bool(each.space.entries))[::-1], term):
        terms.term_card(run, term, link=False)

views = ["Neighbors", "Definition", "Contexts", "Used in", "Through training", "What if"]
view = switch("View", views, "view")
if view == "What if":
    what_if_view.what_moved(shown, term)
    what_if_view.form(shown, term)
elif not run:
    st.caption("To add it as a new entry, give it a definition under What if.")
elif view == "Neighbors":
    terms.neighbor_tables(shown, term, 10, on_term=terms.set_term)
elif view == "Definition":
    term_view.definition(run, shown, term)
elif view == "Contexts":
    term_view.contexts(run, term)
elif view == "Used in":
    term_view.uses(run, term)
else:
    term_view.journeys(shown, term)
