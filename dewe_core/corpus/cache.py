"""Built corpora, kept so that a source is tokenized once."""

import hashlib
import json
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from weakref import WeakSet

from filelock import FileLock

from dewe_core import paths
from dewe_core.corpus.corpus import Corpus
from dewe_core.errors import DeweError
from dewe_core.io.checksums import checksums, require_intact
from dewe_core.io.storage import UNREADABLE, whole_folder

KEPT_CORPORA = 12

_CHECKSUMS = "checksums.json"

_open_corpora: WeakSet[Corpus] = WeakSet()


def cached_corpus(
    fingerprint: str,
    write: Callable[[Path], None],
    name: str,
    origin: dict[str, str],
) -> Corpus:
    """The corpus with this fingerprint, which `write` builds in an empty folder if it is absent or damaged."""
    root = paths.home() / "cache" / "corpora"
    folder = root / hashlib.sha256((_code_version() + fingerprint).encode(errors="replace")).hexdigest()[:24]
    with suppress(*UNREADABLE):
        return _reopen(folder, name, origin)

    try:
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            with suppress(*UNREADABLE):  # Another process may have built it while this one waited.
                return _reopen(folder, name, origin)
            with whole_folder(folder) as draft:
                write(draft)
                (draft / _CHECKSUMS).write_text(json.dumps(checksums(draft)))
    except OSError as error:
        raise DeweError(f"Could not write to {root}: {error.strerror}. Set DEWE_HOME to a writable folder.") from error
    _forget_oldest(root)
    return _open(folder, name, origin)


def file_fingerprint(path: Path) -> str:
    """A fingerprint that changes when the file does, or when any file in the folder does."""
    files = sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]
    return repr([(str(file), (stat := file.stat()).st_size, stat.st_mtime_ns, stat.st_ctime_ns) for file in files])


def _reopen(folder: Path, name: str, origin: dict[str, str]) -> Corpus:
    # The kernels use tokens as indices, unchecked, so one changed bit could crash the process.
    require_intact(folder, dict(json.loads((folder / _CHECKSUMS).read_bytes())))
    return _open(folder, name, origin)


def _open(folder: Path, name: str, origin: dict[str, str]) -> Corpus:
    corpus = Corpus(folder, name, origin)
    with suppress(OSError):
        folder.touch()
    _open_corpora.add(corpus)
    return corpus


def _forget_oldest(root: Path) -> None:
    """Delete the oldest builds, except those that this process is still using."""
    with suppress(OSError, RuntimeError):  # Another thread may open one meanwhile.
        in_use = {corpus.folder for corpus in _open_corpora}
        built = sorted((lock.with_suffix("") for lock in root.glob("*.lock")), key=_last_use)
        for folder in built[:-KEPT_CORPORA]:
            if folder.is_dir() and folder not in in_use:
                shutil.rmtree(folder)
                folder.with_suffix(".lock").unlink()


def _last_use(folder: Path) -> float:
    return folder.stat().st_mtime if folder.is_dir() else 0


@cache
def _code_version() -> str:
    """Any change to how text is read makes the old builds stale."""
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
