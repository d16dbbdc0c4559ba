"""Reading text files out of a tarball or a zip. Nothing is unpacked, so no member's path is ever followed."""

import re
import struct
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO
from unicodedata import normalize

from dewe_core.errors import DeweError
from dewe_core.io.text_files import decode_names, read_at_most

_ZIPS = (".zip", ".bear2bk", ".textpack")
ENDINGS = (*_ZIPS, ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".jex")
"""Bear's backups and text bundles are zips, and Joplin's exports are tarballs."""
LARGEST_MEMBER_MB = 200

_UTF8_FLAG, _UNICODE_PATH_FIELD = 0x800, 0x7075  # Sections 4.4.4 and 4.6.9 of PKWARE's APPNOTE.
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def members(archive: Path, endings: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """The bare name and the UTF-8 text of each file whose name has one of these endings."""
    return ((path.name, data.decode()) for path, data in files(archive, endings))


def files(archive: Path, endings: tuple[str, ...]) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The path and the bytes of each file that is not hidden and whose name has one of these endings."""
    spellings: dict[str, str] = {}
    for name, stream in _streams(archive):
        # Listing the names costs a pass through the archive, which plain ones do not need.
        if not spellings and not name.isascii() and name.lower().endswith(endings):
            wanted = [other for other, _ in _streams(archive) if other.lower().endswith(endings)]
            spellings = dict(zip(wanted, readable_names(wanted, archive.name), strict=True))
        name = spellings.get(name, name)
        path = PurePosixPath(name.replace("\\", "/"))
        if PureWindowsPath(name).anchor or ".." in path.parts:
            raise DeweError(f"{archive.name} holds {name!r}, a path outside its own folder. Pack it again.")
        if path.name.lower().endswith(endings) and not is_hidden(path):
            yield path, read_at_most(stream, f"{path} in {archive.name}", LARGEST_MEMBER_MB)


def is_hidden(path: PurePosixPath) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in path.parts)


def readable_names(names: list[str], holder: str) -> list[str]:
    """Names that were read as UTF-8, with other bytes escaped, as their author saw them.

    macOS stores an accent apart from its letter, and here they are joined again, as they are in typed text.
    """
    others = [name for name in names if _STRAY_BYTE.search(name)]
    stored = [name.encode(errors="surrogateescape") for name in others]
    spellings = dict(zip(others, decode_names(stored, holder), strict=True)) if others else {}
    return [normalize("NFC", spellings.get(name, name)) for name in names]


def _streams(archive: Path) -> Iterator[tuple[str, IO[bytes]]]:
    return _zipped(archive) if archive.suffix.lower() in _ZIPS else _tarred(archive)


def _tarred(archive: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if not tarfile.is_tarfile(archive):
        raise DeweError(f"{archive.name} is cut short, or is not a tar archive.")
    with tarfile.open(archive, encoding="utf-8") as tar:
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
            shown = [name for name in zipped.namelist() if name[-1:] != "/" and not is_hidden(PurePosixPath(name))]
            if not shown or not all(name.lower().endswith(".zip") for name in shown):
                yield from _unzipped(zipped)
                return
            for part in shown:  # Notion packs an export in parts, and the parts in a zip.
                with zipped.open(part) as stream, zipfile.ZipFile(stream) as inner:
                    yield from _unzipped(inner)
    except (RuntimeError, ValueError) as error:
        raise DeweError(f"{archive.name} needs a password, or is packed in a way that DEWE cannot read.") from error


def _unzipped(zipped: zipfile.ZipFile) -> Iterator[tuple[str, IO[bytes]]]:
    for member in zipped.infolist():
        with zipped.open(member) as stream:
            yield _stored_name(member), stream


def _stored_name(member: zipfile.ZipInfo) -> str:
    """Without the flag, zipfile assumes code page 437. But macOS writes UTF-8, and Windows its own code page."""
    if member.flag_bits & _UTF8_FLAG:
        return member.orig_filename
    name, start = member.orig_filename.encode("cp437"), 0
    while start + 4 <= len(member.extra):
        kind, size = struct.unpack_from("<HH", member.extra, start)
        if kind == _UNICODE_PATH_FIELD and size > 5:  # A version and a checksum, and then the name in UTF-8.
            name = member.extra[start + 9 : start + 4 + size]
        start += 4 + size
    return name.decode(errors="surrogateescape")
