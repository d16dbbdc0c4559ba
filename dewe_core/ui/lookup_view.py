"""The parts of the reverse-lookup page."""

import html
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import streamlit as st

from dewe_core.analysis.profile import snippet, why_no_neighbors
from dewe_core.corpus.tokenizer import unmarked
from dewe_core.models.registry import DEFAULT_MODEL
from dewe_core.projection.maps import Atlas
from dewe_core.retrieval.filters import Filters
from dewe_core.retrieval.lookup import Ranking
from dewe_core.retrieval.query import Reading
from dewe_core.space.space import Space
from dewe_core.ui import url
from dewe_core.ui.figures import CATEGORY_COLORS, MUTED, axis, chart, figure, legend, opening_terms
from dewe_core.ui.map_figure import Highlight, group_legend, groups, map_figure
from dewe_core.ui.map_view import map_width
from dewe_core.ui.run_picker import Shown
from dewe_core.ui.session import is_owner, on_a_phone
from dewe_core.ui.table_view import table
from dewe_core.ui.text import plain, plot_text

_LONGEST_FILTER = 40
_WORD_COUNTS = (1, 2, 3, 4)


def best_run(shown: Sequence[Shown]) -> Shown:
    """Whose vectors the best answer uses."""
    defined = [run for run in shown if run.space.entries] or shown
    return next((run for run in defined if run.space.provenance.model == DEFAULT_MODEL), defined[-1])


def typing_pause() -> str:
    """A class shares one computer, so a student's lookup waits for a gap between words, and not between letters."""
    return url.TYPING_PAUSE if is_owner() else "400ms"


def filter_menu(space: Space) -> Filters:
    categories = sorted(space.entries.by_category) if space.entries else []
    parts = list(space.entries.by_part_of_speech) if space.entries else []
    asked = (
        url.get("starts")[:_LONGEST_FILTER].strip(),
        url.get("pattern")[:_LONGEST_FILTER].strip(),
        url.chosen("words", _WORD_COUNTS, None),
        url.chosen("category", categories, ""),
        url.chosen("part", parts, ""),
    )
    active = sum(map(bool, asked))
    menu = url.popover(f"Filters ({active})" if active else "Filters", "filters", icon=":material/filter_list:")
    if menu.open:
        with menu:
            url.text_box("First letters", "starts", max_chars=_LONGEST_FILTER)
            about = "As in `c?mp*`, where `?` stands for one character, and `*` for any number."
            url.text_box("Pattern", "pattern", max_chars=_LONGEST_FILTER, help=about)
            url.switch("Number of words", _WORD_COUNTS, "words", None, label_visibility="visible")
            if categories:
                url.menu("Category", categories, "category", None)
            if parts:
                url.menu("Part of speech", parts, "part", None)
    return Filters(*asked)


def word_weights(reading: Reading, weighting: str) -> None:
    """Each typed word with its weight, shaded by it. Then what was ignored or read as another word."""
    weights = reading.weights(weighting).tolist()
    chips, heaviest = [], max(weights, default=0) or 1
    for (typed, row, note), weight in zip(reading.words[:60], weights, strict=False):
        known, term = row >= 0, reading.lexicon.terms[row]
        renamed = known and (note or unmarked(term).casefold() != typed.casefold())
        text = html.escape(f"{typed} → {term}" if renamed else typed)
        body = f'{text} <small style="opacity:.75">{weight:.0%}</small>' if known else f"<s>{text}</s>"
        shade = f"background:rgba(136,120,216,{0.06 + 0.4 * weight / heaviest:.2f})"
        chips.append(f'<span style="{shade};padding:.1rem .5rem;border-radius:.5rem">{body}</span>')
    st.html(f'<div style="display:flex;flex-wrap:wrap;gap:.3rem">{"".join(chips)}</div>')
    if notes := list(dict.fromkeys(f"“{word.typed}”: {word.note}" for word in reading.words if word.note)):
        st.caption(plain(" · ".join(notes[:8])))


