"""`dewe compare`."""

from typing import Annotated

import typer

import dewe_core as dewe
from dewe_core.cli.output import AsJson, RunArgument, note, progress_bar, show
from dewe_core.cli.query import open_run

_LISTED = 30


def compare(
    a: RunArgument,
    b: RunArgument,
    k: Annotated[int, typer.Option("-k", "--k", help="How many neighbors of each term to compare.")] = 10,
    top: Annotated[
        int | None, typer.Option(min=1, help=f"How many terms to list. [default: {_LISTED}; with --json, all]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the terms whose neighbors differ most between two runs."""
    spaces = open_run(a), open_run(b)
    with progress_bar() as progress:
        table = dewe.compare(*spaces, k, progress=progress)
    listed = table[: top or (None if as_json else _LISTED)]
    show(listed, as_json)
    more = " List more with --top or --json." * (len(listed) < len(table))
    note(f"{len(table):,} shared terms, with a mean overlap of {table['overlap'].mean():.3f}.{more}")
