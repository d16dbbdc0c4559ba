"""Lesson: from the distributional hypothesis to DEWE, one update at a time."""

import streamlit as st

from dewe_core.classroom import lesson
from dewe_core.ui import url
from dewe_core.ui.classroom import lesson_steps

prose = lesson.prose()
entries = sorted(lesson.names(lesson.primer().entries.rows), key=str.casefold)
lesson_steps.training()

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Lesson", anchor=False, width="content")
    by_title = {prose[name]["title"]: name for name in lesson_steps.STEPS}
    title = url.switch("Step", by_title, "step", resets=["updates"], width="stretch", wrap=True)
    # In a menu, so that it does not give the first step's answer away.
    if (menu := url.popover("Word", "word_menu")).open:
        with menu:
            url.menu("Any entry of the primer", entries, "word", "violin", resets=["updates", "reveal", "description"])
term = url.chosen("word", entries, "violin")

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
