"""Folders that appear whole or not at all, and dataclasses stored as JSON and arrays, with no pickle."""

import dataclasses
import json
import os
import shutil
import socket
import tempfile
import time
import tokenize
import types
import typing
import uuid
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np

from dewe_core.errors import DeweError

UNREADABLE = (
    *(OSError, EOFError, ValueError, KeyError, TypeError),
    *(zipfile.BadZipFile, zlib.error, RuntimeError),
    *(SyntaxError, tokenize.TokenError),
)
"""What reading a missing or damaged record can raise: Python's own, then zipfile's, then numpy's for a header."""


@contextmanager
def whole_folder(folder: Path) -> Iterator[Path]:
    """Yield a hidden draft that replaces `folder` once the block ends without an error."""
    draft, previous = draft_beside(folder), _previous(folder)
    try:
        _clear_abandoned_drafts(folder.parent)
        draft.mkdir(parents=True)
        yield draft
        for file in filter(Path.is_file, draft.rglob("*")):
            _flush(file)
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


def draft_beside(path: Path) -> Path:
    """A hidden name of 32 hexadecimal digits: 8 for this computer, 8 for this process, and 16 at random."""
    return path.with_name(f"{_draft_prefix()}{os.getpid():08x}{uuid.uuid4().hex[-16:]}")


def _draft_prefix() -> str:
    return f".draft-{zlib.crc32(os.fsencode(socket.gethostname())):08x}"


def _clear_abandoned_drafts(parent: Path) -> None:
    """Delete the drafts of killed processes.

    Another computer's processes cannot be seen, so their drafts are deleted after a day.
    """
    for draft in parent.glob(".draft-" + "[0-9a-f]" * 32):
        import psutil

        with suppress(OSError):
            has_ended = draft.name.startswith(_draft_prefix()) and not psutil.pid_exists(int(draft.name[-24:-16], 16))
            if has_ended or time.time() - draft.stat().st_mtime > 24 * 3600:
                shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


def _flush(file: Path) -> None:
    """Without this, a power cut just after the rename could leave an empty file in place of the old one."""
    with file.open("rb+") as stream:
        os.fsync(stream.fileno())


@contextmanager
def whole_file(file: Path) -> Iterator[Path]:
    """Yield a hidden draft that replaces `file` once the block ends without an error."""
    draft = draft_beside(file)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        _clear_abandoned_drafts(file.parent)
        try:
            yield draft
            _flush(draft)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise DeweError(f"Could not write {file}: {error.strerror or error}.") from error


def require_writable(folder: Path) -> None:
    """Check that a folder can be written to, so that a long job does not fail at its end."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise DeweError(f"Could not write to {folder}: {error.strerror or error}.") from error


def require_known_version(path: Path, version: int, newest: int) -> None:
    if version > newest:
        raise DeweError(f"{path} is in format version {version}, and this DEWE reads up to {newest}. Upgrade DEWE.")


def write_record(record: Any, stem: Path) -> None:
    """Store a dataclass: its arrays in STEM.npz and its other fields in STEM.json, under dotted names."""
    fields = dict(_flattened(record, ""))
    arrays: dict[str, Any] = {name: value for name, value in fields.items() if isinstance(value, np.ndarray)}
    np.savez(stem.with_suffix(".npz"), allow_pickle=False, **arrays)
    stem.with_suffix(".json").write_text(json.dumps({n: v for n, v in fields.items() if n not in arrays}))


def read_record[Record](kind: type[Record], stem: Path) -> Record:
    with stem.with_suffix(".npz").open("rb") as stream, np.load(stream, allow_pickle=False) as arrays:
        fields = {**json.loads(stem.with_suffix(".json").read_bytes()), **arrays}
    nested: dict[str, Any] = {}
    for dotted, value in fields.items():
        *outer, name = dotted.split(".")
        reduce(lambda level, key: level.setdefault(key, {}), outer, nested)[name] = value
    return from_stored(kind, nested)


def stored_name(field: dataclasses.Field[Any]) -> str:
    """A field that is renamed keeps its place in stored data with `field(metadata={"stored_as": "old_name"})`."""
    return str(field.metadata.get("stored_as", field.name))


def to_stored(record: Any) -> dict[str, Any]:
    """A dataclass as nested dicts."""
    return {name: to_stored(value) if is_record(type(value)) else value for name, value in _stored_fields(record)}


def from_stored[Record](kind: type[Record], stored: Mapping[str, Any]) -> Record:
    """A field that the data predates takes its default, and data for which there is no field is ignored."""
    hints, values = typing.get_type_hints(kind), {}
    for field in dataclasses.fields(typing.cast(Any, kind)):
        if field.init and stored_name(field) in stored:
            hint, value = without_none(hints[field.name]), stored[stored_name(field)]
            if value is not None and is_record(hint):
                value = from_stored(hint, value)
            elif value is not None and typing.get_origin(hint) is tuple:  # JSON has only lists.
                value = tuple(value)
            values[field.name] = value
    return kind(**values)


def is_record(kind: Any) -> bool:
    return dataclasses.is_dataclass(kind)


def without_none(hint: Any) -> Any:
    """X, from the type `X | None`."""
    is_union = typing.get_origin(hint) in (typing.Union, types.UnionType)
    return next(kind for kind in typing.get_args(hint) if kind is not types.NoneType) if is_union else hint


def _stored_fields(record: Any) -> Iterator[tuple[str, Any]]:
    return ((stored_name(field), getattr(record, field.name)) for field in dataclasses.fields(record) if field.init)


def _flattened(record: Any, prefix: str) -> Iterator[tuple[str, Any]]:
    for name, value in _stored_fields(record):
        if is_record(type(value)):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
