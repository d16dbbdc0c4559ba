"""Tags and notes on descriptions. They belong to a corpus and its edited copies, so they outlive any run."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from dewe_core.corpus.edits import unedited
from dewe_core.errors import DeweError
from dewe_core.runs.database import Database

LONGEST_NOTE = 5000

_SCHEMA = """
CREATE TABLE IF NOT EXISTS notes (
    corpus TEXT, target TEXT, description TEXT, tags TEXT, note TEXT, PRIMARY KEY (corpus, target, description)
)"""
DATABASE = Database("notes.sqlite", version=1, schema=_SCHEMA)


class Note(NamedTuple):
    tags: Sequence[str] = ()
    text: str = ""


def read(corpus: str) -> dict[tuple[str, str], Note]:
    """By target and description."""
    rows = DATABASE.query("SELECT target, description, tags, note FROM notes WHERE corpus = ?", unedited(corpus))
    return {(target, description): Note(json.loads(tags), text) for target, description, tags, text in rows}


def write(corpus: str, target: str, description: str, note: Note) -> None:
    tags = list(dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in note.tags))))
    if len(note.text) > LONGEST_NOTE or len("".join(tags)) > LONGEST_NOTE:
        raise DeweError(f"A note, or its tags together, can have at most {LONGEST_NOTE:,} characters.")
    with DATABASE.transaction() as database:
        row = (unedited(corpus), target, description, json.dumps(tags), note.text.strip())
        database.execute("INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?, ?)", row)