def rank_line(ranking: Ranking, meant: str) -> None:
    if not meant:
        return
    row = ranking.space.lexicon.find(meant)
    place = None if row is None else ranking.rank(row)
    if row is not None and place is not None:
        among = np.count_nonzero(ranking.rivals > -np.inf)
        st.markdown(f"**{plain(ranking.space.terms[row])}** is at rank **{place:,}** of {max(among, place):,}")
    elif row is not None and not ranking.space.trained[row] and not ranking.evidence:
        st.caption(plain(why_no_neighbors(ranking.space, meant)))
    else:
        st.caption(plain(f"“{meant}” cannot be an answer here: it has no entry, or a filter leaves it out."))


def results(ranking: Ranking, name: str, k: int, *, by_cosine: bool = False) -> None:
    """Cosines stand in one model's narrow column."""
    narrow = by_cosine or on_a_phone()
    rows = ranking.table(k)
    rows["definition"] = [snippet(ranking.definition(row), 58 if narrow else 62) for row in ranking.best(k).tolist()]
    if rows.empty:
        st.info("No term passes the filters.")
        return
    layout = {
        "term": st.column_config.TextColumn(width=115 if narrow else 165),
        "score": st.column_config.NumberColumn("cosine" if by_cosine else "score", format="%.3f", width=58),
        "definition": st.column_config.TextColumn(width=175 if narrow else 425),
    }
    defined = bool(ranking.space.entries)
    table(
        rows if defined else rows.drop(columns="definition"), name, columns=layout, tallest=k, wrap=narrow and defined
    )


def why_chart(ranking: Ranking, row: int, height: int) -> None:
    """A term's score as the share of each typed word, by kind of evidence."""
    # Summed in plain dicts: with pandas' groupby, this chart took a quarter of a keystroke's time.
    shares = ranking.why(row).to_numpy().tolist()
    totals: dict[str, float] = defaultdict(float)
    for part, _, share in shares:
        totals[part] += share
    labels = {part: plot_text(part, 32) for part in sorted(totals, key=lambda part: -abs(totals[part]))[:9]}
    kinds: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for part, kind, share in shares:
        kinds[kind][labels.get(part, "all the rest")] += share
    colors = {"vectors": CATEGORY_COLORS[0], "same words": CATEGORY_COLORS[3], "similar words": CATEGORY_COLORS[4]}
    traces = [
        {"type": "bar", "orientation": "h", "name": kind, "marker": {"color": colors.get(kind, MUTED)}}
        | {"x": list(bars.values()), "y": list(bars), "hovertemplate": "%{x:.3f}"}
        for kind, bars in kinds.items()
    ]
    order = [*labels.values(), *["all the rest"] * (len(totals) > len(labels))]
    parts = axis(type="category", categoryorder="array", categoryarray=order[::-1], dtick=1)
    plot = figure(
        traces,
        height,
        barmode="relative",
        showlegend=False,
        yaxis=parts,
        xaxis=axis(f"adding up to {ranking.scores[row]:.2f}"),
    )
    chart(plot, "why", "The share of each typed word in the score")
    legend((kind, colors.get(kind, MUTED)) for kind in kinds)


def description_map(run: Shown, atlas: Atlas, ranking: Ranking) -> None:
    rows, spaces = ranking.best(8), [run.space]
    points = np.concatenate([atlas.point_for(spaces, 0, ranking.vector[None]), atlas.points_of(spaces, 0, rows)])
    highlight = Highlight(["your description", *(run.space.terms[row] for row in rows.tolist())], points)
    found = groups(run.space, atlas.rows[0])
    chart(
        map_figure(atlas.terms, atlas.points[0], found, (map_width(), 460), highlight),
        "description-map",
        "The description on the map",
        tools=True,
        **opening_terms("description-map", [*atlas.terms, "", *highlight.names[1:]]),
    )
    group_legend(found)


def choose_result(ranking: Ranking, meant: str) -> str | None:
    """Which result to explain. The word that was meant comes first, if it is a candidate."""
    space = ranking.space
    rows = [row for row in space.rows_of([meant]).tolist() if row >= 0 and ranking.rank(row)] + ranking.best(8).tolist()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Why this result", anchor=False, width="content")
        results = dict.fromkeys(space.terms[row] for row in rows)
        result: str | None = url.menu("Result", results, "why", label_visibility="collapsed")
    return result
