"""What the pages of the course share."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from dewe_core.ui.terms import TYPING_PAUSE


def choose_view(views: Iterable[str]) -> str:
    """Like tabs, but only the chosen one is computed, and a link leads to it."""
    names = list(views)
    return st.segmented_control(
        "View", names, default=names[0], required=True, key="view", bind="query-params", label_visibility="collapsed"
    )


def typed_or(example: str, label: str, key: str, max_chars: int = 200, **options: Any) -> str:
    """A text box in which an example stands in for nothing."""
    typed = st.text_input(
        label, key=key, placeholder=example, max_chars=max_chars, live=TYPING_PAUSE, bind="query-params", **options
    )
    return typed.strip() or example
