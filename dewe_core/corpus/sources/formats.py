"""Which reader a path needs."""

import tarfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from dewe_core.corpus.document import Document, Redirect
from dewe_core.corpus.sources import foldoc, jsonl, wikispeedia, wordnet
from dewe_core.errors import DeweError


def read(path: Path) -> Iterator[Document | Redirect]:
    try:
        yield from _reader(path)
    except (OSError, EOFError, UnicodeError, tarfile.TarError, zlib.error) as error:
        raise DeweError(f"Could not read {path}: {error}.") from error


def _reader(path: Path) -> Iterable[Document | Redirect]:
    if (path / wikispeedia.ARTICLES).is_file():
        return wikispeedia.read(path)
    for file in [path / name for name in (foldoc.PUBLISHED, foldoc.DICTD, wordnet.ARCHIVE)]:
        if file.is_file():
            return _reader(file)
    if path.name == foldoc.PUBLISHED:
        return foldoc.read_published(path)
    if path.name == foldoc.DICTD:
        return foldoc.read_dictd(path)
    if path.name == wordnet.ARCHIVE:
        return wordnet.read(path)
    if path.suffix.lower() in (".jsonl", ".ndjson"):
        return jsonl.read(path)
    raise DeweError(f"{path} is in no format that DEWE reads. Give a JSON Lines file (.jsonl).")
