"""A table as people save it: CSV, TSV or a workbook, with any usual separator and encoding."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from dewe_core.errors import DeweError
from dewe_core.text_files import read_text, reading

SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm")
LARGEST_MB = 200
MOST_COLUMNS = 100

_TITLE_ROWS = 20
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?(?=\n)', re.IGNORECASE)


class Row(NamedTuple):
    line: int
    """Where the row starts, counted from 1."""
    cells: list[str]


def read_table(path: Path, separators: str = "\t;,|") -> list[Row]:
    """Rows of equal width and stripped strings, less empty rows, empty columns and any title above the table.

    A header stays, as the first row or near it: see `find_header`. Of separators that fit equally, the first wins.
    """
    with reading(path):
        raw = _workbook(path) if zipfile.is_zipfile(path) else _delimited(path, separators)
        rows = [row for line, cells in raw if (row := _trimmed(path, line, cells)).cells]
    if not rows:
        raise DeweError(f"{path.name} is empty.")
    rows = rows[next((place for place, row in enumerate(rows[:_TITLE_ROWS]) if not _is_title(row)), 0) :]
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    return [Row(line, [cells[column] if column < len(cells) else "" for column in used]) for line, cells in rows]


def find_header(rows: list[Row], headings: Mapping[str, Collection[str]]) -> tuple[int, dict[str, list[int]]]:
    """The place of the early row that names the most roles, and each role's columns. With none, (-1, {}).

    `headings` gives the names that a role's column may have, as `heading` spells them.
    """
    best: tuple[int, dict[str, list[int]]] = -1, {}
    for place, row in enumerate(rows[:_TITLE_ROWS]):
        spelled = list(enumerate(map(heading, row.cells)))
        found = {role: [column for column, cell in spelled if cell in names] for role, names in headings.items()}
        found = {role: columns for role, columns in found.items() if columns}
        if len(found) > len(best[1]):
            best = place, found
    return best


def heading(cell: str) -> str:
    """Only the letters and digits, in lower case, so that "Word 1", "word_1" and "WORD1:" are one heading."""
    return "".join(filter(str.isalnum, cell.casefold()))


def _trimmed(path: Path, line: int, cells: list[str]) -> Row:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > MOST_COLUMNS:
        raise DeweError(f"{path.name}, line {line}: more than {MOST_COLUMNS} columns, which is the limit.")
    return Row(line, cells)


def _is_title(row: Row) -> bool:
    return sum(map(bool, row.cells)) == 1 or row.cells[0].startswith("# ")


def _delimited(path: Path, separators: str) -> list[Row]:
    text = read_text(path, LARGEST_MB)
    if hint := _SEPARATOR_HINT.match(text):  # Excel's way to name the separator
        separators, text = hint[1], text[hint.end() :]
    separator = max(separators, key=lambda separator: _fit(text[: 1 << 16], separator))
    rows, line = [], 1
    reader = _reader(text, separator, strict=True)
    try:
        for cells in reader:
            rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        if separator == "\t":  # Most programs write TSV with no quoting, so its quotes are text.
            return [Row(line, cells.split("\t")) for line, cells in enumerate(text.split("\n"), start=1)]
        raise DeweError(
            f"{path.name}, line {line}: a quoted cell does not end where it should ({error}). "
            'Close the quote, and write a quote inside a cell as "".'
        ) from error
    return rows


def _reader(text: str, separator: str, strict: bool) -> Any:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(sample: str, separator: str) -> int:
    """High if a separator splits many rows, and splits them alike."""
    with suppress(csv.Error, ValueError):
        rows = islice(_reader(sample, separator, strict=False), 200)
        widths = Counter(len(row) for row in rows if len(row) > 1 and not row[0].startswith("# "))
        return widths.total() + max(widths.values())
    return 0


def _workbook(path: Path) -> Iterator[Row]:
    """The first visible sheet that has a table."""
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_MB << 20:
                raise DeweError(f"{path.name} unpacks to more than {LARGEST_MB} MB, the limit for a table.")
        with path.open("rb") as stream:
            for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # Some programs misstate a sheet's size.
                lines = enumerate(islice(sheet.iter_rows(), 1 << 20), start=1)
                rows = [_trimmed(path, line, [_shown(cell) for cell in cells]) for line, cells in lines if cells]
                if sheet.sheet_state == "visible" and any(row.cells and not _is_title(row) for row in rows):
                    return iter(rows)
    except DeweError:
        raise
    except Exception as error:  # openpyxl has no one kind of error for a damaged file.
        raise DeweError(f"{path.name} is damaged, or is not an xlsx workbook ({error}).") from error
    raise DeweError(f"{path.name} has no sheet with a table of two or more columns.")


def _shown(cell: Any) -> str:
    """A cell as the spreadsheet shows it, where that matters to a name."""
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int) and set(cell.number_format) == {"0"}:
        return str(value).zfill(len(cell.number_format))
    if value is None or isinstance(value, str):
        return (value or "").replace("_x000D_", "").replace("\r\n", "\n")
    return str(value).removesuffix(" 00:00:00")
