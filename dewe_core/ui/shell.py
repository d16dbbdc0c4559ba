"""What surrounds every page: the server's life, its guards, the navigation, and how faults are shown."""

import threading
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from threadpoolctl import threadpool_limits

from dewe_core import paths
from dewe_core.errors import DeweError
from dewe_core.ui.session import studio
from dewe_core.ui.text import faults, plain

_NEEDED_SOON = ("pandas", "dewe_core.models.dewe_plus", "plotly.graph_objects")


def run(pages: Mapping[str, Sequence[Any]]) -> None:
    icon = str(paths.SHIPPED_DATA / "icon.svg")
    st.set_page_config(layout="wide", page_icon=icon)
    st.logo(icon, size="large")
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · DEWE")
    with faults():
        page.run()


def show_fault(error: Exception) -> bool:
    """For what escapes a callback or a fragment. No traceback ever reaches the page."""
    if isinstance(error, DeweError):
        st.warning(plain(str(error)))
    else:
        st.error("Something went wrong inside DEWE. Nothing was lost, and the terminal has the details.")
    return True


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # The browser takes a second or two to arrive, which is time enough for the slow imports.
    threading.Thread(target=_prepare, daemon=True).start()
    yield
    studio.close()


def _prepare() -> None:
    for name in _NEEDED_SOON:
        import_module(name)
    # Visitors and training already keep the cores busy, and idle BLAS threads would spin on them.
    threadpool_limits(1, "blas")


def middleware() -> list[Middleware]:
    """A web page elsewhere must reach this server neither under its own name (DNS rebinding) nor under ours."""
    hosts = st.get_option("server.allowedHosts") or ["localhost", "127.0.0.1"]
    return [Middleware(TrustedHostMiddleware, allowed_hosts=hosts), Middleware(SameOriginSockets)]


class SameOriginSockets:
    """Streamlit refuses a foreign origin too, but first asks an outside service for this computer's address."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope) if scope["type"] == "websocket" else Headers()
        foreign = "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host")
        await (WebSocketClose(1008) if foreign else self._app)(scope, receive, send)
