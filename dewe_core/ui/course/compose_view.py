"""The parts of the Compose page."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
import streamlit as st

from dewe_core.alignment.linear_map import FOLDS
from dewe_core.arrays import Floats, unit
from dewe_core.composition.arithmetic import Expression
from dewe_core.composition.course_examples import example_affix, example_phrases
from dewe_core.composition.mixtures import FIRST_WEIGHT, MIXTURES, mix
from dewe_core.composition.phrase_functions import PhraseFunctions
from dewe_core.retrieval.examples import example_term
from dewe_core.ui import job_view, url
from dewe_core.ui.figures import MUTED, axis, chart, figure, ink, legend
from dewe_core.ui.run_picker import Shown, columns, require_finished
from dewe_core.ui.session import studio
from dewe_core.ui.table_view import table
from dewe_core.ui.text import plain, showing_errors
from dewe_core.ui.url import text_box

_NEAREST = 6


def mixtures(shown: Sequence[Shown]) -> None:
    examples = example_phrases(shown[0].space)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        phrase = _phrase_boxes(*examples[:2])
        other = text_box("Compare with", "modifier2", examples[2]), text_box("and its head", "head2", examples[3])
        weight = url.slider("The modifier's weight", "weight", 0.0, 1.0, FIRST_WEIGHT, 0.05)
    # A row for each run: three lists of terms in a third of the page would be cut short.
    for run in shown:
        run.heading()
        with showing_errors():
            first, second = (unit(np.array([run.vector(word) for word in words])) for words in (phrase, other))
            vectors = {method: mix(first[0], first[1], method, weight) for method in MIXTURES}
            cosines = [unit(vectors[how]) @ unit(mix(second[0], second[1], how, weight)) for how in MIXTURES]
            nearest, similarity = st.columns([2, 1], gap="medium")
            with nearest:
                _nearest(run, vectors, phrase)
            with similarity:
                st.caption(plain(f"“{' '.join(phrase)}” against “{' '.join(other)}”"))
                table(pd.DataFrame({"method": MIXTURES, "cosine": cosines}), f"similarity-{run.id}")
    st.caption("Multiplying keeps two words' shared features only if no value is negative, as in PLSA or top contexts.")


def lexical_function(shown: Sequence[Shown]) -> None:
    learned = _phrase_functions(shown)
    if not learned:
        return
    examples = next(iter(learned.values()))
    with st.container(horizontal=True):
        best = examples.modifiers()
        about = plain(f"The best attested: {', '.join(best)}")
        modifier = text_box("Modifier", "modifier", "new" if "new" in best else best[0], help=about)
        seen = examples.heads(modifier) if modifier in examples.space else []
        head = text_box("Head", "head", next(filter(str.islower, seen), example_term(examples.space)))

    def answer(run: Shown, functions: PhraseFunctions) -> None:
        vectors = {
            "learned": functions.apply(modifier, head),
            "added": unit(run.vector(modifier)) + unit(run.vector(head)),
        }
        observed = functions.observed_vector(modifier, head)
        _nearest(run, vectors if observed is None else vectors | {"observed": observed}, [modifier, head])
        _scores(run, f"{len(functions.heads(modifier))} phrases", functions.modifier_scores, modifier)

    _each(shown, learned, answer)
    st.caption(
        "The modifier is a matrix, learned from the other phrases that it starts. The scores say how near a composed "
        "vector is to the one observed in the corpus, and how often it picks that one out from all the phrases."
    )


def decomposition(shown: Sequence[Shown]) -> None:
    text = text_box("A term, or a sum of terms, to say in two words", "whole", example_term(shown[0].space))

    def answer(run: Shown, functions: PhraseFunctions) -> None:
        whole = Expression.read(functions.space, text)
        phrases = functions.decompose(
            whole.vector.astype(np.float32), _NEAREST, [run.space.terms[row] for row in whole.terms]
        )
        table(phrases, f"phrases-{run.id}", terms=["modifier", "head"])
        _scores(run, "the commonest phrases", functions.decomposition_scores)

    _each(shown, _phrase_functions(shown), answer)
    st.caption(
        "One matrix turns a vector into two, and each finds its nearest word. The scores say how well the words of an "
        "observed phrase come back. Plain addition has no inverse, so it offers the phrase's own nearest words."
    )


def plausibility(shown: Sequence[Shown]) -> None:
    with st.container(horizontal=True):
        phrase = _phrase_boxes(*example_phrases(shown[0].space)[:2])

    def answer(run: Shown, functions: PhraseFunctions) -> None:
        density, share = functions.plausibility(*phrase)
        st.text(f"Density {density:.2f}: above {share:.0%} of attested phrases")
        colors = {"attested": run.color, "shuffled": MUTED}
        traces = [
            {"type": "histogram", "x": values, "name": kind, "marker": {"color": colors[kind]}, "opacity": 0.6}
            | {"bingroup": "both"}
            for kind, values in functions.densities.items()
        ]
        line = {
            "type": "line",
            "x0": density,
            "x1": density,
            "y0": 0,
            "y1": 1,
            "yref": "paper",
            "line": {"color": ink()},
        }
        layout = {"xaxis": axis("density"), "yaxis": axis("phrases"), "barmode": "overlay", "showlegend": False}
        chart(figure(traces, 240, shapes=[line], **layout), f"density-{run.id}", "The densities of phrases")
        legend([*colors.items(), ("this phrase", ink())])
        st.caption(
            f"An attested phrase beats a shuffled one {functions.plausibility_score:.0%} of the time. Chance is 50%."
        )

    _each(shown, _phrase_functions(shown), answer)
    st.caption("Density is the mean cosine of the two words' sum to its ten nearest other terms.")


def affixes(shown: Sequence[Shown]) -> None:
    example = example_affix(shown[0].space)
    with st.container(horizontal=True):
        affix = text_box("Affix", "affix", example[0], help="Such as re- or -ness.")
        stem = text_box("Stem", "stem", example[1])

    require_finished(shown)
    for run, column in columns(shown):
        with column, showing_errors():
            function = studio.course.affix(run.space, affix)
            _nearest(run, {"with the affix": function.apply(stem), "bare stem": run.vector(stem)}, [stem])
            _scores(run, f"{len(function.stems)} pairs", function.scores)
    st.caption(
        "The affix is a matrix, learned from the other stems that take it. The scores say how near the result is to "
        "the derived word, and how often it finds that word among all the terms."
    )


def _phrase_boxes(modifier: str, head: str) -> list[str]:
    return [text_box("Modifier", "modifier", modifier), text_box("Head", "head", head)]


def _phrase_functions(shown: Sequence[Shown]) -> dict[str, PhraseFunctions]:
    """The functions of the runs that are ready, by run id.

    The first run that is not ready shows its progress or its error.
    """
    require_finished(shown)
    ready = {}
    for run in shown:
        if corpus := job_view.result(studio.corpus(run.space)):
            job = studio.course.phrase_functions(run.space, corpus)
            if functions := job_view.result(job):
                ready[run.id] = functions
            elif job.running:
                break
    return ready


def _each(
    shown: Sequence[Shown], learned: dict[str, PhraseFunctions], answer: Callable[[Shown, PhraseFunctions], None]
) -> None:
    for run, column in columns(shown):
        with column, showing_errors():
            if run.id in learned:
                answer(run, learned[run.id])


def _nearest(run: Shown, vectors: dict[str, Floats], without: Sequence[str]) -> None:
    """A column of nearest words for each vector. One that is all zeros has none."""
    rows = run.space.rows_of(without).tolist()
    lists = {
        name: run.space.nearest(vector, _NEAREST, rows)["term"][: _NEAREST * bool(vector.any())]
        for name, vector in vectors.items()
    }
    widths = {name: st.column_config.TextColumn(width=110) for name in lists}
    table(pd.DataFrame(lists), f"nearest-{run.id}", terms=lists, columns=widths)


def _scores(run: Shown, examples: str, score: Callable[..., pd.DataFrame], *arguments: str) -> None:
    if (scores := job_view.result(studio.course.held_out(score, *arguments))) is None:
        return
    st.caption(f"{FOLDS}-fold cross-validation on {examples}")
    shares = {name: st.column_config.NumberColumn(format="%.2f", width=55) for name in scores.columns[1:]}
    table(scores, f"held-out-{run.id}", columns=shares)
