"""The parts of the Evaluate page."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import streamlit as st

from dewe_core.corpus.catalog import data_set
from dewe_core.evaluation.scorecard import DIFFERENCE, with_differences
from dewe_core.evaluation.task import Result
from dewe_core.evaluation.tasks import TASKS
from dewe_core.plot.score_chart import score_figure
from dewe_core.runs import evaluations
from dewe_core.ui import job_view, url
from dewe_core.ui.data.widgets import confirm_deletion
from dewe_core.ui.figures import axis, chart, figure, ink, selected_points
from dewe_core.ui.run_picker import Shown
from dewe_core.ui.session import actions, is_owner, studio
from dewe_core.ui.table_view import table
from dewe_core.ui.text import plain, plot_text, showing_errors

_STANDARD = "The five standard sets"
_TERM_COLUMNS = ("term", "target", "first answer", "word 1", "word 2")
_LARGEST_CATEGORIES = 14
_PAIRED_HELP = (
    "The runs answer the same questions, so a difference is known more exactly than the whiskers suggest. "
    "The interval covers the choice of questions, and not that of the seed."
)
_NOT_FOR_A_PROJECTOR = "^f.ck$"
"""WS-353 has it, and it tends to head the list of the worst rows."""


def own_files(task: str, shown: Sequence[Shown]) -> Path | None:
    """Take or remove the user's pairs or descriptions. Returns the pairs to score, or None for the standard ones."""
    if not (kind := TASKS[task].own_files):
        return None
    spaces = [run.space for run in shown]
    with url.popover("Your own test", "own_test", icon=":material/upload_file:", disabled=not is_owner()):
        columns = "two words and a rating" if kind == "pairs" else "a target and a description"
        upload = st.file_uploader(f"A CSV, TSV or xlsx table with {columns} on each row", key=f"own-{task}")
        if upload and st.button("Add it", type="primary"):
            with showing_errors():
                if kind == "pairs":
                    url.change(pairs=actions().add_pairs([upload]))
                else:
                    url.change(test=actions().add_descriptions([upload], spaces))
        own = evaluations.own_sets(task, spaces)
        for name, file in own.items():
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(name, width="stretch")
                if st.button("Remove", icon=":material/delete:", key=f"remove-{name}", on_click=_close_own_test):
                    about = "DEWE's copy of this test set is deleted. Your notes on its rows are kept."
                    confirm_deletion(name, about, partial(actions().remove_test_set, file))
    if kind != "pairs" or not own:
        return None
    return own.get(url.menu("Pairs", [_STANDARD, *own], "pairs", label_visibility="collapsed", width=220))


def _close_own_test() -> None:
    """An open popover would cover the dialog."""
    st.session_state["own_test"] = False


def results(shown: Sequence[Shown], task: str, pairs: Path | None) -> dict[str, Result]:
    """The results that are ready, by label. The owner's visit starts the others, and the page reruns as they end."""
    if (needed := TASKS[task].data_set) and not pairs and not data_set(needed).locate():
        st.info(plain(f"This task needs a benchmark that is not on this computer: {data_set(needed).about}."))
        job_view.download_button(needed, "Download it")
        return {}
    finished = [run for run in shown if not studio.is_learning(run.id)]
    for run in shown:
        if run not in finished:
            st.info(plain(f"{run.label} is still training. It is scored once it is saved."))
            job_view.rerun_when(lambda: not studio.is_training)
    ready, running, spaces = {}, [], [run.space for run in finished]
    own = evaluations.questions(spaces, task, pairs)
    for place, run in enumerate(finished):
        key = evaluations.job_key(place, spaces, task, own)
        if studio.jobs.get(key) is None and is_owner():
            actions().evaluate(key, run.space, task, own, spaces)
        if (job := studio.jobs.get(key)) is None:
            st.info(plain(f"{run.label} is scored once the teacher opens this task."))
        elif job.running:
            running.append(job)
        elif job.result is not None:
            ready[run.label] = job.result
        else:
            st.warning(plain(f"{run.label}: {job.error}"))
    if running:
        st.progress(1 - len(running) / len(shown), f"Scoring {len(running)} of {len(shown)} runs in the background …")
        job_view.rerun_when(lambda: not all(job.running for job in running))
    return ready


