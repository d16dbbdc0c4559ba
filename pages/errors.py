"""Errors: the descriptions that one run gets and the other misses, and why."""

import streamlit as st

from dewe_core.retrieval.query import parse
from dewe_core.runs import error_notes
from dewe_core.ui import job_view, lookup_view, run_picker, url
from dewe_core.ui.session import is_owner, studio
from dewe_core.ui.workbench import errors_view, pair

shown = run_picker.header("Errors", "Where one run finds the term and the other does not. Click a row to see why.")
pair.require(shown)

with st.container(horizontal=True, vertical_alignment="bottom"):
    a, b = pair.choose(shown)
    descriptions = pair.choose_descriptions(a, b)
    by = url.menu("Ranked by", errors_view.METHODS, "method", width=150)
method, corpora = errors_view.METHODS[by], pair.corpora(a, b)

if descriptions and (contrast := job_view.result(studio.workbench.contrast(a.space, b.space, descriptions, method))):
    pair.noise_floor(a, b)
    stored = error_notes.read(*corpora) if is_owner() else {}
    rows = errors_view.choose_rows(contrast, stored, a, b)
    if rows.empty:
        st.info("No description fits.")
    else:
        row = errors_view.listing(rows, a, b)
        with st.container(border=True):
            errors_view.introduce(row, a, b)
            a, b = pair.as_asked(a, b, contrast)
            lookup_view.word_weights(parse(b.space, row["description"], repair=method == "best"), "tfidf")
            if is_owner():
                errors_view.note_form(row, stored, corpora)
            errors_view.explain(row, a, b, method)
