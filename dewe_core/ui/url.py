"""A view lives in the URL, so that a link or a refresh shows the same."""

from collections.abc import Collection, Iterable
from typing import Any, TypeVar

import streamlit as st

Option = TypeVar("Option")

TYPING_PAUSE = "40ms"


def text_box(label: str, key: str, example: str = "", max_chars: int = 200, **options: Any) -> str:
    """What is typed, as it is typed. An example stands in for nothing."""
    options = {"live": TYPING_PAUSE, "type": "search"} | options
    typed = st.text_input(label, key=key, placeholder=example, max_chars=max_chars, bind="query-params", **options)
    return typed.strip() or example


def switch(label: str, choices: Iterable[Option], key: str, **options: Any) -> Option:
    """A row of buttons, of which one is always on. As tabs, they compute only the chosen view."""
    choices = list(choices)
    return st.segmented_control(
        label, choices, default=choices[0], required=True, key=key, bind="query-params",
        label_visibility="collapsed", **options,
    )  # fmt: skip


def kept_in_url(name: str, options: Collection[str]) -> dict[str, Any]:
    """Arguments for a widget whose labels or options change. It shows the option in the URL, or else its first."""
    key, asked = f"{name}_picked", st.query_params.get(name, "")
    st.session_state[key] = asked if asked in options else next(iter(options), None)
    return {"key": key, "on_change": lambda: st.query_params.update({name: st.session_state[key]})}


def remember_view() -> None:
    """Streamlit clears the URL as it leaves a page, so without this the Back button would lose the view."""
    view = {name: st.query_params.get_all(name) for name in st.query_params if name not in ("run", "term")}
    st.session_state["view_left"] = st.session_state.get("page"), view


def restore_view(page: str) -> None:
    state = st.session_state
    arrived, state["page"] = state.get("page") != page, page
    if arrived and state.get("view_left", [None])[0] == page:
        # A name that is in the state belongs to a widget, and Streamlit would refuse it.
        st.query_params.update(
            {name: values for name, values in state.pop("view_left")[1].items() if name not in state}
        )
        st.rerun()
