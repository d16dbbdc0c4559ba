"""`dewe neighbors`."""

from typing import Annotated

import typer

import dewe_core as dewe
from dewe_core.cli.output import AsJson, RunArgument, show

Count = Annotated[int, typer.Option("-k", "--k", help="How many terms to list.")]
Measure = Annotated[str, typer.Option(help="cosine, euclidean (a distance), or lin for non-negative vectors.")]


def open_run(run: str) -> dewe.Space:
    return dewe.load(run)


def neighbors(run: RunArgument, term: str, k: Count = 10, measure: Measure = "cosine", as_json: AsJson = False) -> None:
    """List the terms nearest to a term."""
    show(open_run(run).neighbors(term, k, measure), as_json)
