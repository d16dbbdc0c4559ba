"""Reading text files out of a tarball or a zip. Nothing is unpacked, so no member's path is ever followed."""

import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

from dewe_core.errors import DeweError
from dewe_core.text_files import read_at_most

ENDINGS = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
LARGEST_MEMBER_MB = 200


def members(archive: Path, endings: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """The bare name and the UTF-8 text of each file whose name has one of these endings."""
    return ((path.name, data.decode()) for path, data in files(archive, endings))


def files(archive: Path, endings: tuple[str, ...]) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The path and the bytes of each file that is not hidden and whose name has one of these endings."""
    for name, stream in _zipped(archive) if archive.suffix.lower() == ".zip" else _tarred(archive):
        path = PurePosixPath(name.replace("\\", "/"))
        if PureWindowsPath(name).anchor or ".." in path.parts:
            raise DeweError(f"{archive.name} holds “{name}”, a path outside its own folder. Pack it again.")
        if path.name.lower().endswith(endings) and not is_hidden(path):
            yield path, read_at_most(stream, f"{name} in {archive.name}", LARGEST_MEMBER_MB)


def is_hidden(path: PurePosixPath) -> bool:
    return any(part.startswith(".") for part in path.parts)


def _tarred(archive: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if not tarfile.is_tarfile(archive):
        raise DeweError(f"{archive.name} is cut short, or is not a tar archive.")
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.isfile() and (stream := tar.extractfile(member)):
                yield member.name, stream
        # tarfile takes a damaged or missing header for the end. A true end is a block of zeros.
        tar.fileobj.seek(tar.offset)
        if tar.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise EOFError
        while tar.fileobj.read(1 << 20):  # A decompressor checks its sum only at the end.
            pass


def _zipped(archive: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if not zipfile.is_zipfile(archive):
        raise DeweError(f"{archive.name} is cut short, or is not a zip archive.")
    try:
        with zipfile.ZipFile(archive) as zipped:
            for member in zipped.infolist():
                with zipped.open(member) as stream:
                    yield member.filename, stream
    except (RuntimeError, ValueError) as error:
        raise DeweError(f"{archive.name} needs a password, or is packed in a way that DEWE cannot read.") from error
