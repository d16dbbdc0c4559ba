"""Moving between pages, and the browser's history."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dewe_core.ui import url
from dewe_core.ui.text import run_script

_CARRIED = ("run", "term")

# Streamlit adds an entry to the history whenever the server touches the address, and none when a widget does. So Back
# would stop at half-written addresses, and skip choices. With this, each click or stretch of typing is one entry.
_ONE_ENTRY_AN_ACTION = """
if (!Object.hasOwn(history, "pushState")) {
  let acted = false, typedIn = null;
  const act = () => { acted = true };
  addEventListener("pointerdown", act, true);
  addEventListener("click", act, true);
  addEventListener("keydown", event => { if (event.key == "Enter") act() }, true);
  addEventListener("input", event => { if (event.target != typedIn) act(); typedIn = event.target }, true);
  addEventListener("popstate", () => { acted = false; typedIn = null }, true);
  const spelled = address => { address.searchParams.sort(); return address.href };
  history.pushState = history.replaceState = (state, title, address) => {
    const isNew = acted && spelled(new URL(address, location)) != spelled(new URL(location));
    if (isNew) acted = false;
    History.prototype[isNew ? "pushState" : "replaceState"].call(history, state, title, address);
  };
}
"""


@contextmanager
def visiting(page: str) -> Iterator[None]:
    """Surrounds every page. A link in the top menu has no view, so it is given one from the addresses left behind."""
    run_script(_ONE_ENTRY_AN_ACTION)
    context, left = get_script_run_ctx(), st.session_state.setdefault("addresses_left", {})
    last = next(reversed(left), page)
    if last != page and not url.get("run") and context and not context.is_history_navigation:
        carried = {name: left[last].get(name) for name in _CARRIED}
        earlier = left[page] if page in left and left[page].get("run") == carried["run"] else {}
        url.change(**dict.fromkeys(url.view()) | earlier | carried)
    left.pop(page, None)
    left[page] = url.view()
    yield
    left[page] = url.view()


def open_term(term: str) -> None:
    st.switch_page("pages/term.py", query_params={"run": url.get_all("run"), "term": term})
