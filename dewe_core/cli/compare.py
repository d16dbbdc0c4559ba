"""`dewe compare`."""

from typing import Annotated

import typer

import dewe_core as dewe
from dewe_core.cli.neighbors import open_run
from dewe_core.cli.output import AsJson, RunArgument, note, progress_bar, show

_LISTED = 30
_WORTH_A_WARNING = 20
"""In seconds."""


def compare(
    a: RunArgument,
    b: RunArgument,
    k: Annotated[int, typer.Option("-k", "--k", help="How many neighbors of each term to compare.")] = 10,
    top: Annotated[
        int | None, typer.Option(min=1, help=f"How many terms to list. [default: {_LISTED}; with --json, all]")
    ] = None,
    limit: Annotated[int | None, typer.Option(min=2, help="Compare only this many of the most frequent terms.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the terms whose neighbors differ most between two runs."""
    from dewe_core.analysis.comparison import estimated_seconds

    spaces = open_run(a), open_run(b)
    if (seconds := estimated_seconds(*spaces, limit)) > _WORTH_A_WARNING:
        wait = f"{seconds / 60:.0f} minutes" if seconds > 90 else f"{seconds:.0f} seconds"
        note(f"This will take about {wait}. Halving the terms with --limit takes a quarter of that.")
    with progress_bar() as progress:
        table = dewe.compare(*spaces, k, limit=limit, progress=progress)
    listed = table[: top or (None if as_json else _LISTED)]
    show(listed, as_json)
    more = " List more with --top or --json." * (len(listed) < len(table))
    note(f"{len(table):,} shared terms, with a mean overlap of {table['overlap'].mean():.3f}.{more}")
