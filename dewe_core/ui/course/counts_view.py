"""The parts of the Counts page."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from dewe_core.corpus.corpus import Corpus
from dewe_core.models import count_recipes
from dewe_core.models.count_recipes import COUNT_MODELS, Recipe
from dewe_core.models.counting.count_views import MIN_PAIR_COUNT
from dewe_core.models.settings import Settings
from dewe_core.runs import labels
from dewe_core.runs.store import Run
from dewe_core.space.space import Provenance
from dewe_core.ui import job_view, url
from dewe_core.ui.figures import MUTED, axis, chart, figure, ink, legend
from dewe_core.ui.run_picker import Shown, open_runs
from dewe_core.ui.session import actions, is_owner, studio
from dewe_core.ui.table_view import table
from dewe_core.ui.terms import set_term
from dewe_core.ui.text import plain, plot_text, showing_errors
from dewe_core.ui.workbench import term_view

_ROWS = 8


def related(shown: Sequence[Shown], models: Sequence[str]) -> list[Run]:
    """The runs of some models on the first run's corpus: those that are shown, then the newest."""
    origin, ids = shown[0].space.provenance.origin, [run.id for run in shown]
    runs = [run for run in studio.runs() if run.provenance.model in models and run.provenance.origin == origin]
    return sorted(runs, key=lambda run: run.id not in ids)


def recipe_menus(shown: Sequence[Shown]) -> Recipe:
    """They start from the recipe of a count model that is shown, or else from the default."""
    counts = (run.space.provenance for run in shown if run.space.provenance.model in COUNT_MODELS)
    start = next((Recipe.of(run.model, run.settings) for run in counts), Recipe.of("counts", vars(Settings())))
    menus = {
        "Co-occurrence": count_recipes.COOCCURRENCES,
        "Weighting": count_recipes.COUNT_WEIGHTINGS,
        "Reduction": count_recipes.REDUCTIONS,
    }
    chosen = [
        url.menu(label, names, key, first, names.__getitem__)
        for (label, names), first, key in zip(menus.items(), start, Recipe._fields, strict=True)
    ]
    return Recipe(*chosen)


def pipeline(shown: Sequence[Shown], corpus: Corpus, term: str, recipe: Recipe) -> None:
    made = next((run for run in related(shown, COUNT_MODELS) if _recipe(run) == recipe), None)
    source = made.provenance if made else shown[0].space.provenance
    settings = Settings.of(None, len(corpus.tokens.values), **source.settings | recipe._asdict())

    _step("1. In context", f"As {corpus.name} uses it.")
    term_view.contexts(shown[0], term, tallest=5)
    counted = job_view.result(studio.course.counted(corpus, settings))
    if counted is None:
        return
    raw, weighted, reduced = st.columns(3, gap="medium")
    with raw:
        where = "In each document" if recipe.cooccurrence == "document" else f"Within {settings.window} words"
        _step("2. Counted", f"{where}.")
        _contexts(counted.contexts(term, "count").drop(columns="weight"), "counts")
    with weighted:
        # PMI is highest for chance meetings with rare words, which would fill the table.
        repeated = counted.contexts(term, recipe.count_weighting, fewest=3)
        enough = len(repeated) >= _ROWS
        _step("3. Weighted", "Counts of 3 or more." if enough else "The heaviest first.")
        _contexts(repeated if enough else counted.contexts(term, recipe.count_weighting), "weights")
    with reduced:
        _step("4. Reduced", f"{counted.table.counts.shape[1]:,} dimensions to {settings.dim}.")
        run = next(iter(open_runs([made])), None) if made else None
        if run:
            _vector(run, term)
        else:
            _offer_training("counts", "Reduce the whole table", source, settings)

    _step("5. Neighbors", "By cosine, after each step.")
    columns = st.columns(3, gap="medium")
    for column, name, weighting in zip(
        columns, ("counted", "weighted"), ("count", recipe.count_weighting), strict=False
    ):
        with column:
            if unreduced := job_view.result(studio.course.unreduced(counted, weighting)):
                _neighbors(unreduced, term, name)
    if run:
        with columns[2]:
            _neighbors(run.space, term, "reduced")


