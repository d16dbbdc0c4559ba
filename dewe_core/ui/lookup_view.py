"""What the pages that rank a description share: its words, its target's rank, and one model's results."""

import html
from collections.abc import Sequence

import numpy as np
import streamlit as st

from dewe_core.analysis.profile import snippet, why_no_neighbors
from dewe_core.corpus.tokenizer import unmarked
from dewe_core.models.registry import DEFAULT_MODEL
from dewe_core.retrieval.cosine import Cosine
from dewe_core.retrieval.filters import Filters
from dewe_core.retrieval.intents import understand
from dewe_core.retrieval.query import Query, parse
from dewe_core.retrieval.ranking import Ranking, rank
from dewe_core.space.space import Space
from dewe_core.ui import url
from dewe_core.ui.run_picker import Shown
from dewe_core.ui.session import is_owner
from dewe_core.ui.table_view import table
from dewe_core.ui.text import plain

_ROWS = 8


def best_run(shown: Sequence[Shown]) -> Shown:
    """Whose vectors the best answer uses."""
    defined = [run for run in shown if run.space.entries] or shown
    return next((run for run in defined if run.space.provenance.model == DEFAULT_MODEL), defined[-1])


def typing_pause() -> str:
    """A class shares one computer, so a student's lookup waits for a gap between words, and not between letters."""
    return url.TYPING_PAUSE if is_owner() else "400ms"


def typed_words(space: Space, text: str) -> None:
    word_weights(parse(space, understand(space, text).description), "tfidf")


def word_weights(query: Query, weighting: str) -> None:
    """Each typed word with its weight, shaded by it. Then what was ignored or read as another word."""
    weights = query.weights(weighting).tolist()
    chips, heaviest = [], max(weights, default=0) or 1
    for (typed, row, note), weight in zip(query.words[:60], weights, strict=False):
        known, term = row >= 0, query.lexicon.terms[row]
        renamed = known and (note or unmarked(term).casefold() != typed.casefold())
        text = html.escape(f"{typed} → {term}" if renamed else typed)
        body = f'{text} <small style="opacity:.75">{weight:.0%}</small>' if known else f"<s>{text}</s>"
        if query.unseen and (known or typed in query.unseen):  # The weights leave those words out, so none is shown.
            body, weight = text, heaviest / 2
        shade = f"background:rgba(136,120,216,{0.06 + 0.4 * weight / heaviest:.2f})"
        chips.append(f'<span style="{shade};padding:.1rem .5rem;border-radius:.5rem">{body}</span>')
    st.html(f'<div style="display:flex;flex-wrap:wrap;gap:.3rem">{"".join(chips)}</div>')
    if notes := list(dict.fromkeys(f"“{word.typed}”: {word.note}" for word in query.words if word.note)):
        st.caption(plain(" · ".join(notes[:8])))


def rank_line(ranking: Ranking, meant: str) -> None:
    if not meant:
        return
    row = ranking.space.lexicon.find(meant)
    place = None if row is None else ranking.rank(row)
    if row is not None and place is not None:
        among = np.count_nonzero(ranking.rivals > -np.inf)
        st.markdown(f"**{plain(ranking.space.terms[row])}** is at rank **{place:,}** of {max(among, place):,}")
    elif row is not None and not ranking.space.trained[row] and ranking.account.senses(row) is None:
        st.caption(plain(why_no_neighbors(ranking.space, meant)))
    else:
        st.caption(plain(f"“{meant}” cannot be an answer here: it has no entry, or a filter leaves it out."))


def cosine_column(run: Shown, text: str, scorer: Cosine, filters: Filters, meant: str) -> None:
    word_weights(parse(run.space, text, repair=False), scorer.weighting)
    ranking = rank(run.space, text, scorer, filters=filters)
    rank_line(ranking, meant)
    rows = ranking.table(_ROWS)
    if rows.empty:
        st.info("No term passes the filters.")
        return
    if run.space.entries:
        rows["definition"] = [snippet(ranking.definition(row), 58) for row in ranking.best(_ROWS).tolist()]
    layout = {
        "term": st.column_config.TextColumn(width=115),
        "score": st.column_config.NumberColumn("cosine" if text else "score", format="%.3f", width=58),
        "definition": st.column_config.TextColumn(width=175),
    }
    table(rows, f"lookup-{run.id}", columns=layout, tallest=_ROWS, wrap=bool(run.space.entries))
