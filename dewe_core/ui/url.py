"""State in the URL, where `bind="query-params"` is not enough."""

from collections.abc import Collection
from typing import Any

import streamlit as st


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