def narrowed(scores: pd.DataFrame, column: str, label: str) -> pd.DataFrame:
    """The scores with one value of a column, which the visitor chooses if there are several."""
    options = list(dict.fromkeys(scores[column]))
    if len(options) < 2:
        return scores
    return scores[scores[column] == url.menu(label, options, column, width=250)]


def score_chart(scores: pd.DataFrame, shown: Sequence[Shown]) -> None:
    """A bar for each run on each test, with its interval. A click on one opens its rows."""
    colors = {run.label: run.color for run in shown}
    tests, labels = list(dict.fromkeys(scores["test"])), list(dict.fromkeys(scores["run"]))

    def clicked() -> None:
        for point in selected_points("scores"):
            url.change(test=tests[round(point["y"])], of=labels[point["curve_number"]])

    plot = score_figure(scores, colors, ink())
    chart(plot, "scores", "Each run's score on each test", on_select=clicked, selection_mode="points")
    st.caption("Whiskers are 95% intervals over the test's questions. Click a bar for the rows behind it.")


def differences(scores: pd.DataFrame, ready: dict[str, Result]) -> None:
    """Each run's score less a baseline's, on the same questions."""
    if len(ready) < 2:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader("Paired differences", anchor=False, help=_PAIRED_HELP)
        baseline = url.menu("Baseline", ready, "baseline", width=220)
    rows = with_differences(scores, ready, baseline).dropna(subset="difference")
    rows = rows[["test", "run", *DIFFERENCE]].rename(columns=lambda name: name.removeprefix("difference_"))
    rows = rows.sort_values("test", key=lambda tests: pd.Series(pd.factorize(tests)[0], tests.index), kind="stable")
    verdicts = np.select([rows["low"] > 0, rows["high"] < 0], ["higher", "lower"], "no clear difference")
    signed = "%+.0f" if "rank" in scores["metric"].iloc[0] else "%+.3f"
    labels = {"difference": f"{scores['metric'].iloc[0]}, less {baseline}'s", "low": "95% from", "high": "to"}
    layout = {name: st.column_config.NumberColumn(label, format=signed) for name, label in labels.items()}
    table(rows.assign(verdict=verdicts), "differences", terms=(), columns=layout)


def score_listing(scores: pd.DataFrame, task: str) -> None:
    with st.expander("All the scores, with their coverage"):
        table(scores if scores["variant"].any() else scores.drop(columns="variant"), task)


def rows_behind(ready: dict[str, Result], variant: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader("The rows behind a score", anchor=False, help="The worst come first.")
        label = url.menu("Run", ready, "of", list(ready)[-1], width=220)
        tests = {test: rows for (test, each), rows in ready[label].rows.items() if each == variant}
        test = url.menu("Test", tests, "test", width=280)
    if test is None:
        return
    score = next(score for score in ready[label].scores if (score.test, score.variant) == (test, variant))
    st.caption(f"The run covers {score.covered:,} of this test's {score.total:,} questions.")
    if "predicted" in tests[test]:
        _confusion_chart(tests[test])
    wide = {"description": st.column_config.TextColumn(width=520)}
    table(tests[test], "rows", terms=_TERM_COLUMNS, columns=wide, censor=_NOT_FOR_A_PROJECTOR)


def _confusion_chart(rows: pd.DataFrame) -> None:
    from dewe_core.evaluation.classification import confusion

    shares = confusion(rows, _LARGEST_CATEGORIES)
    heat = {
        "type": "heatmap",
        "z": shares.to_numpy(),
        "text": [[f"{share:.0%}" if share >= 0.05 else "" for share in row] for row in shares.to_numpy()],
        "texttemplate": "%{text}",
        "textfont": {"color": ink()},
        "colorscale": [[0, "rgba(136,120,216,0.04)"], [1, "rgba(136,120,216,0.9)"]],
        "showscale": False,
        "hovertemplate": "%{z:.0%}<extra></extra>",
    }

    def side(title: str, names: pd.Index) -> dict[str, object]:
        texts = [plot_text(name.rsplit(".", 1)[-1], 24) for name in names]
        return axis(title, tickvals=list(range(len(names))), ticktext=texts, showgrid=False, zeroline=False)

    layout = {
        "xaxis": side("predicted", shares.columns),
        "yaxis": side("true category", shares.index) | {"autorange": "reversed"},
    }
    chart(figure([heat], 480, **layout), "confusion", "The confusion matrix of the largest categories")
