"""Asking for a term, and presenting it."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from dewe_core.analysis import profile
from dewe_core.errors import UnknownTermError
from dewe_core.retrieval.examples import example_term
from dewe_core.ui import url
from dewe_core.ui.run_picker import Shown, columns
from dewe_core.ui.table_view import score_bar, table
from dewe_core.ui.text import plain

_SENSES_SHOWN = 3


def set_term(term: str, key: str = "term") -> None:
    url.change(**{key: term})


def term_box(
    shown: Sequence[Shown], label: str = "Term", key: str = "term", *, optional: bool = False, **options: Any
) -> str:
    """The term that is typed. If the box is empty and not optional, an example is used."""
    return url.text_box(label, key, "" if optional else example_term(shown[0].space), **options)


def known(shown: Sequence[Shown], name: str, key: str = "term") -> Shown | None:
    """The first run that has a term. If none does, this says why and offers near spellings."""
    found = next((run for run in shown if name in run.space), None)
    try:
        if name and not found:
            shown[0].space.lexicon.require(name)
    except UnknownTermError as error:
        st.warning(plain(error.reason))
        with st.container(horizontal=True, vertical_alignment="center"):
            if error.suggestions:
                st.text("Did you mean")
            for place, term in enumerate(error.suggestions):
                st.button(plain(term), key=f"suggestion-{key}-{place}", on_click=set_term, args=(term, key))
    return found


def term_card(run: Shown, name: str, *, link: bool = True) -> None:
    """A term's title, frequency and definition, and the way to its page."""
    space = run.space
    row, senses = space.lexicon.require(name), space.definitions(name)
    with st.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader(plain(space.terms[row]), anchor=False, width="content")
            st.caption(plain(profile.summary(space, row)), width="stretch")
            if link:
                query = {"run": url.get_all("run"), "term": space.terms[row]}
                st.page_link("pages/term.py", label="All about it", icon=":material/article:", query_params=query)
        for number, sense in enumerate(senses[:_SENSES_SHOWN], start=1):
            st.text(f"{number}. {profile.snippet(sense, 140)}" if len(senses) > 1 else profile.snippet(sense, 320))
        if len(senses) > _SENSES_SHOWN:
            st.caption(f"and {len(senses) - _SENSES_SHOWN} more")


def neighbor_tables(
    shown: Sequence[Shown], name: str, k: int, on_term: Callable[[str], None] | None = None, measure: str = "cosine"
) -> None:
    tables = profile.neighbors_side_by_side([run.space for run in shown], name, k, measure)
    for (run, column), neighbors in zip(columns(shown), tables, strict=True):
        with column:
            if neighbors is None:
                st.info(plain(profile.why_no_neighbors(run.space, name)))
                continue
            marks = {"only this": "◆ only this", "some": "○ some", "all": "● all"}
            layout = {
                "term": st.column_config.TextColumn(width=150),
                "score": st.column_config.NumberColumn("distance", format="%.3f", width=110)
                if measure == "euclidean"
                else score_bar(measure, run.color),
                "found by": st.column_config.TextColumn(width=90),
            }
            table(
                neighbors.replace({"found by": marks}),
                f"neighbors-{run.id}",
                on_term=on_term,
                columns=layout,
                tallest=25,
            )
