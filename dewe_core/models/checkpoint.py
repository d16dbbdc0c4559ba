"""A long training's weights at its last finished epoch, from which it can resume if it is interrupted.

Every random draw depends only on the seed and the epoch, so a resumed run equals an uninterrupted one.
"""

import hashlib
import json
import shutil
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from filelock import BaseFileLock, FileLock

from dewe_core import paths
from dewe_core.corpus.corpus import Corpus
from dewe_core.errors import DeweError
from dewe_core.io.checksums import checksums, require_intact, sealed, unsealed
from dewe_core.io.storage import UNREADABLE, read_record, whole_folder, write_record
from dewe_core.models.settings import Settings
from dewe_core.space.history import History

if TYPE_CHECKING:
    from dewe_core.models.model import Model

SECONDS_APART = 10.0
"""The least time between two checkpoints. A run that is shorter than this has none."""
_KEPT = 4
_ABOUT = "checkpoint.json"


@dataclass(frozen=True)
class Saved:
    done: int
    seconds: dict[str, float]
    histories: dict[str, History]


@dataclass(frozen=True)
class Interrupted:
    """What it takes to start the same training again."""

    corpus: str
    origin: dict[str, str]
    models: list[str]
    settings: dict[str, Any]
    epochs_done: int


class Checkpoint:
    def __init__(self, corpus: Corpus, models: Mapping[str, Model], settings: Settings) -> None:
        self._corpus, self._models, self._settings = corpus, models, settings
        # A built corpus's folder is named by its content and by the code that read it.
        key = json.dumps([corpus.folder.name, list(models), asdict(settings)])
        self._folder = _root() / hashlib.sha256(key.encode()).hexdigest()[:24]
        self._due = time.monotonic() + SECONDS_APART
        self._alive = _lock(self._folder)

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due and all(model.state() for model in self._models.values())

    def write(self, saved: Saved) -> None:
        """A full disk must not end the training that this protects."""
        started, epochs = time.monotonic(), saved.done // next(iter(self._models.values())).parts
        about = Interrupted(self._corpus.name, self._corpus.origin, list(self._models), asdict(self._settings), epochs)
        with suppress(DeweError, OSError):
            self._alive.acquire()  # If another process has the same training under way, it keeps the checkpoint.
            with whole_folder(self._folder) as draft:
                for name, model in self._models.items():
                    np.savez(draft / f"{name}-state.npz", allow_pickle=False, **model.state())
                    write_record(saved.histories[name], draft / f"{name}-history")
                fields = {"done": saved.done, "seconds": saved.seconds, "of": asdict(about)}
                (draft / _ABOUT).write_text(json.dumps(sealed(fields | {"checksums": checksums(draft)})))
            for old in _folders()[_KEPT:]:
                shutil.rmtree(old)
        self._due = time.monotonic() + max(SECONDS_APART, 50 * (time.monotonic() - started))

    def restore(self) -> Saved | None:
        """Load the models' weights, if there is an undamaged checkpoint."""
        try:
            about, histories, arrays = _about(self._folder), {}, []
            require_intact(self._folder, about["checksums"])
            for name, model in self._models.items():
                histories[name] = read_record(History, self._folder / f"{name}-history")
                with np.load(self._folder / f"{name}-state.npz", allow_pickle=False) as stored:
                    arrays += [(table, stored[key].reshape(table.shape)) for key, table in model.state().items()]
            saved = Saved(about["done"], about["seconds"], histories)
        except UNREADABLE:
            return None
        for table, values in arrays:
            table[:] = values
        return saved

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self._alive.release(force=True)


def interrupted() -> list[Interrupted]:
    """The interrupted trainings, newest first. Those that another process is still running are left out."""
    found = []
    with suppress(OSError):
        for folder in _folders():
            with suppress(*UNREADABLE), _lock(folder):
                found.append(Interrupted(**_about(folder)["of"]))
    return found


def forget_all() -> None:
    shutil.rmtree(_root(), ignore_errors=True)


def _about(folder: Path) -> dict[str, Any]:
    return unsealed(json.loads((folder / _ABOUT).read_bytes()), _ABOUT)


def _lock(folder: Path) -> BaseFileLock:
    """The system releases this lock when its process dies. Failing to get it raises an `OSError`."""
    return FileLock(folder.with_name(f".{folder.name}.lock"), blocking=False, thread_local=False)


def _root() -> Path:
    return paths.home() / "cache" / "checkpoints"


def _folders() -> list[Path]:
    return sorted(_root().glob("[!.]*"), key=lambda folder: -folder.stat().st_mtime)
