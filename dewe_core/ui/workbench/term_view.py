"""The parts of the Term page."""

from collections.abc import Sequence

import streamlit as st

from dewe_core.analysis import term_study
from dewe_core.analysis.concordance import concordance
from dewe_core.analysis.term_study import Trajectory
from dewe_core.runs import retraining
from dewe_core.ui import job_view
from dewe_core.ui.figures import CATEGORY_COLORS, axis, chart, figure, legend
from dewe_core.ui.run_picker import Shown, columns
from dewe_core.ui.session import actions, is_owner, on_a_phone, studio
from dewe_core.ui.table_view import score_bar, table
from dewe_core.ui.terms import set_term
from dewe_core.ui.text import plain, plot_text, showing_errors

_CONTEXTS, _USES = 25, 200


def definition(run: Shown, shown: Sequence[Shown], name: str) -> None:
    """Every sense in full, and the words that training took from them."""
    space = run.space
    weights = term_study.definition_weights(space, space.lexicon.require(name), [each.space for each in shown])
    senses = space.definitions(name)
    if not senses:
        st.info(plain(f"“{name}” has no definition, so its vector comes from its contexts alone."))
        return
    text, words = st.columns([2, 3], gap="medium")
    with text, st.container(height=360, border=False):
        for number, sense in enumerate(senses, start=1):
            st.text(f"{number}. {sense}" if len(senses) > 1 else sense)
    with words:
        weights.columns = ["term", "weight", *(f"cosine: {each.label}" for each in shown)]
        layout = {f"cosine: {each.label}": st.column_config.NumberColumn(each.label, format="%.2f") for each in shown}
        layout["weight"] = score_bar(
            "weight", CATEGORY_COLORS[0], float(weights["weight"].max()) if len(weights) else 1
        )
        table(weights, "definition-weights", on_term=set_term, columns=layout, tallest=9)
        st.caption("Each word's weight in the definition (Eq. 4), and its cosine to the term under each model.")


def contexts(run: Shown, name: str, tallest: int = 9) -> None:
    if not (corpus := job_view.result(studio.corpus(run.space))):
        return
    term = run.space.terms[run.space.lexicon.require(name)]
    window, width = (2, 130) if on_a_phone() else (7, 370)
    lines = concordance(corpus, term, _CONTEXTS, window)
    if lines.empty:
        st.info(plain(f"The corpus never mentions “{term}”, so only its definition can place it."))
        return
    layout = {
        "before": st.column_config.TextColumn(alignment="right", width=width),
        "mention": st.column_config.TextColumn(alignment="center"),
        "after": st.column_config.TextColumn(width=width),
    }
    lines["document"] = lines["document"].where(lines["document"] != "")
    table(lines, "contexts", terms=["document"], on_term=set_term, columns=layout, tallest=tallest)
    mentions = corpus.lexicon.counts[corpus.lexicon.require(term)]
    if mentions > len(lines):
        st.caption(f"{len(lines)} of {mentions:,} mentions, spread evenly through the corpus.")


def uses(run: Shown, name: str) -> None:
    rows, count = term_study.definitions_using(run.space, run.space.lexicon.require(name), _USES)
    if not count:
        st.info(plain(f"No other definition uses “{name}”."))
        return
    layout = {
        "weight": score_bar("weight", CATEGORY_COLORS[0], float(rows["weight"].max())),
        "term": st.column_config.TextColumn(width=220),
    }
    table(rows, "used-in", on_term=set_term, columns=layout, tallest=9)
    if count > len(rows):
        st.caption(f"Of the {count:,} definitions that use it, the {len(rows)} in which it weighs most.")


def journeys(shown: Sequence[Shown], name: str) -> None:
    for run, column in columns(shown):
        with column, showing_errors():
            row = run.space.require_trained(name)
            if found := term_study.trajectory(run.space, run.space.require_history(), row) or _followed(run, row):
                _draw(found, run)
    st.caption("Neighbors here are found among the terms that a run's history follows: the 5,000 best known.")


def _followed(run: Shown, row: int) -> Trajectory | None:
    """For a term that the history leaves out, the run is trained again."""
    job = studio.jobs.get(("follow", run.id, run.space.terms[row]))
    if job and job.result:
        return job.result
    if not (job and job.running):
        st.caption("This run's history does not follow this term.")
        if is_owner() and retraining.can_retrain(run.space.provenance) and run.id not in studio.live_spaces():
            st.button(
                f"Train again and follow it ({max(run.space.provenance.seconds, 1):,.0f} s)",
                icon=":material/replay:",
                key=f"follow-{run.id}",
                on_click=lambda: actions().follow_term(run.id, run.space.terms[row]),
            )
    job_view.watch(job)
    return None


def _draw(trajectory: Trajectory, run: Shown) -> None:
    colors = dict(zip(trajectory.cosines, CATEGORY_COLORS, strict=False))
    traces = [
        {"type": "scatter", "mode": "lines", "name": plot_text(term), "line": {"color": colors[term]}}
        | {"x": trajectory.nearest["epoch"].to_numpy(), "y": cosines}
        for term, cosines in trajectory.cosines.items()
    ]
    plot = figure(traces, 210, xaxis=axis("epoch"), yaxis=axis("cosine"), showlegend=False)
    chart(plot, f"trajectory-{run.id}", "The cosines to the last neighbors, through training")
    with st.container(height=76, border=False):
        legend(colors.items())
    layout = {str(name): st.column_config.TextColumn(width=96) for name in trajectory.nearest}
    layout["epoch"] = st.column_config.NumberColumn(format="%.1f", width=52)
    table(
        trajectory.nearest, f"training-{run.id}", terms=trajectory.nearest.columns[1:], on_term=set_term, columns=layout
    )
