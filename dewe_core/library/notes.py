"""The notes of the Errors page, and a run's zip, which can carry them."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from dewe_core.errors import DeweError, require_texts
from dewe_core.runs import error_notes, store, zips
from dewe_core.runs.opening import as_space
from dewe_core.space.overwriting import corpus_files, require_free


def notes(run: Any) -> pd.DataFrame:
    """The notes on the descriptions of a run's corpus. Columns: target, description, tags, note.

    Given the path of a run's zip, it gives the notes that the zip carries.

    >>> import dewe_core as dewe
    >>> dewe.notes(dewe.Space.from_vectors(["cat"], [[1]], "unread")).columns.tolist()
    ['target', 'description', 'tags', 'note']
    """
    if isinstance(run, str | os.PathLike) and zips.holds_run(file := Path(run).expanduser()):
        found = zips.notes_in(file)
    else:
        found = error_notes.filled(as_space(run).provenance.identity)
    return error_notes.beside(pd.DataFrame(list(found), columns=["target", "description"]), found)


def add_note(run: Any, target: str, description: str, note: str = "", tags: Sequence[str] = ()) -> None:
    """Store a note, as the Errors page does. It replaces an earlier one, and with no note or tag it removes that.

    >>> import dewe_core as dewe
    >>> space = dewe.Space.from_vectors(["cat"], [[1]])
    >>> dewe.add_note(space, "cat", "a pet", "It fits a dog too.", tags=["vague description"])
    >>> dewe.notes(space).to_numpy().tolist()
    [['cat', 'a pet', 'vague description', 'It fits a dog too.']]
    """
    require_texts([target, description, note], "The target, the description and the note")
    written = error_notes.Note(require_texts(tags, "The tags"), note)
    error_notes.write(as_space(run).provenance.identity, target, description, written)


def save_zip(run: Any, file: str | Path, *, notes: bool = False, overwrite: bool = False) -> Path:
    """Write a whole run as one file, which `load` and the Data page open. With `notes`, it carries those too.

    >>> import dewe_core as dewe
    >>> dewe.load(dewe.save_zip(dewe.Space.from_vectors(["cat"], [[1]]), "cat.zip")).terms
    ['cat']
    """
    if not isinstance(file, str | os.PathLike):
        raise DeweError(f"The file must be a path, not {type(file).__name__}.")
    space, file = as_space(run), Path(file).expanduser()
    require_free([file], overwrite, [*corpus_files(space.provenance.origin), *filter(None, [space.opened_from])])
    with tempfile.TemporaryDirectory() as scratch:
        space.save(folder := Path(scratch) / store.slug(file.stem))
        zips.pack(folder, file, error_notes.filled(space.provenance.identity) if notes else {})
    return file
