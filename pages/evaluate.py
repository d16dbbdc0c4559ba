"""Evaluate: the benchmarks, for any saved runs."""

import streamlit as st

from dewe_core.evaluation.scorecard import score_table
from dewe_core.evaluation.tasks import TASKS
from dewe_core.ui import evaluation_view, run_picker, sweep_view, url

shown = run_picker.header("Evaluate", "The paper's four tasks and more, for the runs side by side.")

with st.container(horizontal=True, vertical_alignment="bottom"):
    sweep = sweep_view.chosen_sweep()
    labels = {task.label: name for name, task in TASKS.items()}
    first = TASKS["reverse-dictionary" if any(run.space.entries for run in shown) else "similarity"].label
    task = labels[url.menu("Task", labels, "task", first, resets=["variant", "metric", "test"], width=230)]
    choices = st.container(horizontal=True, vertical_alignment="bottom", width="content")
    pairs = None if sweep else evaluation_view.own_files(task, shown)
st.caption(TASKS[task].about + (f" {TASKS[task].equal_terms}" if len(shown) > 1 and not sweep else ""))
if sweep:
    sweep_view.show_sweep(sweep, task)
    st.stop()

with st.container():
    ready = evaluation_view.results(shown, task, pairs)
scores = score_table(ready, "run")
if len(scores):
    with choices:
        chosen = evaluation_view.narrowed(scores, "variant", "Method")
        chosen = evaluation_view.narrowed(chosen, "metric", "Measure")
    evaluation_view.score_chart(chosen, shown)
    evaluation_view.differences(chosen, ready)
    evaluation_view.score_listing(scores, task)
    evaluation_view.rows_behind(ready, chosen["variant"].iloc[0])
