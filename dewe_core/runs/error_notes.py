"""Tags and notes on descriptions. They belong to a corpus and its edited copies, so they outlive any run."""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dewe_core.corpus.identity import Identity
from dewe_core.errors import DeweError
from dewe_core.io.database import Database

if TYPE_CHECKING:
    import pandas as pd

LONGEST_NOTE = 5000

_SCHEMA = """
CREATE TABLE IF NOT EXISTS notes (
    corpus TEXT, target TEXT, description TEXT, tags TEXT, note TEXT, PRIMARY KEY (corpus, target, description)
)"""
DATABASE = Database("notes.sqlite", steps=(_SCHEMA,))


class Note(NamedTuple):
    tags: Sequence[str] = ()
    text: str = ""


Notes = Mapping[tuple[str, str], Note]


def read(*corpora: Identity | str) -> dict[tuple[str, str], Note]:
    """The notes, by target and description. If a description has two notes, the later one counts."""
    # Version 1 kept a note under its corpus's label.
    owners = [
        key for corpus in corpora for key in ([corpus] if isinstance(corpus, str) else [corpus.label, *corpus.keys])
    ]
    marks = ", ".join("?" * len(owners))
    rows = DATABASE.query(f"SELECT * FROM notes WHERE corpus IN ({marks}) ORDER BY rowid", *owners)
    return {(target, description): Note(json.loads(tags), text) for _, target, description, tags, text in rows}


def write(corpus: Identity | str, target: str, description: str, note: Note) -> None:
    tags = list(dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in note.tags))))
    if len(note.text) > LONGEST_NOTE or len("".join(tags)) > LONGEST_NOTE:
        raise DeweError(f"A note, or its tags together, can have at most {LONGEST_NOTE:,} characters.")
    owners = [corpus] if isinstance(corpus, str) else corpus.keys or [corpus.label]
    rows = [(owner, target, description, json.dumps(tags), note.text.strip()) for owner in owners]
    with DATABASE.transaction() as database:
        database.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?, ?)", rows)


def filled(corpus: Identity) -> Notes:
    """Without the notes that were emptied."""
    return {key: note for key, note in read(corpus).items() if note.tags or note.text}


def adopt(corpus: Identity, notes: Notes) -> None:
    """Take in someone else's notes. Where there is a note already, it stays."""
    own = filled(corpus)
    for key, note in notes.items():
        if key not in own:
            write(corpus, *key, note)


def beside(table: pd.DataFrame, notes: Notes) -> pd.DataFrame:
    """A table of targets and descriptions, with the columns tags and note."""
    found = [notes.get(key, Note()) for key in zip(table["target"], table["description"], strict=True)]
    return table.assign(tags=[", ".join(note.tags) for note in found], note=[note.text for note in found])
