"""A table of terms and their definitions, with optional categories and aliases."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from dewe_core.corpus.document import Document, split_wiki_links
from dewe_core.corpus.tokenizer import tidy
from dewe_core.errors import DeweError
from dewe_core.tables import Row, find_header, heading, read_table

HEADINGS = {
    "term": (
        "term terms word words headword title name entry concept keyword keyterm vocabulary vocab front "
        "begriff wort terme mot término termino palabra termine termo термин"
    ).split(),
    "definition": (
        "definition definitions meaning meanings description explanation gloss def text back "
        "erklärung bedeutung définition definición definicion significado definizione definição определение"
    ).split(),
    "category": "category categories topic subject tag tags kategorie catégorie categoría categoria".split(),
    "aliases": "alias aliases synonym synonyms aka alsoknownas synonyme synonymes sinónimos".split(),
}
REQUIRED = ("term", "definition")


class UnclearColumnsError(DeweError):
    """Carries the table's first rows, for a picker."""

    def __init__(self, message: str, rows: list[Row]) -> None:
        super().__init__(message, rows)
        self.rows = rows

    def __str__(self) -> str:
        return self.args[0]


@dataclass(frozen=True)
class _Layout:
    header: int
    """The place of the header among the rows, or -1."""
    columns: dict[str, list[int]]


def read(path: Path, columns: str = "") -> Iterator[Document]:
    """`columns` is as in "term=Word,definition=3": headings or numbers from 1. "header=no" says there is no header."""
    rows = read_table(path)
    layout = _chosen(path, rows, columns) if columns else _recognized(path, rows)
    header = rows[layout.header].cells if layout.header >= 0 else []
    headed = [column for column, cell in enumerate(header) if cell] or [len(rows[0].cells)]
    width = 1 + max(*headed, *map(max, layout.columns.values()))

    entries: dict[str, Document] = {}
    for line, cells in rows[layout.header + 1 :]:
        if cells == header or (cells[0].startswith("# ") and not any(cells[1:])):
            continue
        found = {role: [cells[at] for at in layout.columns.get(role, []) if cells[at]] for role in HEADINGS}
        where = f"{path.name}, line {line}"
        if any(cells[width:]):
            raise DeweError(
                f"{where}: there are more cells than headings. "
                "Put quotes around a cell that holds the separator, or give the last column a heading."
            )
        if not found["term"] and found["definition"]:
            raise DeweError(f"{where}: a definition has no term. Fill it in, or delete the row.")
        if not found["term"]:
            continue
        term = tidy(found["term"][0])
        if not found["definition"]:
            raise DeweError(f"{where}: “{term[:80]}” has no definition. Fill it in, or delete the row.")
        entry = entries.setdefault(term, Document(title=term, text=""))
        for definition, links in map(split_wiki_links, found["definition"]):
            entry.definitions.append(definition)
            entry.links.extend(links)
        entry.categories.extend(_listed(found["category"], r"[;|\n]"))
        entry.aliases.extend(_listed(found["aliases"], r"[;|\n]|,(?!\d)"))
    if not entries:
        raise DeweError(f"{path.name} has a header but no terms.")
    for entry in entries.values():
        yield replace(entry, text="\n\n".join(entry.definitions), categories=list(dict.fromkeys(entry.categories)))


def is_header(line: str) -> bool:
    """Whether the first line of a text file is that of a glossary, which Excel also saves as .txt."""
    _, found = find_header([Row(1, re.split(r"[\t;,]", line))], HEADINGS)
    return all(role in found for role in REQUIRED)


def _listed(cells: list[str], separator: str) -> list[str]:
    return [item.strip() for cell in cells for item in re.split(separator, cell) if item.strip()]


def _recognized(path: Path, rows: list[Row]) -> _Layout:
    numbered = [f"definition{number}" for number in range(1, 10)]
    header, found = find_header(rows, HEADINGS | {"definition": HEADINGS["definition"] + numbered})
    for role in REQUIRED:
        spelled = {column: heading(rows[header].cells[column]) for column in found.get(role, [])}
        # "Term" beside "Name" is clear. "Word" beside "Name" is not.
        if own := [column for column, name in spelled.items() if name.startswith(role)]:
            found[role] = own
        if len(found.get(role, [])) != 1 and not (own and role == "definition"):
            raise _unclear(path, rows, max(header, 0), f"it is unclear which column holds the {role}s")
    return _Layout(header, found)


def _chosen(path: Path, rows: list[Row], columns: str) -> _Layout:
    pairs = (pair.partition("=") for pair in columns.split(","))
    chosen = {heading(role): heading(column) for role, _, column in pairs}
    has_header = chosen.pop("header", None)
    if not set(REQUIRED) <= set(chosen) <= set(HEADINGS) or has_header not in (None, "yes", "no"):
        raise DeweError(
            f"“{columns}” does not name columns. Write term=…,definition=… and, if wanted, category=…, aliases=… "
            "and header=yes or no."
        )
    named = {role: [name] for role, name in chosen.items() if not name.isdecimal() or len(name) > 3}
    header, found = find_header(rows, named or HEADINGS)
    if not named:
        if has_header is None and not all(role in found for role in REQUIRED):
            raise _unclear(path, rows, 0, "it is unclear whether this is a header, so add header=yes or header=no")
        header, found = -1 if has_header == "no" else header if len(found) > 1 else 0, {}
    for role, name in chosen.items():
        if role not in named and 0 < int(name) <= len(rows[0].cells):
            found[role] = [int(name) - 1]
        if role not in found:
            raise _unclear(path, rows, max(header, 0), f"there is no column “{name}”")
    if found["term"] == found["definition"]:
        raise _unclear(path, rows, max(header, 0), "terms and definitions cannot share a column")
    return _Layout(header, found)


def _unclear(path: Path, rows: list[Row], place: int, cause: str) -> UnclearColumnsError:
    line, cells = rows[place]
    return UnclearColumnsError(
        f"{path.name}, line {line}: {cause}. The line has {', '.join(f'“{cell[:30]}”' for cell in cells[:8])}. "
        'Head the columns "term" and "definition", or name them, as in --columns term=1,definition=2,header=no.',
        rows[:5],
    )
