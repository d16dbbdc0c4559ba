"""Noticing that stored bytes have changed. CRC-32 catches any flipped bit, and costs less than reading the file."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any


def checksums(folder: Path) -> dict[str, str]:
    """The checksum of each file, by its name."""
    return {file.name: _checksum(file) for file in sorted(folder.iterdir())}


def require_intact(folder: Path, expected: Mapping[str, str]) -> None:
    for name, checksum in expected.items():
        if _checksum(folder / name) != checksum:
            raise ValueError(f"{name} has changed since it was saved")


def sealed(fields: Mapping[str, Any]) -> dict[str, Any]:
    """A JSON object with its own checksum, which does not depend on how the file is indented."""
    return {**fields, "checksum": f"{zlib.crc32(json.dumps(fields).encode()):08x}"}


def unsealed(stored: Mapping[str, Any], name: str) -> dict[str, Any]:
    fields = {key: value for key, value in stored.items() if key != "checksum"}
    if sealed(fields)["checksum"] != stored.get("checksum"):
        raise ValueError(f"{name} has changed since it was saved")
    return fields


def _checksum(file: Path) -> str:
    crc = 0
    with file.open("rb") as stream:
        while chunk := stream.read(1 << 18):
            crc = zlib.crc32(chunk, crc)
    return f"{crc:08x}"
