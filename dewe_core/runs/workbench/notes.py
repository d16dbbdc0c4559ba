"""Tags and notes on descriptions. They belong to a corpus and its edited copies, so they outlive any run."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

from dewe_core import paths
from dewe_core.corpus.edits import unedited
from dewe_core.errors import DeweError

FORMAT_VERSION = 1
LONGEST_NOTE = 5000
_FILE = "notes.sqlite"
_SCHEMA = f"""
    CREATE TABLE IF NOT EXISTS notes (
        corpus TEXT, target TEXT, description TEXT, tags TEXT, note TEXT, PRIMARY KEY (corpus, target, description)
    );
    PRAGMA user_version = {FORMAT_VERSION};
"""


class Note(NamedTuple):
    tags: Sequence[str] = ()
    text: str = ""


def read(corpus: str) -> dict[tuple[str, str], Note]:
    """By target and description."""
    if not (paths.home() / _FILE).exists():
        return {}
    with _database() as database:
        rows = database.execute(
            "SELECT target, description, tags, note FROM notes WHERE corpus = ?", [unedited(corpus)]
        )
        return {(target, description): Note(json.loads(tags), text) for target, description, tags, text in rows}


def write(corpus: str, target: str, description: str, note: Note) -> None:
    tags = list(dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in note.tags))))
    if len(note.text) > LONGEST_NOTE or len("".join(tags)) > LONGEST_NOTE:
        raise DeweError(f"A note, or its tags together, can have at most {LONGEST_NOTE:,} characters.")
    with _database() as database:
        row = (unedited(corpus), target, description, json.dumps(tags), note.text.strip())
        database.execute("INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?, ?)", row)


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    try:
        paths.home().mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(paths.home() / _FILE)) as database, database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise DeweError(f"{_FILE} is from a newer DEWE. Upgrade DEWE.")
            if not version:
                database.executescript(_SCHEMA)
            yield database
    except (sqlite3.Error, OSError) as error:
        raise DeweError(f"Could not use {_FILE} in DEWE_HOME: {error}.") from error
