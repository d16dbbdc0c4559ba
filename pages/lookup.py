"""Reverse lookup: describe a word and get it back."""

import streamlit as st

from dewe_core.retrieval.cosine import Cosine
from dewe_core.retrieval.examples import example_description
from dewe_core.ui import lookup_view, run_picker, terms, url
from dewe_core.ui.lookup import dictionary_picker, explanation
from dewe_core.ui.lookup.answer_list import AnswerList
from dewe_core.ui.lookup.filter_menu import filter_menu
from dewe_core.ui.session import is_owner
from dewe_core.ui.text import showing_errors

dictionary_picker.arrive()
shown = run_picker.header("Reverse lookup", "Describe the word that is on the tip of your tongue.")
best = dictionary_picker.answering(shown)

with st.container(horizontal=True, vertical_alignment="bottom"):
    description = st.container(width="stretch")
    dictionary_picker.menu(shown, best)
    with st.container(width=170):
        meant = terms.term_box([best, *shown], "The word I meant", "meant", optional=True)
    filters = filter_menu(best.space)
with description:
    example = "" if filters.pattern or filters.starts_with else example_description(best.space)
    text = url.text_box("Description", "description", example, max_chars=1000, live=lookup_view.typing_pause())
meant = meant if terms.known([best, *shown], meant, "meant") else ""

with st.container(horizontal=True, vertical_alignment="center"):
    with st.container(width="stretch", gap="xsmall"):
        lookup_view.typed_words(best.space, text)
    dictionary_picker.offer_everyday_english()
dictionary_picker.progress(best)
answers = AnswerList(best, text, filters, meant)
why = url.expander("Why this result", "explain")

# What follows is nearly half of a lookup's cost, and a class shares one computer.
if is_owner() or url.toggle("Compare the models", "each_model"):
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(
            "Each model, by cosine alone",
            anchor=False,
            help="The paper's method: add up the vectors of the words as typed, and find the nearest entries.",
        )
        composition = url.switch("Composition", ["Sum", "Product"], "by").lower()
        weighting = "equal" if url.switch("Weights", ["TF-IDF", "Equal"], "weights") == "Equal" else "tfidf"
    for run, column in run_picker.columns(run_picker.for_lookups(shown)):
        with column, showing_errors():
            lookup_view.cosine_column(run, text, Cosine(weighting, composition), filters, meant)
on_map = url.expander("The description on the map", "on_map")

answers.refine()
if why.open:
    with why:
        explanation.why(answers.ranking, meant)
if on_map.open:
    with on_map:
        explanation.description_map(best, text, filters)
