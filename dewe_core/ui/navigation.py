"""Moving between pages."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dewe_core.ui import url

_CARRIED = ("run", "term")


@contextmanager
def visiting(page: str) -> Iterator[None]:
    """Surrounds every page. A link in the top menu has no view, so it is given one from the addresses left behind."""
    context, left = get_script_run_ctx(), st.session_state.setdefault("addresses_left", {})
    last = next(reversed(left), page)
    st.session_state["link_named_runs"] = bool(url.get("run"))
    if last != page and not url.get("run") and context and not context.is_history_navigation:
        carried = {name: left[last].get(name) for name in _CARRIED}
        earlier = left[page] if page in left and left[page].get("run") == carried["run"] else {}
        url.change(**dict.fromkeys(url.view()) | earlier | carried)
    left.pop(page, None)
    left[page] = url.view()
    yield
    left[page] = url.view()


def link_named_runs() -> bool:
    """False if the address has only the runs that were carried from the last page, or none."""
    return st.session_state["link_named_runs"]


def open_term(term: str) -> None:
    st.switch_page("pages/term.py", query_params={"run": url.get_all("run"), "term": term})
