"""The dictd format: an index of headwords with offsets into one, often compressed, text."""

import gzip
import string
from collections.abc import Iterator
from pathlib import Path

from dewe_core.errors import DeweError

_DIGITS = {digit: value for value, digit in enumerate(string.ascii_uppercase + string.ascii_lowercase + "0123456789+/")}


def articles(index: Path) -> Iterator[tuple[list[str], str]]:
    """Each article in the text's order, with the headwords that lead to it."""
    packed = index.with_suffix(".dict.dz")
    text = gzip.decompress(packed.read_bytes()) if packed.exists() else index.with_suffix(".dict").read_bytes()
    headwords: dict[tuple[int, int], list[str]] = {}
    for number, line in enumerate(index.read_text("utf-8-sig").split("\n"), start=1):
        if not line.strip() or line.startswith(("00-database", "00database")):
            continue
        try:
            headword, offset, size = line.split("\t")[:3]
            span = _base64(offset), _base64(size)
        except (KeyError, ValueError) as error:
            raise DeweError(f"{index.name}, line {number}: expected a headword, an offset and a size.") from error
        if sum(span) > len(text):
            raise DeweError(f"{index.name}, line {number}: “{headword}” lies past the end of the dictionary's text.")
        headwords.setdefault(span, []).append(headword)
    for (start, length), names in sorted(headwords.items()):
        yield names, text[start : start + length].decode()


def _base64(digits: str) -> int:
    return sum(_DIGITS[digit] << 6 * place for place, digit in enumerate(reversed(digits)))
