"""Folders that appear whole or not at all, and dataclasses stored as JSON and arrays, with no pickle."""

import dataclasses
import json
import os
import shutil
import tempfile
import time
import tokenize
import typing
import uuid
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from dewe_core.errors import DeweError

Record = TypeVar("Record")

UNREADABLE = (
    *(OSError, EOFError, ValueError, KeyError, TypeError),
    *(zipfile.BadZipFile, zlib.error, RuntimeError),
    *(SyntaxError, tokenize.TokenError),
)
"""What reading a missing or damaged record can raise: Python's own, then zipfile's, then numpy's for a header."""


@contextmanager
def whole_folder(folder: Path) -> Iterator[Path]:
    """Yield a hidden draft that replaces `folder` once the block ends without an error."""
    draft, previous = folder.with_name(f".draft-{uuid.uuid4().hex}"), _previous(folder)
    try:
        _clear_abandoned_drafts(folder.parent)
        draft.mkdir(parents=True)
        yield draft
        for file in draft.iterdir():
            with file.open("rb+") as stream:
                os.fsync(stream.fileno())
        if folder.exists():
            shutil.rmtree(previous, ignore_errors=True)
            folder.rename(previous)
        draft.rename(folder)
    except OSError as error:
        recover(folder)
        raise DeweError(f"Could not write {folder}: {error.strerror or error}.") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    shutil.rmtree(previous, ignore_errors=True)


def recover(folder: Path) -> None:
    """Replacing a folder takes two renames. If the process died between them, put the old one back."""
    with suppress(OSError, ValueError):
        if not folder.exists() and _previous(folder).exists():
            _previous(folder).rename(folder)


def recover_all(parent: Path) -> None:
    for previous in parent.glob(".*.previous"):
        recover(parent / previous.name[1:].removesuffix(".previous"))


def _previous(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.previous")


def _clear_abandoned_drafts(parent: Path) -> None:
    """Those of killed processes. No live one is a day old."""
    for draft in parent.glob(".draft-" + "[0-9a-f]" * 32):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > 24 * 3600:
                shutil.rmtree(draft)


@contextmanager
def whole_file(file: Path) -> Iterator[Path]:
    """Yield a hidden draft that replaces `file` once the block ends without an error."""
    draft = file.with_name(f".draft-{uuid.uuid4().hex}")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise DeweError(f"Could not write {file}: {error.strerror or error}.") from error


def require_writable(folder: Path) -> None:
    """For finding out before a long job, and not after it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise DeweError(f"Could not write to {folder}: {error.strerror or error}.") from error


def require_known_version(path: Path, version: int, newest: int) -> None:
    if version > newest:
        raise DeweError(f"{path} is in format version {version}, and this DEWE reads up to {newest}. Upgrade DEWE.")


def write_record(record: Any, stem: Path) -> None:
    """Store a dataclass: its arrays in STEM.npz and its other fields in STEM.json."""
    fields = dict(_flatten(record, ""))
    arrays: dict[str, Any] = {name: value for name, value in fields.items() if isinstance(value, np.ndarray)}
    np.savez(stem.with_suffix(".npz"), allow_pickle=False, **arrays)
    stem.with_suffix(".json").write_text(json.dumps({n: v for n, v in fields.items() if n not in arrays}))


def read_record(kind: type[Record], stem: Path) -> Record:
    with stem.with_suffix(".npz").open("rb") as stream, np.load(stream, allow_pickle=False) as arrays:
        return _assemble(kind, {**json.loads(stem.with_suffix(".json").read_bytes()), **arrays}, "")


def _flatten(record: Any, prefix: str) -> Iterator[tuple[str, Any]]:
    for field in dataclasses.fields(record):
        value = getattr(record, field.name)
        if dataclasses.is_dataclass(value):
            yield from _flatten(value, f"{prefix}{field.name}.")
        else:
            yield prefix + field.name, value


def _assemble(kind: Any, fields: dict[str, Any], prefix: str) -> Any:
    """A field that the record predates takes its default."""
    values = {}
    for name, hint in typing.get_type_hints(kind).items():
        if prefix + name in fields:
            values[name] = fields[prefix + name]
        elif dataclasses.is_dataclass(hint) and any(key.startswith(f"{prefix}{name}.") for key in fields):
            values[name] = _assemble(hint, fields, f"{prefix}{name}.")
    return kind(**values)
