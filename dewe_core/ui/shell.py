"""What surrounds every page: the server's start and stop, its guard, the navigation, and the display of errors."""

import ctypes
import platform
import threading
import webbrowser
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from importlib import import_module
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from threadpoolctl import threadpool_limits

from dewe_core import paths
from dewe_core.errors import DeweError
from dewe_core.server.access import EVERY_ADDRESS, access
from dewe_core.server.guard import Guard
from dewe_core.ui import chart_saving
from dewe_core.ui.browser_history import HistoryScript
from dewe_core.ui.navigation import visiting
from dewe_core.ui.session import actions, is_owner, studio
from dewe_core.ui.text import plain, showing_errors

_NEEDED_SOON = ("pandas", "dewe_core.models.dewe_plus", "plotly.graph_objects")
_NEED_NO_RUN = ("Join", "Lesson")
"""These pages start no first training, so that a class does not miss it."""
_turns = threading.Semaphore(2)


def run(pages: Mapping[str, Sequence[Any]]) -> None:
    icon = str(paths.SHIPPED_DATA / "icon.svg")
    st.set_page_config(layout="wide", page_icon=icon)
    st.logo(icon, size="large")
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · DEWE")
    with visiting(page.title), showing_errors(), _in_turn():
        if is_owner() and page.title not in _NEED_NO_RUN:
            actions().train_on_first_visit()
        chart_saving.offer()
        page.run()


@contextmanager
def _in_turn() -> Iterator[None]:
    """Students' pages run two at a time, which leaves room for the teacher's. Nobody waits long behind a slow one."""
    has_turn = not is_owner() and _turns.acquire(timeout=2)
    try:
        yield
    finally:
        if has_turn:
            _turns.release()


def show_error(error: Exception) -> bool:
    """Show an error that escaped from a callback or a fragment. No traceback ever reaches the page."""
    if isinstance(error, DeweError):
        st.warning(plain(str(error)))
    else:
        st.error("Something went wrong inside DEWE. Nothing was lost, and the terminal has the details.")
    return True


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # Read back from Streamlit, which chooses the port, and may have been started without the `dewe` command.
    access.host, access.port = st.get_option("server.address") or EVERY_ADDRESS, st.get_option("server.port")
    _welcome()
    # The browser takes a second or two to arrive, which is time enough for the slow imports.
    threading.Thread(target=_prepare, daemon=True).start()
    yield
    studio.close()


def _return_large_arrays_to_the_system() -> None:
    """Left alone, glibc keeps freed snapshots in a heap for each thread, and the server's memory creeps up."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3  # See mallopt(3).
        ctypes.CDLL(None).mallopt(mmap_threshold, 4 << 20)
        ctypes.CDLL(None).mallopt(trim_threshold, 16 << 20)


def _prepare() -> None:
    _return_large_arrays_to_the_system()
    for name in _NEEDED_SOON:
        import_module(name)
    # Visitors and training already keep the cores busy, and idle BLAS threads would spin on them.
    threadpool_limits(1, "blas")


def middleware() -> list[Middleware]:
    return [Middleware(Guard, access), Middleware(HistoryScript)]


def _welcome() -> None:
    lines = [f"DEWE is at {access.owners_link()}"]
    if access.in_class:
        lines = [f"Teacher's link (keep it off the projector): {access.owners_link()}"]
        lines += [f"Students' address: {url}" for url in access.students_addresses() or ["none yet; join a network"]]
    print(*lines, "Press Ctrl+C to stop.", sep="\n", flush=True)
    if access.open_browser:
        threading.Thread(target=webbrowser.open, args=(access.owners_link(),), daemon=True).start()
