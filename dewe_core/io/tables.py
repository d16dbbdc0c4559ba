"""A table as people save it: CSV, TSV or a workbook, with any usual separator and encoding."""

import unicodedata
import zipfile
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from dewe_core.errors import DeweError
from dewe_core.io import delimited, workbooks
from dewe_core.io.text_files import read_text, reading

SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm")
LARGEST_MB = 200
MOST_COLUMNS = 100
DATA_FRAME = "The DataFrame"
"""What stands for a file's name in a message."""

_TITLE_ROWS = 20


class Row(NamedTuple):
    line: int
    """Where the row starts, counted from 1."""
    cells: list[str]


class Table(NamedTuple):
    rows: list[Row]
    written: dict[int, delimited.Record]
    """How each row was written, by its line. A workbook has none."""


def read_table(path: Path, separators: str = delimited.SEPARATORS) -> list[Row]:
    """Rows of stripped strings, all of one width.

    Empty rows, empty columns and any title above the table are dropped. A header is kept, in or near the first row: see
    `find_header`. If several separators fit equally well, the first wins.
    """
    return open_table(path, separators).rows


def open_table(path: Path, separators: str = delimited.SEPARATORS) -> Table:
    """As `read_table`, but it also keeps how each row was written, for readers that check that."""
    with reading(path):
        if zipfile.is_zipfile(path):
            written, rows = {}, _first_sheet_with_a_table(path)
        else:
            written = {each.line: each for each in delimited.split(read_text(path, LARGEST_MB), path.name, separators)}
            rows = _filled(path, ((line, record.cells) for line, record in written.items()))
    if not rows:
        raise DeweError(f"{path.name} is empty.")
    rows = rows[next((place for place, row in enumerate(rows[:_TITLE_ROWS]) if not _is_title(row)), 0) :]
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    rows = [Row(line, [cells[column] if column < len(cells) else "" for column in used]) for line, cells in rows]
    return Table(rows, written)


def is_frame(data: object) -> bool:
    """Whether it is a pandas DataFrame. Asking does not import pandas."""
    return hasattr(data, "columns") and hasattr(data, "iloc")


def rows_of(frame: Any) -> list[Row]:
    """A DataFrame as `read_table` would give its CSV, whose first line is the header. A list is joined by `;`."""

    def text(cell: object) -> str:
        return "; ".join(map(str, cell)) if isinstance(cell, list | tuple) else str(cell).strip()

    if frame.empty:
        raise DeweError(f"{DATA_FRAME} is empty.")
    lines = [frame.columns, *frame.astype(object).where(frame.notna(), "").itertuples(index=False)]
    rows = (Row(line, list(map(text, cells))) for line, cells in enumerate(lines, start=1))
    return [row for row in rows if any(row.cells)]


def find_header(rows: list[Row], headings: Mapping[str, Collection[str]]) -> tuple[int, dict[str, list[int]]]:
    """The place of the early row that names the most roles, and each role's columns. With none, (-1, {}).

    `headings` gives the names that a role's column may have. They are compared as `heading` spells them.
    """
    headings = {role: set(map(heading, names)) for role, names in headings.items()}
    best: tuple[int, dict[str, list[int]]] = -1, {}
    for place, row in enumerate(rows[:_TITLE_ROWS]):
        spelled = list(enumerate(map(heading, row.cells)))
        found = {role: [column for column, cell in spelled if cell in names] for role, names in headings.items()}
        found = {role: columns for role, columns in found.items() if columns}
        if len(found) > len(best[1]):
            best = place, found
    return best


def heading(cell: str) -> str:
    """Only the letters and digits, in lower case and with no accents, so that "Word 1" and "WORD_1:" are one."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", cell).casefold().replace("ı", "i")))


def _filled(path: Path, lines: Iterable[tuple[int, list[str]]]) -> list[Row]:
    return [row for line, cells in lines if (row := _trimmed(path, line, cells)).cells]


def _trimmed(path: Path, line: int, cells: list[str]) -> Row:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > MOST_COLUMNS:
        raise DeweError(f"{path.name}, line {line}: more than {MOST_COLUMNS} columns, which is the limit.")
    return Row(line, cells)


def _is_title(row: Row) -> bool:
    return sum(map(bool, row.cells)) == 1 or row.cells[0].startswith("# ")


def _first_sheet_with_a_table(path: Path) -> list[Row]:
    for sheet in workbooks.visible_sheets(path, LARGEST_MB):
        rows = _filled(path, sheet.items())
        if not all(map(_is_title, rows)):
            return rows
    raise DeweError(f"{path.name} has no sheet with a table of two or more columns.")
