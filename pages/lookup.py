"""Reverse lookup: describe a word and get it back."""

import streamlit as st

from dewe_core.retrieval.lookup import rank
from dewe_core.space.examples import example_description
from dewe_core.ui import lookup_view, map_view, run_picker, terms, url
from dewe_core.ui.session import is_owner
from dewe_core.ui.text import plain
from dewe_core.ui.text import showing_errors as faults

shown = run_picker.header("Reverse lookup", "Describe the word that is on the tip of your tongue.")
best = lookup_view.best_run(shown)
example = example_description(best.space)

with st.container(horizontal=True, vertical_alignment="bottom"):
    with st.container(width="stretch"):
        text = url.text_box("Description", "description", example, max_chars=1000, live=lookup_view.typing_pause())
    with st.container(width=220):
        meant = terms.term_box(shown, "The word I meant", "meant", optional=True)
    filters = lookup_view.filter_menu(best.space)
meant = meant if terms.known(shown, meant, "meant") else ""

lookup_view.word_weights(best.space.reader.read(text), "tfidf")
answer = rank(best.space, text, filters=filters)

listing, reasons = st.columns([3, 2], gap="medium")
with listing, st.container(gap="xsmall"):
    st.subheader(
        "Best answer",
        anchor=False,
        help=plain(f"A blend of {best.label}'s vectors, word matching and how well known a term is."),
    )
    lookup_view.rank_line(answer, meant)
    lookup_view.results(answer, "best-answer", 8)
with reasons, st.container(gap="xsmall"):
    if explained := lookup_view.choose_result(answer, meant):
        lookup_view.why_chart(answer, best.space.lexicon.require(explained), height=270)

# What follows is nearly half of a lookup's cost, and a class shares one computer.
if not is_owner() and not url.toggle("Compare the models", "each_model"):
    st.stop()

with st.container(horizontal=True, vertical_alignment="center"):
    st.subheader(
        "Each model, by cosine alone",
        anchor=False,
        help="The paper's method: add up the vectors of the words as typed, and find the nearest entries.",
    )
    composition = url.switch("Composition", ["Sum", "Product"], "by")
    weighting = "equal" if url.switch("Weights", ["TF-IDF", "Equal"], "weights") == "Equal" else "tfidf"
for run, column in run_picker.columns(run_picker.for_lookups(shown)):
    with column, faults():
        lookup_view.word_weights(run.space.reader.read(text, repair=False), weighting)
        ranking = rank(run.space, text, "cosine" if composition == "Sum" else "product", weighting, filters=filters)
        lookup_view.rank_line(ranking, meant)
        lookup_view.results(ranking, f"lookup-{run.id}", 8, by_cosine=True)

on_map = url.expander("The description on the map", "on_map")
if on_map.open:
    with on_map:
        (run,) = map_view.held_still([best])
        held = answer if run.space is best.space else rank(run.space, text, filters=filters)
        lookup_view.description_map(run, map_view.lay_out([run], "UMAP", 2, 1000, None), held)
