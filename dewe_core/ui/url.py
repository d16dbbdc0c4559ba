"""State in the URL, for widgets that `bind="query-params"` does not suit: their labels or their options change."""

from collections.abc import Collection
from typing import Any

import streamlit as st


def kept_in_url(name: str, options: Collection[str]) -> dict[str, Any]:
    """Arguments for a widget. It shows the option that the URL names, or else its first."""
    key, asked = f"{name}_picked", st.query_params.get(name, "")
    st.session_state[key] = asked if asked in options else next(iter(options), None)
    return {"key": key, "on_change": lambda: st.query_params.update({name: st.session_state[key]})}
