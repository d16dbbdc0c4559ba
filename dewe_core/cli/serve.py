"""`dewe app`."""

import socket
from typing import Annotated

import typer

from dewe_core import paths
from dewe_core.errors import DeweError
from dewe_core.server.access import EVERY_ADDRESS, LOOPBACK, access

_HOST_HELP = "Listen on this address alone. One that other computers can reach implies --class."
_CLASS_HELP = "Serve the local network. Only those who follow the teacher's link can change anything."


def serve(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, the first free one from 8501.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the app in a browser.")] = True,
    in_class: Annotated[bool, typer.Option("--class", help=_CLASS_HELP)] = False,
    host: Annotated[str | None, typer.Option(metavar="ADDRESS", help=_HOST_HELP)] = None,
) -> None:
    """Open the app. This is also what `dewe` alone does."""
    from streamlit.web.cli import main as streamlit

    if host:
        _require_own_address(host)
    access.host = host or (EVERY_ADDRESS if in_class else LOOPBACK)
    access.class_wanted, access.open_browser = in_class, browser
    # The app prints its own links and opens the browser itself. server/guard.py checks the Host header.
    options = [f"--server.address={access.host}", "--server.headless=true", "--logger.hideWelcomeMessage=true"]
    options += [f"--server.allowedHosts={name}" for name in ("*", "localhost", access.host.lower())]
    if port:
        options.append(f"--server.port={port}")
    if access.in_class:
        # In MB. The server holds a whole message before the guard can refuse it.
        options.append("--server.maxMessageSize=32")
    streamlit(["run", str(paths.APP_ROOT / "app.py"), *options], prog_name="dewe app")


def _require_own_address(host: str) -> None:
    try:
        socket.create_server((host, 0), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, TypeError) as error:
        raise DeweError(f"“{host}” is not an address of this computer. Leave --host out, or give one.") from error
