"""The Term page's "What if": edit a definition, retrain, and see what moved."""

from collections.abc import Sequence

import streamlit as st

from dewe_core.corpus.edits import unedited
from dewe_core.retrieval.query import LONGEST_TEXT
from dewe_core.runs import retraining, what_if
from dewe_core.server.actions import WHAT_IF
from dewe_core.ui import job_view, run_picker, terms, url
from dewe_core.ui.run_picker import Shown
from dewe_core.ui.session import actions, is_owner, studio
from dewe_core.ui.text import plain


def show_when_done() -> None:
    """Once this visitor's retraining ends, the run before and the run after stand side by side. Call it first."""
    before, job = st.session_state.get("what_if", (None, None))
    if job and not job.running:
        del st.session_state["what_if"]
        if job.result:
            run_picker.show([before, job.result])


def what_moved(shown: Sequence[Shown], name: str) -> None:
    if len(shown) != 2 or not (changed := what_if.changes(shown[0].space, shown[1].space)):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("What moved", anchor=False, width="content")
        st.caption(plain(f"The definitions differ for: {', '.join(changed[:10])}"), width="stretch")
        query = {"run": [run.id for run in shown]}
        st.page_link("pages/compare.py", label="Every term", icon=":material/compare_arrows:", query_params=query)
        st.page_link("pages/errors.py", label="Descriptions", icon=":material/rule:", query_params=query)
    if any(name in run.space for run in shown):
        terms.neighbor_tables(shown, name, 8, on_term=terms.set_term)


def form(shown: Sequence[Shown], name: str) -> None:
    live, job = studio.live_spaces(), studio.jobs.get(WHAT_IF)
    choices = {run.label: run for run in shown if retraining.can_retrain(run.space.provenance) and run.id not in live}
    if not is_owner():
        st.info("Only the teacher can edit a definition and retrain.")
        return
    if not choices:
        st.info("This needs a finished run that has its corpus.")
        return

    editor, controls = st.columns([3, 1], gap="medium")
    with controls:
        run = choices[url.menu("Retrain", choices, "retrain", list(choices)[-1])]
        about = "Models also read a definition as running text. Turn this off to leave that as it is."
        in_text = url.toggle("In the entry's text too", "in_text", True, help=about)
    senses = run.space.definitions(name) if name in run.space else []
    with editor:
        now, longest = (
            "\n".join(" ".join(sense.split()) for sense in senses),
            max(LONGEST_TEXT, 2 * sum(map(len, senses))),
        )
        # Each term has its own draft.
        text = url.text_area("Definition, one sense to a line", f"draft.{name}", now, longest, height=200)

    if controls.button(
        "Retrain with this", type="primary", icon=":material/science:", disabled=bool(job and job.running)
    ):
        st.session_state["what_if"] = run.id, actions().what_if(run.id, name, text, in_text)
        st.rerun()
    controls.caption(plain(f"It uses a copy of {unedited(run.space.provenance.corpus)}, and the same seed."))
    job_view.watch_with_stop(WHAT_IF, about=(run.id, name))
    if "what_if" in st.session_state:  # It may have ended while this page was being drawn.
        job_view.rerun_when(lambda: not (job and job.running))
