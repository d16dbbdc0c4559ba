"""A `Space` as a folder of JSON and numpy files. docs/storage.md describes it."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np

from dewe_core.corpus.entries import Entries
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.errors import DeweError
from dewe_core.space import version1
from dewe_core.space.history import History
from dewe_core.space.reverse.word_index import WordIndex
from dewe_core.space.space import Provenance, Space
from dewe_core.storage import UNREADABLE, read_record, require_known_version, whole_folder, write_record

FORMAT_VERSION = 1
MANIFEST = "run.json"

_RECORDS: dict[str, type] = {"lexicon": Lexicon, "entries": Entries, "history": History, "word_index": WordIndex}
_TABLES = ("vectors", "mean", "context_vectors", "document_vectors", "untrained")


@dataclass(frozen=True)
class Manifest:
    """What a saved run says of itself, which is enough to list it."""

    provenance: Provenance
    terms: int
    dim: int
    files: dict[str, int]
    """The size of each other file, by which a run that was cut short is known without reading it."""


def save(space: Space, folder: Path) -> None:
    folder = folder.expanduser().resolve()
    require_replaceable(folder)
    with whole_folder(folder) as draft:
        for name in _RECORDS:
            if (record := getattr(space, name)) is not None:
                write_record(record() if callable(record) else record, draft / name)
        for name in _TABLES:
            if (table := getattr(space, name)) is not None:
                np.save(draft / f"{name}.npy", table, allow_pickle=False)
        files = {file.name: file.stat().st_size for file in sorted(draft.iterdir())}
        manifest = Manifest(space.provenance, len(space), space.vectors.shape[1], files)
        (draft / MANIFEST).write_text(json.dumps({"format_version": FORMAT_VERSION} | asdict(manifest), indent=2))


def require_replaceable(folder: Path) -> None:
    """Saving replaces the whole folder, so it must hold nothing but an earlier run."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise DeweError(f"{folder} is a file. A run is saved as a folder: choose another name.")
    if folder.resolve() == Path.cwd() or folder.is_mount():
        raise DeweError(f"Saving would replace {folder.resolve()} itself, which is in use. Name a folder inside it.")
    ours = {f"{name}.{kind}" for name in _RECORDS for kind in ("json", "npz")} | {f"{name}.npy" for name in _TABLES}
    ours = {*ours, MANIFEST, ".DS_Store"} if (folder / MANIFEST).is_file() else set()
    if others := sorted(file.name for file in folder.iterdir() if file.name not in ours):
        raise DeweError(f"{folder} holds other files, such as {others[0]}. Save into a new or empty folder.")


def read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        raise DeweError(f"{folder} is not a saved run: it has no {MANIFEST}.")
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        require_known_version(folder, fields.pop("format_version"), FORMAT_VERSION)
        manifest = Manifest(**fields | {"provenance": Provenance(**fields["provenance"])})
        if started := manifest.provenance.started:
            datetime.fromisoformat(started)  # Every list of runs shows it.
        for name, size in manifest.files.items():
            if (folder / name).stat().st_size != size:
                raise ValueError(f"{name} is not the size at which it was saved")
    except (*UNREADABLE, AttributeError) as error:
        raise _damaged(folder, error) from error
    return manifest


def open_saved(folder: Path) -> Space:
    manifest = read_manifest(folder)
    parts: dict[str, Any] = {}
    try:
        for name, kind in _RECORDS.items():
            if f"{name}.json" in manifest.files:
                parts[name] = read_record(kind, folder / name)
        for name in _TABLES:
            if f"{name}.npy" in manifest.files:
                parts[name] = np.load(folder / f"{name}.npy", allow_pickle=False)
        if index := parts.get("word_index"):
            parts["word_index"] = lambda: index
        space = Space(provenance=manifest.provenance, **parts)
        if space.vectors.shape != (len(space), manifest.dim):
            raise ValueError("its vectors do not match its terms")
        if not space.provenance.fingerprint:
            space = version1.upgraded(space)
    except UNREADABLE as error:
        raise _damaged(folder, error) from error
    return space


def _damaged(folder: Path, error: Exception) -> DeweError:
    return DeweError(f"The run in {folder} is damaged ({error}). Restore it from a copy, or train it again.")
