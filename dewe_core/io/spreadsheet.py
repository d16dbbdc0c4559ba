"""Tables for spreadsheets."""

import csv
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def as_csv(table: pd.DataFrame) -> bytes:
    """A cell that a spreadsheet would run as a formula gets an apostrophe before it, which keeps it text.

    Text is always quoted, so that a spreadsheet that splits at semicolons finds no formula inside a cell either.
    """
    safe = table.map(_as_text).rename(columns=_as_text)
    return safe.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC).encode("utf-8-sig", "replace")


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
