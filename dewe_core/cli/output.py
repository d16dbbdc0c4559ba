"""Results go to standard output, as tables for people or JSON for scripts. Progress goes to standard error."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dewe_core.io.typeset import number
from dewe_core.progress import Progress

if TYPE_CHECKING:
    import pandas as pd

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON for scripts.")]
RunArgument = Annotated[str, typer.Argument(metavar="RUN", help="A run's folder or zip, or its id from `dewe runs`.")]

# A title could otherwise send commands to the terminal.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """A table as JSON values, with null for what is missing."""
    return json.loads(table.to_json(orient="records"))


def show_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def show(table: pd.DataFrame, as_json: bool = False, title: str = "") -> None:
    if as_json:
        show_json(records(table))
        return

    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=box.SIMPLE_HEAD, title=Text(_cell(title), "bold"), title_justify="left", show_edge=False)
    for name, kind in table.dtypes.items():
        grid.add_column(Text(_cell(name)), justify="right" if kind.kind in "iuf" else "left", overflow="fold")
    for row in records(table):
        grid.add_row(*(Text(_cell(value)) for value in row.values()))
    Console(width=None if sys.stdout.isatty() else 200).print(grid)


def note(message: str) -> None:
    print(_cell(message), file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A moving bar on a terminal. In a log, a line for each stage and each quarter of it."""
    if not sys.stderr.isatty():
        yield _LogLines()
        return

    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
    )
    with bars.Progress(*columns, bars.TimeElapsedColumn(), console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=None)

        def report(stage: str, share: float | None) -> None:
            bar.tasks[0].total = None if share is None else 1
            bar.update(task, description=_cell(stage), completed=min(share or 0, 0.999))

        yield report


class _LogLines:
    def __init__(self) -> None:
        self._last: tuple[str, int] | None = None

    def __call__(self, stage: str, share: float | None) -> None:
        now = re.sub(r"[\d,]+$", "", stage), int(4 * (share or 0))
        if now != self._last:
            self._last = now
            note(stage if share is None else f"{stage}: {share:.0%}")


def _cell(value: object) -> str:
    if isinstance(value, float):
        return number(value)
    return "" if value is None else _CONTROL.sub(" ", str(value))
