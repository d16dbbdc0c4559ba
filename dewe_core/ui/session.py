"""The server's shared state, and what this visitor may do with it."""

import streamlit as st

from dewe_core.server.access import access
from dewe_core.server.actions import Actions
from dewe_core.server.guard import PLAYER_COOKIE
from dewe_core.server.studio import Studio

studio = Studio()


def is_owner() -> bool:
    """Whether this visitor is the owner.

    Only the connection's cookies decide it, never what a page has shown or stored.
    """
    return access.is_owner(st.context.cookies)


def actions() -> Actions:
    """Call this at the moment of acting: it raises `DeweError` for anyone but the owner."""
    return Actions(studio, is_owner())


def on_a_phone() -> bool:
    """Streamlit does not tell the server a page's width, and the layout of tables and labels is chosen there."""
    return "Mobi" in st.context.headers.get("User-Agent", "")


def browser_id() -> str:
    """A random name for this visitor's browser in class, which lasts across refreshes. Otherwise empty."""
    return st.context.cookies.get(PLAYER_COOKIE, "")[:64] if access.in_class else ""
