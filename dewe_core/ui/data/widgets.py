"""What the sections of the Data page share."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from dewe_core.runs.own_corpora import Source
from dewe_core.ui.text import plain, showing_errors


def source_box(name: str, label: str, path_hint: str, several: bool = False) -> Source:
    """Uploaded files, or else a path. Empty until there is one."""
    with st.container(gap="xsmall"):
        files: Any = st.file_uploader(label, accept_multiple_files=several, key=f"upload-{name}")  # type: ignore[call-overload]
        path = st.text_input(
            f"{name} path", placeholder=path_hint, label_visibility="collapsed", disabled=bool(files), live=True
        )
    return (files if several else [files]) if files else path.strip()


@st.dialog("Delete for good?")
def confirm_deletion(name: str, consequence: str, delete: Callable[[], None]) -> None:
    st.markdown(f"**{plain(name)}**")
    st.markdown(plain(consequence))
    with st.container(horizontal=True):
        if st.button("Keep it"):
            st.rerun()
        if st.button("Delete it", type="primary"):
            with showing_errors():
                delete()
                st.rerun()
