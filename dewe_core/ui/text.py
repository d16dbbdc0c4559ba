"""Escaping users' text.

`st.text`, tables and a selectbox's options are safe as they are, and everything else needs these.
"""

import html
import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from dewe_core.errors import DeweError
from dewe_core.plot.figures import plot_text as plot_text

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit looks for these after Markdown's escapes are gone: icons, emoji, addresses, arrows and dashes.
_STILL_ACTIVE = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[<>~-])(?=[=>-])")


def plain(text: str) -> str:
    """Escape text for anything that renders Markdown: labels, captions, headings and alerts."""
    return _PUNCTUATION.sub(r"\\\g<0>", _STILL_ACTIVE.sub("\N{WORD JOINER}", " ".join(text.split())))


def swatch(color: str, label: str) -> str:
    """HTML for a colored dot and its label."""
    return f'<span style="white-space:nowrap"><span style="color:{color}">●</span> {html.escape(label)}</span>'


def run_script(script: str) -> None:
    """Has the browser run some JavaScript of ours, which takes no room on the page."""
    hidden = "<style>.stElementContainer:has(.dewe-script) {display: none}</style><span class=dewe-script></span>"
    st.html(f"{hidden}<script>{script}</script>", unsafe_allow_javascript=True)


@contextmanager
def showing_errors() -> Iterator[None]:
    """Show a `DeweError` as a warning, in place of the rest of the block."""
    try:
        yield
    except DeweError as error:
        st.warning(plain(str(error)))
