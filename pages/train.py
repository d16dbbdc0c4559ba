"""Train: watch the models learn."""

import streamlit as st

from dewe_core.ui import job_view, map_view, run_picker, terms, training_form, training_view, url
from dewe_core.ui.session import is_owner, studio
from dewe_core.ui.text import plain

job, training = studio.training, studio.is_training
live = bool(job and training and not job.side)
started_with = list(studio.live_spaces())
if live and started_with:
    run_picker.show(started_with)
training_view.fit_the_window()
top = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
with top, st.container():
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
    losses, neighbors = st.columns([5, 3], gap="medium")
    with losses, st.container(gap="xsmall"):
        if training and job:
            training_view.controls(job)
        if not live:
            training_view.finished_summary(shown, earlier=bool(job and error and not job.snapshot))
        if shown or live:
            training_view.loss_chart(shown, height=215)
    if not shown:
        return
    with neighbors, st.container(gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown("**Neighbors of**", width="content")
            term = terms.term_box(shown, "Nearest neighbors of", label_visibility="collapsed")
        if terms.known(shown, term):
            training_view.neighbor_columns(shown, term)
    map_view.live_maps(shown, term, live)


with st.container(gap="xsmall"):
    if error:
        st.error(plain(error))
    if is_owner():
        with top:
            if training and job:
                training_view.pace_menu(job)
            if made and made.origin.get("source") == "primer":
                training_form.offer_foldoc()
            form = url.popover("New training", f"form-{id(job)}", icon=":material/tune:") if saved or live else None
        if form is None or form.open:
            with form or st.container():
                training_form.training_form(made)
        training_form.offer_to_resume()
    elif not (saved or live):
        st.info("The teacher has not started a training yet.")
    dashboard()
if not training:
    job_view.rerun_when(lambda: studio.training is not job, every=2)