def against_pmi(shown: Sequence[Shown], corpus: Corpus, term: str) -> None:
    st.caption(
        "Levy and Goldberg showed that skip-gram's loss is least when each word's vector times each context's equals "
        "their PMI, less the log of the number of negatives. With enough dimensions, the points would lie on the line."
    )
    runs = open_runs(related(shown, ["skipgram"])[:1])
    if not runs:
        source = shown[0].space.provenance
        settings = Settings.of(None, len(corpus.tokens.values), **source.settings)
        _offer_training("skipgram", "Train skip-gram", source, settings)
        return
    run = runs[0]
    if run.space.context_vectors is None:
        st.info("The plot appears when skip-gram's training has ended.")
        job_view.rerun_when(lambda: not studio.is_training)
        return
    if (shifted := job_view.result(studio.course.shifted_pmi(run.space, corpus))) is None:
        return
    sample, own = shifted.sample(), shifted.of_term(term)
    if len(sample) < 3:
        st.info(f"Too few pairs of words meet {MIN_PAIR_COUNT} times in this corpus.")
        return
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": pairs["shifted PMI"].to_numpy(),
            "y": pairs["dot product"].to_numpy(),
            "text": [plot_text(f"{a}, {b}") for a, b in zip(pairs["term"], pairs["context"], strict=True)],
            "hoverinfo": "text+x+y",
            "marker": marker,
        }
        for pairs, marker in [
            (sample, {"color": MUTED, "size": 4, "opacity": 0.4}),
            (own, {"color": run.color, "size": 9}),
        ]
    ]
    ends = np.percentile(sample["shifted PMI"], [0, 100])
    traces.append(
        {
            "type": "scatter",
            "mode": "lines",
            "x": ends,
            "y": ends,
            "line": {"color": ink(), "dash": "dot", "width": 1},
            "hoverinfo": "skip",
        }
    )
    plot, listing = st.columns([3, 2], gap="medium")
    with plot:
        layout = {"xaxis": axis("shifted PMI"), "yaxis": axis("skip-gram's dot product"), "showlegend": False}
        chart(figure(traces, 330, **layout), "shifted-pmi", "Skip-gram's dot products against shifted PMI")
        correlation = sample["shifted PMI"].corr(sample["dot product"])
        everyone = f"{len(sample):,} random pairs that meet at least {MIN_PAIR_COUNT} times: r = {correlation:.2f}"
        legend([(term, run.color), (everyone, MUTED)])
    with listing:
        table(own.drop(columns="term"), "shifted-pmi", terms=["context"], on_term=set_term, tallest=9)


def _recipe(run: Run) -> Recipe:
    return Recipe.of(run.provenance.model, run.provenance.settings)


def _step(title: str, about: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(title, anchor=False, width="content")
        st.caption(plain(about), width="stretch")


def _contexts(contexts: pd.DataFrame, name: str) -> None:
    layout = {"count": st.column_config.NumberColumn(format="%.6g")}
    table(contexts.round({"count": 2}), name, terms=["context"], on_term=set_term, columns=layout, tallest=_ROWS)


def _vector(run: Shown, term: str) -> None:
    with showing_errors():
        vector = run.vector(term)
        bars = {"type": "bar", "x": np.arange(len(vector)) + 1, "y": vector, "marker": {"color": run.color}}
        plot = figure([bars], 294, xaxis=axis("dimension"), yaxis=axis(), bargap=0.1)
        chart(plot, "reduced", "The term's reduced vector")
    made = run.space.provenance
    if studio.is_learning(run.id):
        job_view.watch(studio.training)
    elif labels.stopped_at(made):
        st.caption("This run was stopped before its reduction had ended.")


def _neighbors(vectors: Any, term: str, name: str) -> None:
    with showing_errors():
        near = vectors.neighbors(term, _ROWS).rename(columns={"term": name, "score": "cosine"})
        table(near, f"neighbors-{name}", terms=[name], on_term=set_term)


def _offer_training(model: str, label: str, source: Provenance, settings: Settings) -> None:
    if not studio.is_training:
        st.info("There is no such run on this corpus yet.")
        st.button(
            label,
            type="primary",
            icon=":material/play_arrow:",
            on_click=lambda: actions().train(source.origin, [model], settings, side=True),
            disabled=not is_owner(),
        )
    job = studio.training
    if job and (job.running or (is_owner() and (job.models, job.settings) == ([model], settings))):
        job_view.watch(job)
