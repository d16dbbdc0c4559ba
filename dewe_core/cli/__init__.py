"""The `dewe` command. Each command imports what it needs when it runs, which keeps `--help` quick."""

import atexit
import gc
import io
import sys

import typer

from dewe_core.cli import compare, data, evaluate, export, lookup, neighbors, reproduce, serve, sweep, train
from dewe_core.errors import DeweError

app = typer.Typer(
    help="Watch word embeddings learn from contexts and definitions, then question them.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("app")(serve.serve)
app.add_typer(data.app, name="data")
app.command()(train.train)
app.command()(train.runs)
app.command()(neighbors.neighbors)
app.command()(lookup.lookup)
app.command("eval")(evaluate.evaluate)
app.command()(reproduce.reproduce)
app.command()(sweep.sweep)
app.command()(compare.compare)
app.command()(export.export)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A terminal that lacks a letter must not end the command.
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.argv[1:2] not in ([], ["app"]):
        # Imports and vocabularies make a million objects, none of them garbage, and the collector would go over them.
        gc.set_threshold(1_000_000)
        # But libraries that PyTorch loads print pages of warnings about objects that are not collected at exit.
        atexit.register(lambda: None if "torch" in sys.modules else gc.freeze())
    try:
        app(sys.argv[1:] or ["app"], prog_name="dewe")
    except DeweError as error:
        sys.exit(f"dewe: {' '.join(str(error).split())}")
