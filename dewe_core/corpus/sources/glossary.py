"""A table of terms and their definitions, with optional categories, aliases and parts of speech."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from dewe_core.corpus.document import Document, split_wiki_links
from dewe_core.corpus.sources import text_tables
from dewe_core.corpus.sources.card_markup import has_html, words_of
from dewe_core.corpus.sources.headings import CARD_SIDES, HEADINGS
from dewe_core.corpus.sources.parts_of_speech import spelled_out
from dewe_core.corpus.tokenizer import tidy
from dewe_core.errors import DeweError
from dewe_core.io import delimited
from dewe_core.io.tables import Row, find_header, heading, open_table

REQUIRED = ("term", "definition")
_ROLES = dict.fromkeys(["pos", "partofspeech"], "part of speech")
_VAGUE = ("question", "answer", "phrase", "expression", "lemma", "ord")
"""Headings that count only where no other column could have the role."""


class UnclearColumnsError(DeweError):
    """Carries the table's first rows, for a picker."""

    def __init__(self, message: str, rows: list[Row]) -> None:
        super().__init__(message, rows)
        self.rows = rows

    def __str__(self) -> str:
        return self.args[0]


@dataclass(frozen=True)
class Layout:
    header: int
    """The place of the header among the rows, or -1."""
    columns: dict[str, list[int]]

    def filled(self, cells: list[str]) -> dict[str, list[str]]:
        """A row's non-empty cells for each role."""
        return {role: [cells[at] for at in self.columns.get(role, []) if cells[at]] for role in HEADINGS}

    @property
    def used(self) -> list[int]:
        return [column for columns in self.columns.values() for column in columns]


def read(path: Path, columns: str = "") -> Iterator[Document]:
    """`columns` is as in "term=Word,definition=3": headings or numbers from 1. "header=no" says there is no header.

    A table with a column of text and none of terms, such as `id,text`, is running text. So is one with "text=Body".
    """
    yield from from_rows(path, *open_table(path), columns)


def from_rows(path: Path, rows: list[Row], written: dict[int, delimited.Record], columns: str) -> Iterator[Document]:
    if texts := text_tables.read(path, rows, written, columns):
        yield from texts
        return
    layout = chosen_layout(path, rows, columns) if columns else _recognized(path, rows)
    header = rows[layout.header].cells if layout.header >= 0 else []
    headed = [column for column, cell in enumerate(header) if cell] or [len(rows[0].cells)]
    width = 1 + max(*headed, *layout.used)
    body = rows[layout.header + 1 :]
    if header and written:
        delimited.require_unshifted(written[rows[layout.header].line], [written[row.line] for row in body], path.name)
    if not header or heading(header[layout.columns["term"][0]]) in CARD_SIDES:
        is_html = has_html(cell for row in body for cell in row.cells)
        body = [Row(line, [words_of(cell, is_html) for cell in cells]) for line, cells in body]

    entries = []
    for line, cells in body:
        if cells == header or (cells[0].startswith("# ") and not any(cells[1:])):
            continue
        found = layout.filled(cells)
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
        entries.append(entry(found))
    if not entries:
        raise DeweError(f"{path.name} has a header but no terms.")
    yield from joined(entries)


def entry(cells: dict[str, list[str]]) -> Document:
    """What one row says, from its filled cells for each role."""
    senses = [split_wiki_links(definition) for definition in cells["definition"]]
    return Document(
        title=tidy(cells["term"][0]),
        text="",
        definitions=[sense for sense, _ in senses],
        parts_of_speech=[spelled_out("".join(cells["part of speech"][:1]))] * len(senses),
        categories=_listed(cells["category"], r"[;；|\n]"),
        aliases=_listed(cells["aliases"], r"[;；،、，|\n]|,(?!\d)"),
        links=[link for _, targets in senses for link in targets],
    )


