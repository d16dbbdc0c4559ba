import sqlite3
from contextlib import closing

import pytest

import dewe_core as dewe
from dewe_core.corpus.identity import Identity
from dewe_core.runs import error_notes
from dewe_core.runs.error_notes import Note


def test_notes_are_kept_as_text_for_a_corpus_and_its_edited_copies(home):
    assert error_notes.read("primer") == {}
    error_notes.write("primer", "it's", "a'); --", Note(["old"], "first"))
    error_notes.write(
        Identity.of("primer-edit-0a1b2c", {}, "any"),
        "it's",
        "a'); --",
        Note([" rare  word", "rare word", ""], "=1+1 ✓"),
    )
    assert error_notes.read("primer") == {("it's", "a'); --"): Note(["rare word"], "=1+1 ✓")}
    assert error_notes.read("foldoc") == {}
    with pytest.raises(dewe.DeweError, match="at most 5,000"):
        error_notes.write("primer", "a", "b", Note([], "x" * 5001))
    with closing(sqlite3.connect(home / "notes.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(dewe.DeweError, match="Upgrade DEWE"):
        error_notes.read("primer")
