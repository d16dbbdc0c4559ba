"""The parts of the Errors page."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from dewe_core.evaluation.contrast import OUTCOMES, TOP, Contrast
from dewe_core.runs import notes
from dewe_core.runs.notes import Note
from dewe_core.space.lookup import rank
from dewe_core.ui import lookup_view, runs, terms
from dewe_core.ui.compare_view import BEYOND_NOISE
from dewe_core.ui.runs import Shown
from dewe_core.ui.session import actions, is_owner
from dewe_core.ui.tables import table
from dewe_core.ui.text import faults, plain

METHODS = {"Cosine": "cosine", "Best answer": "best"}
_USUAL_TAGS = ("rare target", "unknown word", "thin definition", "wrong sense", "vague description", "near miss")
_EVERYTHING = "all"

Notes = Mapping[tuple[str, str], Note]


def choose_rows(contrast: Contrast, stored: Notes, a: Shown, b: Shown) -> pd.DataFrame:
    """The rows of one outcome and tag, with their notes, the largest difference first."""
    found = [
        stored.get(key, Note()) for key in zip(contrast.table["target"], contrast.table["description"], strict=True)
    ]
    rows = contrast.table.assign(tags=[", ".join(note.tags) for note in found], note=[note.text for note in found])
    counts = {**rows["outcome"].value_counts(), _EVERYTHING: len(rows)}
    names = dict(zip(OUTCOMES, (f"Only {b.label}", f"Only {a.label}", "Neither", "Both"), strict=True))
    labels = {key: f"{plain(name)} ({counts.get(key, 0)})" for key, name in (names | {_EVERYTHING: "All"}).items()}

    with st.container(horizontal=True, vertical_alignment="bottom"):
        # The labels hold counts that change, so the URL keeps the outcome's own name.
        asked = st.query_params.get("outcome", "")
        st.session_state["outcome_picked"] = outcome = asked if asked in labels else _EVERYTHING
        st.segmented_control(
            f"Who has the target in the top {TOP}",
            labels,
            format_func=labels.__getitem__,
            required=True,
            key="outcome_picked",
            on_change=lambda: st.query_params.update(outcome=st.session_state["outcome_picked"]),
        )
        tag = st.selectbox("Tag", _tags(stored), None, placeholder="Any", key="tag", bind="query-params", width=200)
    rows = rows[
        [
            outcome in (_EVERYTHING, row) and (not tag or tag in note.tags)
            for row, note in zip(rows["outcome"], found, strict=True)
        ]
    ]
    return rows.sort_values("gain", key=abs, ascending=False, kind="stable")


def listing(rows: pd.DataFrame, a: Shown, b: Shown) -> "pd.Series[Any]":
    """Returns the row to explain: the one in the URL, or else the first."""
    asked = st.query_params.get("row", "")
    chosen = next((place for place in rows.index if str(place + 1) == asked), rows.index[0])
    names = {"rank A": f"rank: {a.label}", "rank B": f"rank: {b.label}"}
    layout = {
        "row": st.column_config.TextColumn(width=55),
        "term": st.column_config.TextColumn(width=130),
        "description": st.column_config.TextColumn(width=330),
        names["rank A"]: st.column_config.NumberColumn(a.label, format="localized", width=85, help="Its rank"),
        names["rank B"]: st.column_config.NumberColumn(b.label, format="localized", width=85, help="Its rank"),
        "gain": st.column_config.NumberColumn(format="%+.1f", width=55, help="+1 for each halving of the rank"),
        "beyond noise": st.column_config.CheckboxColumn(help=BEYOND_NOISE, width=102),
        "mentions": st.column_config.NumberColumn(format="localized", width=78),
        "tags": st.column_config.TextColumn(width=90),
        "note": st.column_config.TextColumn(width=90),
    }
    shown = rows.rename(columns=names).assign(row=[f"{place + 1}{' ◀' * (place == chosen)}" for place in rows.index])
    table(
        shown[[name for name in layout if name in shown]],
        "errors",
        columns=layout,
        tallest=6,
        on_row=lambda place: st.query_params.update(row=str(rows.index[place] + 1)),
    )
    return rows.loc[chosen]


def explain(row: "pd.Series[Any]", a: Shown, b: Shown, method: str) -> None:
    """What each run made of a description: its words' shares in the target's score, and what came first instead."""
    term, text = row["term"], row["description"]
    if owner := terms.known([b, a], term, "meant"):
        terms.term_card(owner, term)
    with faults():
        lookup_view.word_weights(b.space.reader.read(text), "tfidf")
    for run, column in runs.columns([a, b]):
        with column, faults():
            ranking = rank(run.space, text, method)
            lookup_view.rank_line(ranking, term)
            if (target := run.space.lexicon.find(term)) is not None and ranking.rank(target):
                lookup_view.why_chart(ranking, target, 230, f"why-{run.id}")
            lookup_view.results(ranking, f"answers-{run.id}", 5, narrow=method == "cosine")


def note_form(row: "pd.Series[Any]", stored: Notes, corpus: str) -> None:
    key = row["target"], row["description"]
    note = stored.get(key, Note())
    if not is_owner():
        if note.tags or note.text:
            st.text(" · ".join(filter(None, [*note.tags, note.text])))
        return

    def save() -> None:
        typed = Note(st.session_state[f"tags-{name}"], st.session_state[f"note-{name}"])
        actions().save_note(corpus, *key, typed)
        st.toast("Saved", icon=":material/check:")

    name, tags = hash((corpus, key)), dict.fromkeys([*_tags(stored), *_USUAL_TAGS])
    left, right = st.columns(2)
    left.multiselect(
        "Tags", tags, note.tags, key=f"tags-{name}", accept_new_options=True, placeholder="Choose or type a tag",
        on_change=save,
    )  # fmt: skip
    right.text_input("Note", note.text, notes.LONGEST_NOTE, f"note-{name}", on_change=save)


def _tags(stored: Notes) -> list[str]:
    return sorted({tag for note in stored.values() for tag in note.tags})
