"""Train: watch the models learn."""

import streamlit as st

from dewe_core.ui import job_view, map_view, run_picker, terms, training_form, training_view
from dewe_core.ui.session import is_owner, studio
from dewe_core.ui.text import plain

job, training = studio.training, studio.is_training
live = bool(job and training and not job.side)
started_with = list(studio.live_spaces())
if live and started_with:
    run_picker.show(started_with)
saved = run_picker.header(
    "Train", "The models start from the same weights and read the same text, in step.", wait=False
)
error = training_view.failure(job, saved)
made = saved[0].space.provenance if saved else None


@st.fragment(run_every=job_view.TICK if training else None)
def dashboard() -> None:
    shown = training_view.live_runs() if live else saved
    if training and (not studio.is_training or list(studio.live_spaces()) != started_with):
        st.rerun()
    if training and job:
        training_view.controls(job)
    if not live:
        training_view.finished_summary(shown, earlier=bool(job and error and not job.snapshot))
    if not shown:
        if live:
            training_view.empty_chart()
        return
    studio.layouts.warm_up()

    losses, neighbors = st.columns([5, 4], gap="medium")
    with losses:
        training_view.loss_charts(shown, height=270)
    with neighbors, st.container(gap="xsmall"):
        term = terms.term_box(shown, "Nearest neighbors of")
        if terms.known(shown, term):
            training_view.neighbor_columns(shown, term)

    atlas = studio.live_map.follow([run.space for run in shown])
    map_view.maps(shown, atlas, "Category", height=340, on_pick=map_view.open_clicked)
    st.caption(f"The {len(atlas.terms)} best-known terms, by {atlas.method}. The Map page has more.")


if error:
    st.error(plain(error))
if is_owner():
    form = st.expander(
        "New training", not (saved or live), key=f"form-{id(job)}", icon=":material/tune:", on_change="rerun"
    )
    if form.open:
        with form:
            training_form.training_form(made)
    training_form.offer_to_resume()
    if made and made.origin.get("source") == "primer":
        training_form.offer_foldoc()
elif not (saved or live):
    st.info("The teacher has not started a training yet.")
if not training:
    job_view.rerun_when(lambda: studio.training is not job, every=2)
dashboard()
