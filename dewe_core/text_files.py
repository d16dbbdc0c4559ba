"""A file's bytes as text."""

from pathlib import Path

from dewe_core.errors import DeweError


def read_text(path: Path, largest_mb: int) -> str:
    """The text of a file, with every line ending as a newline."""
    require_size(path, largest_mb)
    return decode(path.read_bytes(), path.name)


def decode(data: bytes, name: str) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    encoding = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise DeweError(f"{name} holds binary data, not text.")
    return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")


def require_size(path: Path, largest_mb: int) -> None:
    if path.stat().st_size > largest_mb << 20:
        raise DeweError(f"{path.name} is larger than {largest_mb:,} MB, the limit for a file of its kind. Split it.")
