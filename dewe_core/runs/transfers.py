"""Runs that arrive as vector files, and leave as downloads."""

import shutil
import tempfile
from pathlib import Path

from dewe_core.errors import DeweError
from dewe_core.progress import Progress
from dewe_core.runs import own_corpora, store
from dewe_core.space.exchange.exporting import FORMATS
from dewe_core.space.opening import load

WHOLE_RUN = "run"


def import_vectors(source: own_corpora.Source, limit: int | None, progress: Progress) -> store.Run:
    with tempfile.TemporaryDirectory() as scratch:
        if not (path := own_corpora.place(source, Path(scratch))):
            raise DeweError("Upload a file, or give its path.")
        space = load(path, limit, progress=progress)
    progress("Saving", None)
    return store.Run(store.add(space), space.provenance)


def download_name(run_id: str, format: str) -> str:
    return run_id + (FORMATS.get(format) or (".zip" if format == WHOLE_RUN else f"-{format}.zip"))


def download(run_id: str, format: str) -> bytes:
    """A run as one file: an export, or a zip where that is a folder."""
    with tempfile.TemporaryDirectory() as scratch:
        path = store.folder_of(run_id)
        if format != WHOLE_RUN:
            load(path).export(path := Path(scratch) / "export" / run_id.replace(".", "-"), format)
        if path.is_dir():
            path = Path(shutil.make_archive(f"{scratch}/packed", "zip", path.parent, path.name))
        return path.read_bytes()
