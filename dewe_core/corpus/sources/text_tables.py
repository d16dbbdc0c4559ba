"""A table with a document on each row, such as `id,text`."""

from pathlib import Path

from dewe_core.corpus.document import Document
from dewe_core.corpus.sources.headings import HEADINGS
from dewe_core.errors import DeweError
from dewe_core.io import delimited
from dewe_core.io.tables import Row, find_header, heading

_TEXT = "text texts content body document abstract sentence review tweet message comment".split()
"""If a table has several of these, the earliest in this list is read."""


def read(path: Path, rows: list[Row], written: dict[int, delimited.Record], columns: str) -> list[Document]:
    """Empty if it is not such a table. `columns` may name the column, as in "text=Body"."""
    role, _, named = columns.partition("=")
    if columns and heading(role) != "text":
        return []
    wanted = [heading(named)] if columns else _TEXT
    place, found = find_header(rows, {"text": wanted} if columns else {"text": wanted, "term": HEADINGS["term"]})
    if columns and not found:
        raise DeweError(f"{path.name} has no column headed “{named}”.")
    if found.keys() != {"text"} or (place > 0 and len(rows) == place + 1):
        return []
    header, body = rows[place], rows[place + 1 :]
    column = min(found["text"], key=lambda column: wanted.index(heading(header.cells[column])))
    width = 1 + max(number for number, cell in enumerate(header.cells) if cell)
    if spilled := next((line for line, cells in body if any(cells[width:])), None):
        raise DeweError(f"{path.name}, line {spilled}: there are more cells than headings. Put quotes around the text.")
    if written:
        delimited.require_unshifted(written[header.line], [written[row.line] for row in body], path.name)
    texts = [cells[column] for _, cells in body if cells[column] and cells != header.cells]
    if not texts:
        raise DeweError(f"{path.name} has a header but no text.")
    return [Document(text=text) for text in texts]
