"""The parts of the Errors page."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from dewe_core.corpus.identity import Identity
from dewe_core.evaluation.contrast import OUTCOMES, TOP, Contrast
from dewe_core.retrieval.ranking import rank, scorer_for
from dewe_core.runs import error_notes
from dewe_core.runs.error_notes import Note, Notes
from dewe_core.ui import lookup_view, terms, url
from dewe_core.ui.figures import axis, chart, figure
from dewe_core.ui.run_picker import Shown
from dewe_core.ui.session import actions, is_owner
from dewe_core.ui.table_view import table
from dewe_core.ui.text import plain, plot_text, showing_errors
from dewe_core.ui.workbench.compare_view import BEYOND_NOISE, YES

METHODS = {"Cosine": "cosine", "Best answer": "best"}
_USUAL_TAGS = ("rare target", "unknown word", "thin definition", "wrong sense", "vague description", "near miss")
_EVERYTHING = "all"


def choose_rows(contrast: Contrast, stored: Notes, a: Shown, b: Shown) -> pd.DataFrame:
    """The rows of one outcome and tag, with their notes, the largest difference first."""
    rows = error_notes.beside(contrast.table, stored)
    counts = {**rows["outcome"].value_counts(), _EVERYTHING: len(rows)}
    names = dict(zip(OUTCOMES, (f"Only {b.label}", f"Only {a.label}", "Neither", "Both"), strict=True))
    labels = {key: f"{plain(name)} ({counts.get(key, 0)})" for key, name in ({_EVERYTHING: "All"} | names).items()}

    with st.container(horizontal=True, vertical_alignment="bottom"):
        question = f"Who has the target in the top {TOP}"
        outcome = url.switch(question, labels, "outcome", labels=labels, label_visibility="visible", wrap=True)
        tag = url.menu("Tagged", _tags(stored), "tag", None, placeholder="Any", width=200)
    tagged = [
        not tag or tag in stored.get(key, Note()).tags for key in zip(rows["target"], rows["description"], strict=True)
    ]
    rows = rows[((rows["outcome"] == outcome) | (outcome == _EVERYTHING)) & np.array(tagged)]
    return rows.sort_values("gain", key=abs, ascending=False, kind="stable")


def listing(rows: pd.DataFrame, a: Shown, b: Shown) -> pd.Series[Any]:
    """Returns the row to explain: the one in the URL, or else the first."""
    asked = url.get("row")
    chosen = next((place for place in rows.index if str(place + 1) == asked), rows.index[0])
    names = {"rank A": f"rank: {a.label}", "rank B": f"rank: {b.label}"}
    layout = {
        "row": st.column_config.NumberColumn(width=45),
        "term": st.column_config.TextColumn(width=130),
        "description": st.column_config.TextColumn(width=330),
        names["rank A"]: st.column_config.NumberColumn(a.label, format="localized", width=85, help="Its rank"),
        names["rank B"]: st.column_config.NumberColumn(b.label, format="localized", width=85, help="Its rank"),
        "gain": st.column_config.NumberColumn(format="%+.1f", width=55, help="+1 for each halving of the rank"),
        "beyond noise": st.column_config.TextColumn(help=BEYOND_NOISE, width=102),
        "mentions": st.column_config.NumberColumn(format="localized", width=78),
        "tags": st.column_config.TextColumn(width=90),
        "note": st.column_config.TextColumn(width=90),
    }
    shown = rows.rename(columns=names).assign(row=rows.index + 1)
    table(
        shown[[name for name in layout if name in shown]].replace(YES),
        "-".join(["errors", *filter(None, map(url.get, ("set", "outcome")))]),
        columns=layout,
        tallest=6,
        on_row=lambda place: url.change(row=str(rows.index[place] + 1)),
        edited=is_owner(),
    )
    return rows.loc[chosen]


def introduce(row: pd.Series[Any], a: Shown, b: Shown) -> None:
    """The target, with its definition if either run has that."""
    knowing = [run for run in (b, a) if row["term"] in run.space]
    if run := max(knowing, key=lambda run: bool(run.space.entries), default=None):
        terms.term_card(run, row["term"])
    else:
        st.warning(plain(f"“{row['term']}” is {b.space.lexicon.why_unknown(row['term'])}."))


def explain(row: pd.Series[Any], a: Shown, b: Shown, method: str) -> None:
    """Each word's share in the target's score under the two runs, and what each run answered."""
    reasons, *answers = st.columns([4, 3, 3], gap="medium")
    traces: list[dict[str, Any]] = []
    for run, column in zip((a, b), answers, strict=True):
        with column, st.container(gap="xsmall"), showing_errors():
            run.heading()
            ranking = rank(run.space, row["description"], scorer_for(method))
            lookup_view.rank_line(ranking, row["term"])
            widths = {
                "term": st.column_config.TextColumn(width=200),
                "score": st.column_config.NumberColumn(format="%.2f", width=60),
            }
            table(ranking.table(8), f"answers-{run.id}", columns=widths)
            if (target := run.space.lexicon.find(row["term"])) is not None and ranking.rank(target):
                shares = ranking.why(target).groupby("part", sort=False)["share"].sum()
                traces.append(
                    {"type": "bar", "orientation": "h", "name": plot_text(run.label), "marker": {"color": run.color}}
                    | {"x": shares.to_numpy(), "y": [plot_text(part, 24) for part in shares.index]}
                )
    if traces:
        words = axis(type="category", autorange="reversed", dtick=1)
        height = max(370, 26 * len(traces[0]["y"]))
        plot = figure(traces, height, xaxis=axis("share of the target's score"), yaxis=words, showlegend=False)
        with reasons:
            chart(plot, "why", "Each word's share in the target's score, under each run")


def note_form(row: pd.Series[Any], stored: Notes, corpora: Sequence[Identity]) -> None:
    key = row["target"], row["description"]
    note = stored.get(key, Note())

    def save() -> None:
        typed = Note(st.session_state[f"tags-{name}"], st.session_state[f"note-{name}"])
        for corpus in corpora:
            actions().save_note(corpus, *key, typed)
        st.toast("Saved", icon=":material/check:")

    name, tags = hash((*corpora, key)), dict.fromkeys([*_tags(stored), *_USUAL_TAGS])
    left, right = st.columns(2)
    left.multiselect(
        "Tags", tags, note.tags, key=f"tags-{name}", accept_new_options=True, placeholder="Choose or type a tag",
        on_change=save,
    )  # fmt: skip
    right.text_input("Note", note.text, error_notes.LONGEST_NOTE, f"note-{name}", on_change=save)


def _tags(stored: Notes) -> list[str]:
    return sorted({tag for note in stored.values() for tag in note.tags})
