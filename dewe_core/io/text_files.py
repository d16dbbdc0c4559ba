"""Opening the files that users bring: compressed or not, in whatever encoding."""

import bz2
import codecs
import gzip
import html
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from dewe_core.errors import DeweError
from dewe_core.version import AS_IN_VERSION_1

COMMON_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western European (Mac Roman)",
    "cp850": "Western European (DOS 850)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp852": "Central European (DOS 852)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp866": "Cyrillic (DOS 866)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "gb18030": "Simplified Chinese (GB 18030, GBK)",
    "cp950": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jp": "Japanese (EUC-JP)",
    "cp949": "Korean (EUC-KR)",
}
"""Python's name for each codec, and its label in a picker."""

_OPENERS: dict[str, Any] = {".gz": gzip.open, ".dz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_SAMPLE_BYTES = 16 << 20

_LEAST_CONFIDENCE = 0.04
"""chardet gives a few rows in the right code page 0.05 or more."""
_CLOSE = 0.85
"""A lead over Windows-1252 as slight as this rests on an accent or two, as when "naïve" passes for Latvian."""
_LEAST_CONFIDENCE_IN_NAMES = 0.2
"""File names are short, and below this chardet misread 3% of the lists that were tried, in twenty languages."""
_WAYS_TO_NAME = "with encoding= in Python, --encoding on the command line, or the Encoding picker on the Data page"
_NAME_THE_ENCODING = f"Save it as UTF-8, or name its encoding {_WAYS_TO_NAME}."


@dataclass
class _Decoding:
    named: str = ""
    used: set[str] = field(default_factory=set)
    several_files: bool = False


_decoding: ContextVar[_Decoding] = ContextVar("decoding")


@contextmanager
def decoding(encoding: str = "") -> Iterator[set[str]]:
    """Within the block, text is read in this encoding if one is named. Yields the encodings used, as they are used."""
    named = encoding if encoding in ("", AS_IN_VERSION_1) else _codec_name(encoding)
    token = _decoding.set(current := _Decoding(named))
    try:
        yield current.used
    finally:
        _decoding.reset(token)


@contextmanager
def several_files() -> Iterator[None]:
    """In a folder or an archive, a named encoding is for the names and the files that are not Unicode."""
    current = _current()
    before, current.several_files = current.several_files, True
    try:
        yield
    finally:
        current.several_files = before


def _current() -> _Decoding:
    return _decoding.get(_Decoding())


def _codec_name(encoding: str) -> str:
    try:
        return codecs.lookup(io.TextIOWrapper(io.BytesIO(), encoding).encoding).name
    except (LookupError, ValueError, TypeError) as error:
        raise DeweError(f"“{encoding}” is not an encoding. Name one such as utf-8, cp1252 or shift_jis.") from error


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns what the system and the decompressors raise into a line that names the file."""
    try:
        yield
    except EOFError as error:
        raise DeweError(f"{path.name} is cut short. Download or copy it again.") from error
    except UnicodeError as error:
        raise DeweError(
            f"{path.name} is damaged, or is not all in one encoding ({error}). {_NAME_THE_ENCODING}"
        ) from error
    except (OSError, tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError) as error:
        raise DeweError(f"Could not read {path}: {getattr(error, 'strerror', None) or error}.") from error


def inner_name(path: Path) -> Path:
    """`words.txt` for `words.txt.gz`."""
    return path.with_suffix("") if path.suffix.lower() in _OPENERS else path


def open_bytes(path: Path) -> BinaryIO:
    return _OPENERS.get(path.suffix.lower(), open)(path, "rb")


def read_bytes(path: Path, largest_mb: int) -> bytes:
    with open_bytes(path) as stream:
        return read_at_most(stream, path.name, largest_mb)


def read_at_most(stream: Any, name: str, largest_mb: int) -> bytes:
    blocks = []
    while block := stream.read(1 << 20):
        blocks.append(block)
        if len(blocks) > largest_mb:
            raise DeweError(f"{name} holds more than {largest_mb:,} MB, the limit for a file of its kind. Split it.")
    return b"".join(blocks)


def open_text(path: Path) -> TextIO:
    """A stream, for files of any size."""
    with open_bytes(path) as stream:
        encoding = encoding_of(stream.read(_SAMPLE_BYTES), path.name)
    return io.TextIOWrapper(open_bytes(path), encoding)


def first_lines(path: Path) -> list[str]:
    """The non-blank lines of about the first 64 kB, for telling formats apart."""
    with open_text(path) as stream:
        return [line for line in (stream.read(1 << 16) + stream.readline(1 << 24)).split("\n") if line.strip()]


def read_text(path: Path, largest_mb: int) -> str:
    with reading(path):
        return decode(read_bytes(path, largest_mb), path.name)


def decode(data: bytes, name: str) -> str:
    """Decode bytes, and turn every line ending into a newline."""
    with reading(Path(name)):
        return io.TextIOWrapper(io.BytesIO(data), encoding_of(data, name)).read()


def unescape(text: str) -> str:
    """HTML entities as characters. `html.unescape` alone raises on a number of thousands of digits."""
    return html.unescape(re.sub(r"&#\d{10,};?", "", text)) if "&" in text else text


def encoding_of(data: bytes, name: str) -> str:
    current = _current()
    if current.named == AS_IN_VERSION_1:
        encoding = _codec_name(_detected_by_version_1(data))
    elif current.named and not (current.several_files and str(_ranked(data)[0]["encoding"]).startswith("utf")):
        encoding = current.named
    else:
        encoding = _codec_name(_detected(data, name))
    current.used.add(encoding.removesuffix("-sig"))
    return "utf-8-sig" if encoding == "utf-8" else encoding


def decode_names(names: list[bytes], holder: str) -> list[str]:
    """File names that are not UTF-8. chardet must be sure, or agree with the zip format's own code page, 437."""
    data, encoding = b"\n".join(names), _current().named
    if encoding == AS_IN_VERSION_1:
        encoding = "cp437"
    elif not encoding and (best := _ranked(data)[0])["encoding"]:
        is_sure = best["confidence"] >= _LEAST_CONFIDENCE_IN_NAMES
        if is_sure or data.decode(best["encoding"], "replace") == data.decode("cp437"):
            encoding = best["encoding"]
    try:
        return [name.decode(encoding or "utf-8") for name in names]
    except UnicodeError as error:
        raise DeweError(
            f"The names of the files in {holder} are not in {encoding.upper() or 'UTF-8'}. Name their encoding, such "
            f"as cp850 (Western European), gb18030 (Chinese), cp932 (Japanese) or cp866 (Russian), {_WAYS_TO_NAME}."
        ) from error


def _ranked(data: bytes) -> list[Any]:
    import chardet

    return chardet.detect_all(data, ignore_threshold=True, max_bytes=len(data) + 1, compat_names=False)


def _detected(data: bytes, name: str) -> str:
    """The encoding that chardet detects. If it is unsure, the user must name one."""
    ranked = _ranked(data)
    encoding, confidence = ranked[0]["encoding"], ranked[0]["confidence"]
    if encoding is None:
        raise DeweError(f"{name} holds binary data, not text.")
    if encoding == "ascii" or encoding.startswith("utf"):
        return "utf-8" if encoding == "ascii" else encoding
    _refuse_damaged_utf8(data, name)
    western = any(each["encoding"] == "cp1252" and each["confidence"] > _CLOSE * confidence for each in ranked)
    if confidence < _LEAST_CONFIDENCE or (
        western and data.decode("cp1252", "replace") != data.decode(encoding, "replace")
    ):
        raise DeweError(f"{name} is not in UTF-8, and its encoding is unclear. {_NAME_THE_ENCODING}")
    return encoding


def _detected_by_version_1(data: bytes) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    encoding = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, exclude_encodings=["cp1257"])["encoding"]
    return encoding if encoding and encoding != "ascii" else "utf-8"


def _refuse_damaged_utf8(data: bytes, name: str) -> None:
    """One bad byte rules UTF-8 out for chardet, which may then be confident of a code page that garbles the rest."""
    text = data.decode(errors="replace")
    bad, not_ascii = text.count("\ufffd"), len(text) - len(text.encode("ascii", "ignore"))
    if 0 < bad <= not_ascii - bad:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise DeweError(
            f"{name}, line {line}: a byte is not UTF-8, though most of the file is, so it is damaged or mixes "
            f"encodings. Retype that character. If the whole file is in another encoding, name it {_WAYS_TO_NAME}."
        )
