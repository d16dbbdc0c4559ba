"""A run as one zip, which may carry the notes on its corpus's descriptions."""

import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath

from dewe_core.errors import DeweError
from dewe_core.io.storage import UNREADABLE, whole_file
from dewe_core.io.text_files import read_at_most
from dewe_core.memory import require_memory
from dewe_core.runs.error_notes import Note, Notes
from dewe_core.space.saving import MANIFEST

NOTES = "notes.json"
"""It lies beside the run's folder, which therefore stays an ordinary run when it is unpacked."""
_LARGEST_NOTES_MB = 50


def pack(folder: Path, file: Path, notes: Notes) -> None:
    with whole_file(file) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for part in sorted(folder.iterdir()):
            archive.write(part, f"{folder.name}/{part.name}")
        if notes:
            rows = [[target, description, list(note.tags), note.text] for (target, description), note in notes.items()]
            archive.writestr(NOTES, json.dumps({"notes": rows}))


def holds_run(path: Path) -> bool:
    with suppress(*UNREADABLE), zipfile.ZipFile(path) as archive:
        return bool(_runs_in(archive))
    return False


@contextmanager
def unpacked(file: Path) -> Iterator[Path]:
    """The run's folder, while the block lasts. Only its files' bare names are used, so none can lead elsewhere."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with zipfile.ZipFile(file) as archive:
                if len(runs := _runs_in(archive)) > 1:
                    raise DeweError(f"{file.name} holds {len(runs)} runs. Unpack it, and open one.")
                parts = [part for part in archive.infolist() if _path(part).parent == runs[0] and not part.is_dir()]
                require_memory(sum(part.file_size for part in parts), f"Opening {file.name}", "Use a larger computer.")
                for part in parts:
                    target = Path(scratch, PureWindowsPath(_path(part).name).name)
                    with archive.open(part) as source, target.open("wb") as copy:
                        shutil.copyfileobj(source, copy)
        except UNREADABLE as error:
            raise DeweError(f"Could not unpack {file.name} ({error}). Download or copy it again.") from error
        try:
            yield Path(scratch)
        except DeweError as error:
            raise DeweError(str(error).replace(scratch, file.name)) from error


def notes_in(file: Path) -> Notes:
    try:
        with zipfile.ZipFile(file) as archive:
            if NOTES not in archive.namelist():
                return {}
            with archive.open(NOTES) as stream:
                rows = json.loads(read_at_most(stream, f"{NOTES} in {file.name}", _LARGEST_NOTES_MB))["notes"]
        return {(str(row[0]), str(row[1])): Note(list(map(str, row[2])), str(row[3])) for row in rows}
    except (*UNREADABLE, IndexError) as error:
        raise DeweError(f"The notes in {file.name} are damaged. Download or copy it again.") from error


def _path(member: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename.replace("\\", "/"))


def _runs_in(archive: zipfile.ZipFile) -> list[PurePosixPath]:
    return [path.parent for path in map(_path, archive.infolist()) if path.name == MANIFEST]
