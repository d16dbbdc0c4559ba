"""The text exports of Anki, Quizlet, Mnemosyne and the like. A card's front is a term, and its back a definition."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median

from dewe_core.corpus.document import Document, Item, Notice
from dewe_core.corpus.sources import glossary
from dewe_core.corpus.sources.card_markup import fill_clozes, has_html, words_of
from dewe_core.corpus.sources.headings import HEADINGS
from dewe_core.errors import DeweError
from dewe_core.io import delimited
from dewe_core.io.tables import LARGEST_MB, MOST_COLUMNS, Row, find_header
from dewe_core.io.text_files import read_text

_SPECIAL_COLUMNS = ("guid", "notetype", "deck", "tags")
_DIRECTIVE = re.compile(
    r'"?#(separator|html|tags|columns|notetype|deck|if matches|match scope|(?:guid|notetype|deck|tags) column) ?:(.*)',
    re.IGNORECASE,
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_LONGEST_TERM = 6
"""In words."""


def is_anki(lines: list[str]) -> bool:
    return bool(_directives(lines))


def is_deck(lines: list[str]) -> bool:
    """Whether a text's first lines are cards: a short name, different on each, and then a tab."""
    lines = [line for line in lines if not line.startswith("# ")]
    cards = [line.split("\t") for line in lines if "\t" in line.strip()]
    fronts = [fill_clozes(card[0])[1] or [words_of(card[0], is_html=True) or card[0]] for card in cards]
    names = [front[0] for front in fronts if any(map(str.isalpha, front[0]))]
    return (
        len(set(names)) > max(1, 0.6 * len(lines))
        and median(len(name.split()) for name in names) <= _LONGEST_TERM
        and sum(any(map(str.isalpha, card[1])) for card in cards) > len(cards) / 2
    )


def read(path: Path, columns: str = "") -> Iterator[Item]:
    lines = read_text(path, LARGEST_MB).split("\n")
    directives = _directives(lines)
    rows = _rows(path, lines, directives)
    special = {name: _column(path, name, directives) for name in _SPECIAL_COLUMNS if f"{name} column" in directives}
    fields = [at for at in range(len(rows[0].cells)) if at not in special.values()]
    layout = _layout(path, rows, fields, directives, columns)
    is_html = _setting(directives, "html") == "true" or (
        "html" not in directives and has_html(cell for row in rows for cell in row.cells)
    )

    cards, skipped, ignored = [], [], []
    for line, cells in rows[layout.header + 1 :]:
        found = layout.filled([words_of(cell, is_html) for cell in cells])
        named = {name: cells[at] for name, at in special.items() if at < len(cells)}
        tags = f"{named.get('tags', '')} {directives.get('tags', '')}".split()
        deck = named.get("deck") or directives.get("deck", "").strip()
        made = _documents(found | {"category": tags + found["category"] or [deck]})
        cards += made
        if not made:
            skipped.append(line)
        elif not columns and any(len(cells[at]) > 1 for at in fields if at not in layout.used):
            ignored.append(line)
    if not cards:
        raise DeweError(f"{path.name} has no card with words on both sides.")
    yield from glossary.joined(cards)
    if skipped:
        yield Notice(f"{path.name}: cards with no words on one side were skipped, at {_lines(skipped)}.")
    if ignored:
        yield Notice(
            f"{path.name}: only the front and the back were read of the notes with more fields, at {_lines(ignored)}. "
            "To read other fields, name the columns."
        )
    if not directives:
        yield Notice(f"{path.name} has no header, so it was read as flashcards, starting with “{cards[0].title[:80]}”.")


def _directives(lines: list[str]) -> dict[str, str]:
    """Anki's `#key:value` lines, which stand among the comments at the top."""
    found = {}
    for line in lines:
        if directive := _DIRECTIVE.match(line):
            key = directive[1].lower()
            # A spreadsheet pads each line to the width of the table.
            found[key] = directive[2] if key == "columns" else directive[2][:1] + directive[2][1:].rstrip('\t,;" ')
        elif line.strip("\t,; ") and not line.startswith("#"):
            break
    return found


def _setting(directives: dict[str, str], key: str) -> str:
    value = directives.get(key, "")
    return value.strip().lower() or value


