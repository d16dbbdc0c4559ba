"""`dewe app`."""

from typing import Annotated

import typer

from dewe_core import paths


def serve(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, the first free one from 8501.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the app in a browser.")] = True,
) -> None:
    """Open the app. This is also what `dewe` alone does."""
    from streamlit.web.cli import main as streamlit

    arguments = ["run", str(paths.APP_ROOT / "app.py"), f"--server.headless={not browser}"]
    streamlit([*arguments, f"--server.port={port}"] if port else arguments, prog_name="dewe app")
