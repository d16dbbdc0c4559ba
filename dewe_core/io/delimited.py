"""CSV and TSV text as cells, with checks for the quotes and separators that would silently shift them."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice, pairwise
from typing import Any, NamedTuple

from dewe_core.errors import DeweError

SEPARATORS = "\t;,|"

_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?(?=\n)', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_THOUSANDS = re.compile(r"(?<![\w.])\d{1,3}\0\d{3}[ .]")
_INCHES = re.compile(r"[\d¼½¾⅛]\Z")


class Record(NamedTuple):
    line: int
    """Where it starts, counted from 1."""
    cells: list[str]
    separator: str
    source: str


def split(text: str, name: str, separators: str = SEPARATORS) -> list[Record]:
    """Split a text into cells. If several separators fit equally well, the first wins."""
    if hint := _SEPARATOR_HINT.match(text):  # Excel's way to name the separator
        separators, text = hint[1], text[hint.end() :]
    separator = max(separators, key=lambda separator: _fit(text[: 1 << 16], separator))
    lines = text.split("\n")
    records, line = [], 1
    reader = _reader(text, separator, strict=True)
    try:
        for cells in reader:
            records.append(Record(line, cells, separator, "\n".join(lines[line - 1 : reader.line_num])))
            line = reader.line_num + 1
    except csv.Error as error:
        if separator == "\t":  # Most programs write TSV with no quoting, so its quotes are text.
            return _unquoted(lines)
        raise _unclosed(name, line, f"a quoted cell does not end where it should ({error})") from error

    widths = Counter(len(record.cells) for record in records if len(record.cells) > 1)
    width = max(widths, key=widths.__getitem__, default=0)
    for record in records:
        if not _swallowed_rows(record, width):
            continue
        in_inches = any("\n" in cell and _INCHES.search(cell) for cell in record.cells)
        if separator == "\t" and in_inches:
            return _unquoted(lines)
        if separator == "\t" or in_inches:  # Otherwise it is valid CSV, in which quoting is the rule.
            end = record.line + record.source.count("\n")
            raise _unclosed(
                name, record.line, f"a quote opens here, and takes in what look like rows as far as line {end}"
            )
    return records


def require_unshifted(header: Record, records: list[Record], name: str) -> None:
    """Refuse a row in which a separator seems to be part of the text, as in `bellows,A bag, squeezed,`.

    Such a row has a cell too many, or a space after one separator and none after the one before.
    """
    widths = Counter(len(record.cells) for record in records)
    uses = Counter(cell.strip() for record in records for cell in record.cells[2:])
    for record in records:
        filled = [cell for cell in record.cells if cell.strip()]
        if len(filled) < 3:
            continue
        # Some programs end every row but the header with a separator.
        too_wide = len(record.cells) > len(header.cells)
        odd_width = too_wide and widths[len(record.cells)] <= max(1, len(records) / 2)
        spaced = [] if _spaced(header) else _spaced(record)
        is_cut = any(too_wide or (column > 1 and uses[cell] == 1) for column, cell in spaced)
        # In `Paris, Texas,A small city`, the cell after the space is too short to be the definition.
        is_name = any(column == 1 and len(cell) < len(filled[2]) and uses[filled[2]] == 1 for column, cell in spaced)
        if odd_width or is_cut or is_name or _cuts_a_number(record, uses):
            raise DeweError(
                f"{name}, line {record.line}: "
                + ("there are more cells than headings. " if too_wide else "a separator may be part of the text. ")
                + "Put quotes around a cell that holds the separator. If none does, remove the stray "
                + ("separator." if too_wide else "space after it.")
            )


def _cuts_a_number(record: Record, uses: Counter[str]) -> bool:
    """Whether a comma between two cells is that of a number in a sentence, as in `ton,About 2,000 pounds`."""
    return record.separator == "," and any(
        f"{before},{after}" in record.source and uses[after] == 1 and _THOUSANDS.search(f"{before[-5:]}\0{after}")
        for before, after in pairwise(record.cells[1:])
    )


def _spaced(record: Record) -> list[tuple[int, str]]:
    """The unquoted cells that have a space after their separator, as in prose, in a row whose other cells have none."""
    if record.separator not in ",;":
        return []
    cells = _QUOTED.sub('"', record.source).split(record.separator)
    padded = [cell.startswith(" ") for cell in cells[1:] if cell.strip()]
    if all(padded):
        return []
    return [
        (column, cell.strip())
        for column, cell in enumerate(cells)
        if column and re.fullmatch(r' [^\s"](?:.*\S)?', cell) and cells[column - 1] == cells[column - 1].strip() != ""
    ]


def _swallowed_rows(record: Record, width: int) -> bool:
    """Whether a quoted cell spans lines that each look like a row."""
    # A doubled quote shows that the file's writer knew about quoting.
    if "\n" not in record.source or record.separator == " " or '""' in record.source:
        return False
    separator = re.compile("\t" if record.separator == "\t" else re.escape(record.separator) + "(?! )")
    if len(record.cells) <= width and not any("\n" in cell and separator.search(cell) for cell in record.cells):
        return False
    lines = [line for line in record.source.split("\n") if line.strip()]
    return all(0 < len(separator.findall(line)) < width for line in (lines[0], lines[-1]))


def _unquoted(lines: list[str]) -> list[Record]:
    return [Record(number, line.split("\t"), "\t", line) for number, line in enumerate(lines, start=1)]


def _unclosed(name: str, line: int, cause: str) -> DeweError:
    return DeweError(
        f'{name}, line {line}: {cause}. Close the quote, and write a quote inside a cell as "". Or save it as .xlsx.'
    )


def _reader(text: str, separator: str, strict: bool) -> Any:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(sample: str, separator: str) -> int:
    """A score that is high if a separator splits many rows into the same number of cells."""
    with suppress(csv.Error, ValueError):
        rows = islice(_reader(sample, separator, strict=False), 200)
        widths = Counter(len(row) for row in rows if len(row) > 1 and not row[0].startswith("# "))
        return widths.total() + max(widths.values())
    return 0