def _column(path: Path, name: str, directives: dict[str, str]) -> int:
    number = _setting(directives, f"{name} column")
    if not re.fullmatch(r"[1-9][0-9]{0,3}", number):
        raise DeweError(f"{path.name}: “#{name} column:” needs the number of a column, counted from 1.")
    return int(number) - 1


def _rows(path: Path, lines: list[str], directives: dict[str, str]) -> list[Row]:
    """The rows with every column of the file, so that the directives' column numbers apply.

    `#columns:` becomes the first row.
    """
    named = _setting(directives, "separator")
    separators = _SEPARATORS.get(named, named) or (delimited.SEPARATORS if directives else "\t")
    if named and (len(separators) > 1 or separators == '"'):
        raise DeweError(f"{path.name}: “#separator:{named[:20]}” is none of {', '.join(_SEPARATORS)}.")
    text = "\n".join(
        (found[2] if found[1].lower() == "columns" else "") if (found := _DIRECTIVE.match(line)) else line
        for line in lines
    )
    records = delimited.split(text, path.name, separators)
    rows: list[Row] = []
    for record in records:
        cells = [cell.strip() for cell in record.cells]
        # A card may start with a bare #, as "#include" does, but then it has a back.
        is_comment = record.source.startswith("# ") or (record.source.startswith("#") and not any(cells[1:]))
        if not any(cells) or (is_comment and (directives or not rows)):
            continue
        if len(cells) > 1 or directives:
            rows.append(Row(record.line, cells))
        elif rows:  # Quizlet writes a line break in a definition as it is.
            rows[-1].cells[-1] += f"\n{cells[0]}"
    width = max((len(row.cells) for row in rows), default=0)
    if width < 2 and not any("{{c" in row.cells[0] for row in rows):
        raise DeweError(f"{path.name} has no card with both a front and a back. Check its separator.")
    if width > MOST_COLUMNS:
        raise DeweError(f"{path.name} has more than {MOST_COLUMNS} columns, which is the limit.")
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _layout(
    path: Path, rows: list[Row], fields: list[int], directives: dict[str, str], columns: str
) -> glossary.Layout:
    header = 0 if "columns" in directives else -1
    if columns:
        layout = glossary.chosen_layout(path, rows, columns, "no" if header else "yes")
        return replace(layout, header=max(header, layout.header))
    _, found = find_header(rows[:1], HEADINGS)
    found = {role: kept for role, places in found.items() if (kept := [at for at in places if at in fields])}
    if all(role in found for role in glossary.REQUIRED):
        return glossary.Layout(0, found)
    filled = [at for at in fields if any(row.cells[at] for row in rows)]
    # Shared decks often open with a serial number, and with no directives a third column could be anything.
    numbered = len(filled) > 2 and all(row.cells[filled[0]].isdecimal() for row in rows[header + 1 :])
    if not fields or numbered or (len(filled) > 2 and not directives):
        raise glossary.unclear(path, rows, 0, "it is unclear which columns hold the terms and the definitions")
    return glossary.Layout(header, {"term": fields[:1], "definition": (filled if len(filled) == 2 else fields)[1:2]})


def _documents(cells: dict[str, list[str]]) -> list[Document]:
    front, backs = "".join(cells["term"][:1]), cells["definition"]
    sentence, deletions = fill_clozes(front)
    if deletions:
        terms = [term for term in dict.fromkeys(deletions) if 0 < len(term.split()) <= _LONGEST_TERM]
        # A sentence defines the words that were deleted from it. The back of such a note is only an extra.
        context = backs if terms else [sentence, *backs]
        entries = [glossary.entry(cells | {"term": [term], "definition": [sentence]}) for term in terms]
        return entries + [Document(text=text) for text in context if text.strip()]
    if "[...]" in front:  # An export of cards has a cloze's question and answer, but not the deleted words alone.
        return [Document(text=back) for back in backs]
    return [glossary.entry(cells)] if front and backs else []


def _lines(numbers: list[int]) -> str:
    more = f" and {len(numbers) - 5:,} more" if len(numbers) > 5 else ""
    return f"line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:5]))}{more}"
