"""A `Space` as a folder of JSON and numpy files. docs/storage.md describes it."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from dewe_core.errors import DeweError
from dewe_core.io.checksums import checksums, require_intact, sealed, unsealed
from dewe_core.io.storage import UNREADABLE, from_stored, require_known_version, to_stored, whole_folder
from dewe_core.space import version1
from dewe_core.space.parts import PARTS
from dewe_core.space.space import Provenance, Space
from dewe_core.version import __version__

FORMAT_VERSION = 2
MANIFEST = "run.json"

_FILE_MANAGERS_OWN = {".DS_Store", "Thumbs.db"}


@dataclass(frozen=True)
class Manifest:
    """What a saved run says of itself, which is enough to list it."""

    format_version: int
    provenance: Provenance
    terms: int
    dim: int
    files: dict[str, int]
    """The size of each other file, by which a run that was cut short is known without reading it."""
    checksums: dict[str, str] = field(default_factory=dict)
    """The checksum of each other file. Version 1 has none."""
    saved_by: str = "DEWE 0.1.0"


def save(space: Space, folder: Path) -> None:
    folder = folder.expanduser().resolve()
    require_replaceable(folder)
    with whole_folder(folder) as draft:
        for part in PARTS:
            part.write(space, draft)
        sizes = {file.name: file.stat().st_size for file in sorted(draft.iterdir())}
        shape = len(space), space.vectors.shape[1]
        manifest = Manifest(FORMAT_VERSION, space.provenance, *shape, sizes, checksums(draft), f"DEWE {__version__}")
        (draft / MANIFEST).write_text(json.dumps(sealed(to_stored(manifest)), indent=2))


def run_files(folder: Path) -> set[str]:
    """The names of a run's files in a folder, damaged or not. It is empty if the folder holds no DEWE run."""
    try:
        fields = json.loads((folder / MANIFEST).read_bytes()) if (folder / MANIFEST).is_file() else {}
        is_ours = "format_version" in fields and "model" in fields["provenance"] and "lexicon.npz" in fields["files"]
        return {MANIFEST, *fields["files"]} if is_ours else set()
    except UNREADABLE:
        return set()


def require_replaceable(folder: Path) -> None:
    """Saving replaces the whole folder, so it must hold nothing but an earlier run."""
    folder = folder.expanduser()
    if not folder.exists():
        return
    if not folder.is_dir():
        raise DeweError(f"{folder} is a file. A run is saved as a folder: choose another name.")
    if folder.resolve() == Path.cwd() or folder.is_mount():
        raise DeweError(f"Saving would replace {folder.resolve()} itself, which is in use. Name a folder inside it.")
    ours = run_files(folder) | _FILE_MANAGERS_OWN
    if others := sorted(file.name for file in folder.iterdir() if file.name not in ours or file.is_dir()):
        raise DeweError(
            f"{folder} holds files that are not part of a DEWE run, such as {others[0]}. "
            "Save into a new or empty folder."
        )


def read_manifest(folder: Path) -> Manifest:
    """It reads no other file, so a list of runs is quick."""
    if not (folder / MANIFEST).is_file():
        raise DeweError(f"{folder} is not a saved run: it has no {MANIFEST}.")
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        require_known_version(folder, fields["format_version"], FORMAT_VERSION)
        manifest = from_stored(Manifest, fields if fields["format_version"] == 1 else unsealed(fields, MANIFEST))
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
    try:
        require_intact(folder, manifest.checksums)
        parts = {part.attribute: part.read(folder) for part in PARTS if part.file in manifest.files}
        space = Space(provenance=manifest.provenance, **parts)
        if space.vectors.shape != (len(space), manifest.dim):
            raise ValueError("its vectors do not match its terms")
        return version1.upgraded(space) if manifest.format_version == 1 else space
    except UNREADABLE as error:
        raise _damaged(folder, error) from error


def _damaged(folder: Path, error: Exception) -> DeweError:
    return DeweError(f"The run in {folder} is damaged ({error}). Restore it from a copy, or train it again.")