def joined(documents: Iterable[Document]) -> Iterator[Document]:
    """One entry for each term, with the senses of all its rows as its text. Documents with no title come last."""
    by_title: dict[str, list[Document]] = {}
    for document in documents:
        by_title.setdefault(document.title, []).append(document)
    context = by_title.pop("", [])
    for title, rows in by_title.items():
        pairs = dict.fromkeys(pair for row in rows for pair in zip(row.definitions, row.parts_of_speech, strict=True))
        senses, parts = [sense for sense, _ in pairs], [part for _, part in pairs]
        yield Document(
            title=title,
            text="\n\n".join(senses),
            definitions=senses,
            parts_of_speech=parts if any(parts) else [],
            aliases=[alias for row in rows for alias in row.aliases],
            categories=list(dict.fromkeys(category for row in rows for category in row.categories)),
            links=[link for row in rows for link in row.links],
        )
    yield from context


def has_header(lines: list[str]) -> bool:
    """Whether a text file opens as a glossary, which Excel also saves as .txt. Only tabs count below a title."""
    rows = [Row(1, re.split(r"[\t;,|]" if place == 0 else r"\t", line[:300])) for place, line in enumerate(lines[:5])]
    _, found = find_header(rows, HEADINGS)
    return all(role in found for role in REQUIRED)


def _listed(cells: list[str], separator: str) -> list[str]:
    return [item.strip() for cell in cells for item in re.split(separator, cell) if item.strip()]


def _recognized(path: Path, rows: list[Row]) -> Layout:
    numbered = [f"definition{number}" for number in range(1, 10)]
    header, found = find_header(rows, HEADINGS | {"definition": HEADINGS["definition"] + numbered})
    for role in REQUIRED:
        spelled = {column: heading(rows[header].cells[column]) for column in found.get(role, [])}
        # "Term" beside "Name" is clear. "Word" beside "Name" is not.
        if own := [column for column, name in spelled.items() if name.startswith(role)]:
            found[role] = own
        elif len(spelled) > 1:
            found[role] = [column for column, name in spelled.items() if name not in _VAGUE]
        if len(found.get(role, [])) != 1 and not (own and role == "definition"):
            raise unclear(path, rows, max(header, 0), f"it is unclear which column holds the {role}s")
    return Layout(header, found)


def chosen_layout(path: Path, rows: list[Row], columns: str, header_by_default: str | None = None) -> Layout:
    pairs = (pair.partition("=") for pair in columns.split(","))
    chosen = {_ROLES.get(heading(role), heading(role)): heading(column) for role, _, column in pairs}
    headed = chosen.pop("header", header_by_default)
    if not set(REQUIRED) <= set(chosen) <= set(HEADINGS) or headed not in (None, "yes", "no"):
        raise DeweError(
            f"“{columns}” does not name columns. Write term=…,definition=… and, if wanted, category=…, aliases=…, "
            "pos=… and header=yes or no."
        )
    named = {role: [name] for role, name in chosen.items() if not name.isdecimal() or len(name) > 3}
    header, found = find_header(rows, named or HEADINGS)
    if not named:
        if headed is None and not all(role in found for role in REQUIRED):
            raise unclear(path, rows, 0, "it is unclear whether this is a header, so add header=yes or header=no")
        header, found = -1 if headed == "no" else header if len(found) > 1 else 0, {}
    for role, name in chosen.items():
        if role not in named and 0 < int(name) <= len(rows[0].cells):
            found[role] = [int(name) - 1]
        if role not in found:
            raise unclear(path, rows, max(header, 0), f"there is no column “{name}”")
    if found["term"] == found["definition"]:
        raise unclear(path, rows, max(header, 0), "terms and definitions cannot share a column")
    return Layout(header, found)


def unclear(path: Path, rows: list[Row], place: int, cause: str) -> UnclearColumnsError:
    line, cells = rows[place]
    return UnclearColumnsError(
        f"{path.name}, line {line}: {cause}. The line has {', '.join(f'“{cell[:30]}”' for cell in cells[:8])}. "
        'Head the columns "term" and "definition", or name them, as in --columns term=1,definition=2,header=no.',
        rows[:5],
    )
