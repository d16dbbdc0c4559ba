"""`dewe neighbors` and `dewe lookup`."""

from typing import Annotated

import typer

import dewe_core as dewe
from dewe_core.cli.output import AsJson, RunArgument, show

Count = Annotated[int, typer.Option("-k", "--k", help="How many terms to list.")]


def open_run(run: str) -> "dewe.Space":
    from dewe_core.runs import store

    return dewe.load(store.locate(run))


def neighbors(run: RunArgument, term: str, k: Count = 10, as_json: AsJson = False) -> None:
    """List the terms nearest to a term, by cosine."""
    show(open_run(run).neighbors(term, k), as_json)


def lookup(run: RunArgument, text: str, k: Count = 10, as_json: AsJson = False) -> None:
    """Describe a word and get it back."""
    show(open_run(run).lookup(text, k), as_json)
