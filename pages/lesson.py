"""Lesson: from the distributional hypothesis to DEWE, one update at a time."""

import streamlit as st

from dewe_core.models import lesson
from dewe_core.ui.classroom import lesson_steps
from dewe_core.ui.url import switch

prose = lesson.prose()
entries = sorted(lesson.names(lesson.primer().entries.rows), key=str.casefold)
lesson_steps.training()

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Lesson", anchor=False, width="content")
    by_title = {prose[name]["title"]: name for name in lesson_steps.STEPS}
    title = switch("Step", by_title, "step", on_change=lesson_steps.start_over, width="stretch", wrap=True)
    # In a menu, so that it does not give the first step's answer away.
    with st.popover("Word"):
        term = st.selectbox(
            "Any entry of the primer", entries, entries.index("violin"), key="word", bind="query-params",
            on_change=lesson_steps.start_over,
        )  # fmt: skip

step = prose[by_title[title]]
words, stage = st.columns([2, 5], gap="medium")
st.html("<style>.st-key-prose p {font-size: 1.1rem}</style>")
with words, st.container(key="prose"):
    st.subheader(step["heading"], anchor=False)
    st.markdown(step["text"])
    if "equation" in step:
        st.latex(step["equation"])
    st.info(step["question"])
with stage:
    lesson_steps.STEPS[by_title[title]](term)
