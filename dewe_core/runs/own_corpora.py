"""The corpora that a user has brought to the app. Each is a folder with a record and any uploaded files."""

import json
import shutil
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Protocol

from dewe_core import paths
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.loading import load_corpus
from dewe_core.corpus.sources import notes
from dewe_core.errors import DeweError
from dewe_core.progress import Progress
from dewe_core.storage import UNREADABLE, whole_file

FORMAT_VERSION = 1
_RECORD = "corpus.json"


class Upload(Protocol):
    @property
    def name(self) -> str: ...
    def getvalue(self) -> bytes: ...


Source = str | Sequence[Upload]
"""A catalog name, a path on this computer, or uploaded files."""


@dataclass(frozen=True)
class OwnCorpus:
    name: str
    origin: dict[str, str]
    tokens: int | None
    home: Path
    """What DEWE keeps for it: a folder, or a crawl's file."""


def add(source: Source, glossary: Source, columns: str, progress: Progress) -> Corpus:
    """Read a corpus and, only if that works, keep it."""
    folder = paths.own_corpora() / uuid.uuid4().hex[:12]
    try:
        corpus = load_corpus(
            place(source, folder / "text"), place(glossary, folder / "glossary"), columns=columns, progress=progress
        )
        if all(known.origin != corpus.origin for known in listing().values()):
            record = {"name": corpus.name, "origin": corpus.origin, "tokens": len(corpus.tokens.values)}
            with whole_file(folder / _RECORD) as draft:
                draft.write_text(json.dumps({"format_version": FORMAT_VERSION, **record}))
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return corpus


def place(source: Source, folder: Path) -> str:
    """The path of a source. Uploads are written into `folder`, and several of them become one folder."""
    if isinstance(source, str) or not source:
        return str(source or "").strip().strip('"')  # Windows copies a path with quotes around it.
    names = [PureWindowsPath(upload.name).name.lstrip(".").replace("\0", "") or "upload" for upload in source]
    if len({name.casefold() for name in names}) < len(names):
        raise DeweError("Two of the files have the same name. Upload their folder as a .zip.")
    dictionary = next((name.removesuffix(".index") for name in names if name.endswith(".index")), "")
    folder /= dictionary or "notes"  # The corpus is named after it.
    if len(names) > 1 and not dictionary and not all(name.lower().endswith(notes.ENDINGS) for name in names):
        raise DeweError("Several files must be .md or .txt notes, or one dictd dictionary. A glossary has its own box.")
    for name, upload in zip(names, source, strict=True):
        with whole_file(folder / name) as draft:
            draft.write_bytes(upload.getvalue())
    return str(folder / names[0] if len(names) == 1 else folder)


def listing() -> dict[str, OwnCorpus]:
    """By name, oldest first. A name that comes again gets a number."""
    found: dict[str, OwnCorpus] = {}
    for home in sorted(paths.own_corpora().glob("[!.]*"), key=lambda path: path.lstat().st_mtime_ns):
        with suppress(*UNREADABLE):
            if home.suffix == ".jsonl":
                corpus = OwnCorpus(home.stem, {"source": str(home.resolve())}, None, home)
            elif (record := json.loads((home / _RECORD).read_bytes())).pop("format_version") <= FORMAT_VERSION:
                corpus = OwnCorpus(**record, home=home)
            else:
                continue
            labels = (corpus.name, *(f"{corpus.name} ({number})" for number in range(2, len(found) + 2)))
            found[next(label for label in labels if label not in found)] = corpus
    return found


def remove(name: str) -> None:
    """Deletes DEWE's own copy. A file that was named by its path is left alone."""
    if corpus := listing().get(name):
        try:
            shutil.rmtree(corpus.home) if corpus.home.is_dir() else corpus.home.unlink()
        except OSError as error:
            raise DeweError(f"Could not delete {name}: {error.strerror}.") from error
