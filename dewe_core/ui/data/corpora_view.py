"""The Data page's corpora: reading one, crawling one, and those that are here."""

import os
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from dewe_core.corpus.catalog import catalog
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.languages import LANGUAGES
from dewe_core.corpus.preview import first_documents, read_as, warnings
from dewe_core.corpus.sources import glossary
from dewe_core.corpus.sources.headings import HEADINGS
from dewe_core.io.tables import Row
from dewe_core.io.text_files import COMMON_ENCODINGS
from dewe_core.models.registry import SIDE_BY_SIDE
from dewe_core.models.settings import Settings
from dewe_core.runs import corpora, own_corpora
from dewe_core.server.actions import CRAWL, READ_CORPUS
from dewe_core.ui import job_view, table_view, url
from dewe_core.ui.data.widgets import confirm_deletion, source_box
from dewe_core.ui.session import actions, studio
from dewe_core.ui.text import plain, showing_errors

_PREVIEWED = 50
_LANGUAGE_HELP = "It chooses the stemmer, by which a lookup matches the forms of a word."


def reader() -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        source = source_box(
            "Corpus",
            "A glossary (CSV, xlsx), text, notes, JSON Lines, a wiki dump or a dictd dictionary",
            "Or a path on this computer, or a name such as primer",
            several=True,
        )
    with right:
        terms = source_box(
            "Glossary",
            "Optional: a separate glossary, which then gives all the definitions",
            "Or its path, or a name such as wordnet",
        )

    with st.container(horizontal=True, vertical_alignment="bottom"):
        detect: dict[str, Any] = {"default": None, "placeholder": "Detect it", "width": 260}
        encoding = url.menu(
            "Encoding", COMMON_ENCODINGS, "encoding", format_func=COMMON_ENCODINGS.__getitem__, **detect
        )
        language = url.menu(
            "Language", LANGUAGES, "language", format_func=str.capitalize, help=_LANGUAGE_HELP, **detect
        )
        key = READ_CORPUS, own_corpora.version_of(source), own_corpora.version_of(terms), encoding, language
        asked = st.button("Read and preview", type="primary", disabled=not source or studio.jobs.is_running(key))

    def read(columns: str = "") -> None:
        actions().read_corpus(key, source, terms, columns=columns, encoding=encoding or "", language=language or "")
        st.rerun()

    # Not as a callback, which would miss what was typed just before the click.
    if asked:
        read()
    result = job_view.watch_with_stop(key)
    if isinstance(result, Corpus):
        _preview(result)
    elif result:
        columns = _column_picker(result.rows)
        if st.button("Use these columns", type="primary", disabled=not columns):
            read(columns)


def crawler() -> None:
    with st.form("crawl", border=False):
        category, site, depth, contact = st.columns([3, 3, 1.5, 3])
        wanted = (
            category.text_input("Category", "Computer science"),
            site.text_input("Wiki", "en.wikipedia.org", help="A host, or the address of any page or of api.php."),
            depth.number_input("Depth", 0, 20, 3, help="Levels of subcategories."),
            contact.text_input("Your email or web address", os.environ.get("DEWE_CONTACT", "")),
        )
        st.caption(
            "Your address goes to the wiki with each request, so that its operators can reach you. "
            "If the crawl stops, start the same one again and it resumes."
        )
        if st.form_submit_button("Start crawling", type="primary", disabled=studio.jobs.is_running(CRAWL)):
            actions().crawl(*wanted)
            st.rerun()
    if corpus := job_view.watch_with_stop(CRAWL):
        _preview(corpus)


def library() -> None:
    st.subheader("Yours", anchor=False)
    own = own_corpora.listing()
    if not own:
        st.caption("A corpus that you read or crawl is kept here, and offered on the Train page.")
    for corpus in reversed(own):
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            st.text(corpus.label, width="stretch")
            st.caption(f"Added {corpus.added_at}" if corpus.added else "An edited copy", width="content")
            if st.button("Remove", icon=":material/delete:", key=f"remove-{corpus.id}"):
                cost = corpora.cost_of_removing(corpus, studio.runs())
                confirm_deletion(corpus.label, cost, partial(actions().remove_corpus, corpus.id))

    st.subheader("From their publishers", anchor=False)
    for data_set in catalog().values():
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            with st.container(gap=None):
                st.markdown(f"**{plain(data_set.name)}**: {plain(data_set.about)}")
                st.caption(plain(f"{data_set.credit}. License: {data_set.license}."))
            if data_set.is_here:
                st.badge("On this computer", icon=":material/check:", color="green")
            else:
                job_view.download_button(data_set.name, "Download")


def _preview(corpus: Corpus) -> None:
    if not any(own.origin["source"] == corpus.origin["source"] for own in own_corpora.listing()):
        return  # It has been removed since.
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(plain(corpus.name), anchor=False, width="stretch")
        models = SIDE_BY_SIDE if corpus.entries.definitions else ["skipgram"]
        label = "Train on it" if corpus.entries.definitions else "Train skip-gram only"
        if st.button(label, icon=":material/play_arrow:", disabled=studio.is_training):
            with showing_errors():
                actions().train(corpus.origin, models, Settings.of(None, len(corpus.tokens.values)))
                st.switch_page("pages/train.py")
    if studio.is_training:
        st.caption("Another training is running. Stop it on the Train page, or let it finish.")
        job_view.rerun_when(lambda: not studio.is_training, every=2)
    with st.container(horizontal=True):
        for name, count in corpus.summary().items():
            st.metric(name.replace("_", " ").capitalize(), f"{count:,}")
        for name, value in read_as(corpus).items():
            st.metric(name.capitalize(), value.capitalize() if name == "language" else value)
    for warning in warnings(corpus):
        st.warning(plain(warning))
    table_view.table(first_documents(corpus, _PREVIEWED), "preview", terms=(), tallest=8)


def _column_picker(rows: list[Row]) -> str:
    st.info("It is unclear which column is which. Choose them here.")
    labels = {number: f"{number}: {cell[:40]}" for number, cell in enumerate(rows[0].cells, start=1)}
    shown = pd.DataFrame([row.cells for row in rows], columns=[f"Column {number}" for number in labels])
    st.dataframe(shown, hide_index=True, row_height=32)
    chosen = {}
    for place, (role, column) in enumerate(zip(HEADINGS, st.columns(len(HEADINGS)), strict=True)):
        start = min(place, len(labels) - 1) if role in glossary.REQUIRED else None
        if number := column.selectbox(role.capitalize(), labels, start, labels.__getitem__, placeholder="None"):
            chosen[role] = number
    header = st.toggle("The first row is a header", value=True)
    if chosen["term"] == chosen["definition"]:
        st.caption("Terms and definitions need a column each.")
        return ""
    return ",".join(f"{key}={value}" for key, value in (chosen | {"header": "yes" if header else "no"}).items())
