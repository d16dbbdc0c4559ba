"""The corpora that a user has brought to the app. Each is a folder with a record and any uploaded files."""

import json
import re
import shutil
import uuid
import zlib
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path, PureWindowsPath
from typing import Protocol

from dewe_core import paths
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.edits import unedited
from dewe_core.corpus.loading import load_corpus
from dewe_core.corpus.sources import notes
from dewe_core.errors import DeweError
from dewe_core.io.storage import UNREADABLE, whole_file
from dewe_core.progress import Progress
from dewe_core.version import AS_IN_VERSION_1

FORMAT_VERSION = 2
_RECORD = "corpus.json"


class Upload(Protocol):
    @property
    def name(self) -> str: ...
    def getvalue(self) -> bytes: ...


Source = str | Sequence[Upload]
"""A catalog name, a path on this computer, or uploaded files."""


@dataclass(frozen=True)
class OwnCorpus:
    home: Path
    """What DEWE keeps for it: a folder, or a crawl's or an edit's file."""
    name: str
    origin: dict[str, str]
    label: str = ""
    """Its name, with a number if that was taken. It never changes."""
    added: str = ""
    """When it was added, in ISO 8601. It is empty for an edited copy."""
    tokens: int | None = None
    fingerprint: str = ""
    """Like `tokens`, known only for an upload, since a file of the user's own may change."""

    @property
    def id(self) -> str:
        return self.home.name

    @property
    def added_at(self) -> str:
        """When it was added, in local time."""
        return f"{datetime.fromisoformat(self.added).astimezone():%d %b %H:%M}".lstrip("0")

    @property
    def is_copy(self) -> bool:
        """Whether removing it deletes the text itself."""
        return any(
            Path(self.origin.get(part, "")).is_relative_to(self.home.resolve()) for part in ("source", "glossary")
        )


def add(source: Source, glossary: Source, options: Mapping[str, str], progress: Progress) -> Corpus:
    """Read a corpus and, only if that works, keep it. `options` are those of `load_corpus`."""
    folder = paths.own_corpora() / uuid.uuid4().hex[:12]
    try:
        files = place(source, folder / "text"), place(glossary, folder / "glossary")
        corpus = load_corpus(*files, **options, progress=progress)
        known = listing()
        if twin := next((own for own in known if _is_twin(own, corpus)), None):
            shutil.rmtree(folder, ignore_errors=True)
            origin = corpus.origin | {part: twin.origin[part] for part in ("source", "glossary") if part in twin.origin}
            _write(replace(twin, origin=origin, added=_now()))
            return load_corpus(**origin, progress=progress)
        own = OwnCorpus(folder, corpus.name, corpus.origin, _free_label(corpus.name, known), _now())
        is_upload = not isinstance(source, str) and (not glossary or not isinstance(glossary, str))
        _write(replace(own, tokens=len(corpus.tokens.values), fingerprint=corpus.digest) if is_upload else own)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return corpus


def version_of(source: Source) -> Hashable:
    """A value that changes when another file is chosen, or when the chosen one is replaced."""
    if not source:
        return None
    if not isinstance(source, str):
        return tuple((upload.name, zlib.crc32(upload.getvalue())) for upload in source)
    with suppress(OSError, ValueError, RuntimeError):
        stat = Path(_unquoted(source)).expanduser().stat()
        return source, stat.st_size, stat.st_mtime_ns
    return source


def place(source: Source, folder: Path) -> str:
    """The path of a source. Uploads are written into `folder`, and several of them become one folder."""
    if isinstance(source, str) or not source:
        return _unquoted(str(source or ""))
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


def listing() -> list[OwnCorpus]:
    """The user's corpora, oldest first."""
    found = []
    for home in sorted(paths.own_corpora().glob("[!.]*"), key=lambda path: path.lstat().st_mtime_ns):
        with suppress(*UNREADABLE):
            found.append(_read(home))
    for place, own in enumerate(found):
        if not own.label:  # Version 1 numbered them anew at each listing.
            found[place] = replace(own, label=_free_label(own.name, found))
            with suppress(DeweError):
                _write(found[place])
    return sorted(found, key=lambda own: own.added)


def remove(corpus_id: str) -> None:
    """Deletes DEWE's own copy. A file that was named by its path is left alone."""
    for own in (own for own in listing() if own.id == corpus_id):
        try:
            shutil.rmtree(own.home) if own.home.is_dir() else own.home.unlink()
        except OSError as error:
            raise DeweError(f"Could not delete {own.label}: {error.strerror}.") from error


def _unquoted(path: str) -> str:
    return path.strip().strip('"')  # Windows copies a path with quotes around it.


def _read(home: Path) -> OwnCorpus:
    saved = datetime.fromtimestamp(home.stat().st_mtime, UTC).isoformat(timespec="milliseconds")
    if home.suffix == ".jsonl":
        added = saved if unedited(home.stem) == home.stem else ""
        return OwnCorpus(home, home.stem, {"source": str(home.resolve())}, home.stem, added)
    record = json.loads((home / _RECORD).read_bytes())
    if record["format_version"] > FORMAT_VERSION:
        raise ValueError("it is from a newer DEWE")
    own = OwnCorpus(home, record["name"], record["origin"], record.get("label", ""), record.get("added", saved))
    if "fingerprint" in record:
        return replace(own, tokens=record["tokens"], fingerprint=record["fingerprint"])
    # Version 1 accepted this upload, and there is no picker to name the encoding of one that is already kept.
    return replace(own, origin=own.origin | {"encoding": AS_IN_VERSION_1}) if own.is_copy else own


def _write(own: OwnCorpus) -> None:
    if not own.home.is_file():
        record = {name: value for name, value in vars(own).items() if name != "home"}
        with whole_file(own.home / _RECORD) as draft:
            draft.write_text(json.dumps({"format_version": FORMAT_VERSION} | record))


def _is_twin(own: OwnCorpus, corpus: Corpus) -> bool:
    same_upload = (own.name, own.fingerprint) == (corpus.name, corpus.digest)
    return same_upload or all(own.origin.get(part) == corpus.origin.get(part) for part in ("source", "glossary"))


def _free_label(name: str, known: list[OwnCorpus]) -> str:
    """One above the highest number in use, so that a newer corpus never looks like an older one."""
    taken = (re.fullmatch(rf"{re.escape(name)}(?: \((\d+)\))?", own.label) for own in known)
    numbers = [int(match[1] or 1) for match in taken if match]
    return f"{name} ({max(numbers) + 1})" if numbers else name


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
