"""Data: bring corpora and vectors in, and take runs out."""

import streamlit as st

from dewe_core.ui import run_picker, url
from dewe_core.ui.data import corpora_view, runs_view
from dewe_core.ui.session import is_owner

run_picker.header("Data", "Bring your own corpus or vectors, and take the results anywhere.", wait=False)
if not is_owner():
    st.info("Only the teacher can add or change data.")
    st.stop()

sections = {
    "Read a corpus": corpora_view.reader,
    "Crawl a wiki": corpora_view.crawler,
    "Open vectors": runs_view.importer,
    "Corpora": corpora_view.library,
    "Runs": runs_view.manager,
}
for tab, section in zip(url.tabs(list(sections), "section"), sections.values(), strict=True):
    if tab.open:
        with tab:
            section()
