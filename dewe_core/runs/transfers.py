"""Runs that arrive as vector files or zips, and leave as downloads."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dewe_core.corpus.download import download as fetch
from dewe_core.corpus.loading import load_corpus
from dewe_core.errors import DeweError
from dewe_core.progress import Progress
from dewe_core.runs import error_notes, own_corpora, store, zips
from dewe_core.runs.opening import load, pretrained_vectors
from dewe_core.space.exchange.exporting import FORMATS
from dewe_core.space.saving import read_manifest
from dewe_core.space.space import Space

WHOLE_RUN, WITH_NOTES = "run", "run-with-notes"


def import_run(source: str, progress: Progress, **options: Any) -> tuple[str, Space]:
    """Save whatever `load` opens as a run. Returns its id too. The notes in a run's zip join those that are here."""
    if (data_set := pretrained_vectors().get(source)) and not Path(source).exists():
        fetch(data_set, progress)
    space = load(source, progress=progress, **options)
    notes = zips.notes_in(space.opened_from) if space.opened_from and zips.holds_run(space.opened_from) else {}
    progress("Saving", None)
    if notes:
        error_notes.adopt(space.provenance.identity, notes)
    return store.add(space), space


def import_vectors(
    source: own_corpora.Source, limit: int | None, progress: Progress, dictionary: Mapping[str, str] | None = None
) -> store.Run:
    """`dictionary` has the arguments that load the corpus that is to lend its entries, if one is."""
    corpus = load_corpus(**dictionary, progress=progress) if dictionary else None
    with tempfile.TemporaryDirectory() as scratch:
        if not (path := own_corpora.place(source, Path(scratch))):
            raise DeweError("Upload a file, or give its path.")
        run_id, space = import_run(path, progress, limit=limit, corpus=corpus)
    return store.Run(run_id, space.provenance)


def download_name(run_id: str, format: str) -> str:
    return run_id + (FORMATS.get(format) or (".zip" if format == WHOLE_RUN else f"-{format}.zip"))


def download(run_id: str, format: str) -> bytes:
    """A run as one file: an export, or a zip where that is a folder."""
    with tempfile.TemporaryDirectory() as scratch:
        path, notes = store.folder_of(run_id), {}
        if format == WITH_NOTES:
            notes = dict(error_notes.filled(read_manifest(path).provenance.identity))
        elif format != WHOLE_RUN:
            load(path).export(path := Path(scratch) / "export" / run_id.replace(".", "-"), format)
        if path.is_dir():
            zips.pack(path, path := Path(scratch) / "packed.zip", notes)
        return path.read_bytes()
