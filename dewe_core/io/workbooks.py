"""The cells of an xlsx workbook, as the spreadsheet shows them."""

import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from dewe_core.errors import DeweError
from dewe_core.io.number_formats import formatted

_MOST_ROWS = 1 << 20
_MERGED_RANGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")


def visible_sheets(path: Path, largest_mb: int) -> Iterator[dict[int, list[str]]]:
    """Each sheet's rows, by their numbers."""
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > largest_mb << 20:
                raise DeweError(f"{path.name} unpacks to more than {largest_mb} MB, the limit for a table.")
        with path.open("rb") as stream:
            for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    yield _rows(sheet)
    except DeweError:
        raise
    except Exception as error:  # openpyxl has no one kind of error for a damaged file.
        raise DeweError(f"{path.name} is damaged, or is not an xlsx workbook ({error}).") from error


def _rows(sheet: Any) -> dict[int, list[str]]:
    """A cell that is merged over several rows belongs to each of them that has anything else in it."""
    sheet.reset_dimensions()  # Some programs misstate a sheet's size.
    lines = enumerate(islice(sheet.iter_rows(), _MOST_ROWS), start=1)
    rows = {line: shown for line, cells in lines if any(shown := [_shown(cell) for cell in cells])}
    last = max(rows, default=0)
    done: dict[int, int] = {}
    for column, top, _, bottom in sorted(_merged_ranges(sheet)):
        if top > done.get(column, 0) and column <= len(rows.get(top, [])):  # Only a damaged file's ranges overlap.
            done[column] = bottom
            for cells in filter(None, map(rows.get, range(top + 1, min(bottom, last) + 1))):
                cells += [""] * (column - len(cells))
                cells[column - 1] = rows[top][column - 1]
    return rows


def _merged_ranges(sheet: Any) -> list[tuple[int, int, int, int]]:
    """openpyxl lists them only when it loads a whole workbook, and then makes an object of every cell they cover."""
    from openpyxl.utils import range_boundaries

    with sheet._get_source() as source:
        return [range_boundaries(found.decode()) for found in _MERGED_RANGE.findall(source.read())]


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if value is None or isinstance(value, str):
        return (value or "").replace("_x000D_", "").replace("\r\n", "\n")
    return formatted(value, cell.number_format or "General")
