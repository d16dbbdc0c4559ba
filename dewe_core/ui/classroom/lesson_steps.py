"""What each step of the lesson shows beside its prose. A choice made at one step carries into the later ones."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from dewe_core.classroom import lesson
from dewe_core.evaluation.descriptions import description_sets, read_descriptions
from dewe_core.evaluation.reverse_dictionary import hits, ranks
from dewe_core.models.registry import MODELS
from dewe_core.retrieval.ranking import rank, scorer_for
from dewe_core.runs.jobs import Job
from dewe_core.ui import job_view, lookup_view, run_picker, url
from dewe_core.ui.classroom import lesson_figures as figures
from dewe_core.ui.figures import ACCENT
from dewe_core.ui.session import studio
from dewe_core.ui.table_view import table
from dewe_core.ui.text import plain, showing_errors

_CHOICES = {"mention": (1, 1, 1000), "window": (2, 1, 5), "negatives": (3, 1, 10), "draw": (1, 1, 1000)}
"""The default, the minimum and the maximum of each choice."""
_CHOICES |= {"updates": (0, 0, lesson.MOST_UPDATES)}


def training() -> Job[Any]:
    """Anyone may start this one: it is small, saves nothing, and runs once for all."""
    return studio.jobs.get("lesson") or studio.jobs.start("lesson", lesson.train_both)


def company(term: str) -> None:
    figures.concordance(lesson.mentions(term)[:10], hidden=not url.toggle("Show the word", "reveal"))


def window(term: str) -> None:
    places, widths = st.columns(2, gap="medium")
    with places:
        _slider("Mention", "mention", max(min(len(lesson.mentions(term)), 20), 2))
    with widths:
        _slider("Words on each side", "window")
    mention = _mention(term)
    figures.window_line(mention, _chosen("window"))
    table(lesson.true_pairs(mention.window(_chosen("window")), mention.center), "pairs", tallest=8)
    st.caption("The vectors are still random, and so are the probabilities. Training must raise them.")


def negatives(term: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        _slider("Negatives", "negatives")
        st.button("Draw again", icon=":material/casino:", on_click=_choose, args=("draw", _chosen("draw") + 1))
    around = figures.chips(lesson.names(_mention(term).window(_chosen("window"))), figures.BLUE)
    drawn = figures.chips(lesson.names(_negatives()), ACCENT)
    figures.large(f"{around} go with {figures.chips([term], figures.GREEN)} and not with {drawn}")
    percent = st.column_config.NumberColumn(format="%.3f%%")
    layout = dict.fromkeys(["share of the text", "chance as a negative"], percent)
    table(lesson.noise_table(_negatives()), "negatives", terms=(), columns=layout, tallest=8)


def update(term: str) -> None:
    mention = _mention(term)
    updates = lesson.context_updates(
        mention.window(_chosen("window")), mention.center, _negatives(), _chosen("updates")
    )
    _stepper(
        updates, lesson.CONTEXT_RATE, "For the center and a negative, the probability is the mean over the window."
    )


def definition(term: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(term)}**: {plain(lesson.first_sentence(term))}", width="stretch")
        url.toggle("Equal weights", "equal")
    numbers, totals = lesson.definition_sum(term, _weighting())
    plane, sums = st.columns([4, 5])
    with plane:
        figures.head_to_tail(totals, list(numbers["word"]))
    with sums:
        table(numbers, "definition-sum", tallest=10)
        st.markdown(f"The sum is **{lesson.pairs(totals[-1:], 3)[0]}**.")


def dewe(term: str) -> None:
    updates = lesson.definition_updates(term, _weighting(), _chosen("updates"))
    total = lesson.pairs(updates.vector_groups[-1].now)[0]
    probability = math.exp(-updates.losses[-1])
    _stepper(
        updates, lesson.DEFINITION_RATE, f"The sum is {total}, and the probability that it fits is {probability:.3f}."
    )


def result(term: str) -> None:
    job = training()
    if job.result is None:
        job_view.watch(job)
        return
    shown = [
        run_picker.Shown(name, MODELS[name].label, MODELS[name].color, space) for name, space in job.result.items()
    ]
    example = lesson.first_sentence(term)
    text = url.text_box(
        f"Describe “{plain(term)}” in your own words", "description", example, 300, live="400ms", type="default"
    )
    for run, column in run_picker.columns(shown):
        with column, showing_errors(), st.container(gap="xsmall"):
            ranking = rank(run.space, text, scorer_for("cosine"))
            lookup_view.rank_line(ranking, term)
            answers = {"for the description": ranking.table(6)["term"]}
            if run.space.has_vector(term):
                answers[f"nearest to {term}"] = run.space.neighbors(term, 6)["term"]
            table(pd.DataFrame(answers), run.id)
            unseen = read_descriptions(description_sets("primer")["primer-model-written"])
            found = hits(ranks(run.space, unseen), 10)
            st.markdown(f"In the top 10 for **{found.sum()} of {len(found)}** unseen, model-written descriptions.")


STEPS: dict[str, Callable[[str], None]] = {
    step.__name__: step for step in (company, window, negatives, update, definition, dewe, result)
}
"""The steps, by the names of their texts in data/lesson.toml."""


def _stepper(updates: lesson.Updates, rate: float, note: str) -> None:
    done, losses = _chosen("updates"), updates.losses
    with st.container(horizontal=True, vertical_alignment="center"):
        full = done == lesson.MOST_UPDATES
        st.button("Update", type="primary", on_click=_choose, args=("updates", done + 1), disabled=full)
        st.button("Ten more", on_click=_choose, args=("updates", done + 10), disabled=full)
        st.button("Start over", on_click=lambda: url.change(updates=None), disabled=not done)
        before = f", from {losses[-2]:.3f}" if done else ""
        st.markdown(f"Updates: **{done}**. Loss: **{losses[-1]:.3f}**{before}.")
    plane, numbers = st.columns([2, 3])
    with plane:
        figures.moving(updates.vector_groups)
    with numbers, st.container(gap=None):
        table(updates.numbers, "update", tallest=10)
        st.caption(f"next = vector − {rate} × gradient. {note}")


def _chosen(name: str) -> int:
    default, least, most = _CHOICES[name]
    return int(url.number(name, least, most, default))


def _choose(name: str, value: int) -> None:
    url.change(**{name: str(value)})


def _slider(label: str, name: str, most: int | None = None) -> None:
    default, least, usual_most = _CHOICES[name]
    url.slider(label, name, least, most or usual_most, default)


def _mention(term: str) -> lesson.Mention:
    mentions = lesson.mentions(term)
    return mentions[min(_chosen("mention"), len(mentions)) - 1]


def _negatives() -> np.ndarray:
    return lesson.draw_negatives(_chosen("negatives"), _chosen("draw"))


def _weighting() -> str:
    return "equal" if url.is_on("equal") else "tfidf"
