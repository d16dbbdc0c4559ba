"""The rows of a vector file, in batches. No memory is allocated from the header's numbers, which may be wrong."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import median
from typing import BinaryIO

import numpy as np

from dewe_core.arrays import Floats

LONGEST_LINE = 1 << 20
LONGEST_TOKEN = 10_000
LARGEST_VALUE = 1e15
"""Much above this, the square of a row's length overflows."""

Line = tuple[int, bytes]
Batch = tuple[list[bytes], Floats]

_BATCH = 1000
_NUMBER = re.compile(rb"[-+]?(?:(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d+)?|nan|inf|infinity)", re.IGNORECASE)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")


class RowError(Exception):
    """An error that says where in the file the problem is, and what it is."""


def lines(stream: BinaryIO, first: int = 1) -> Iterator[Line]:
    """The non-blank lines, with their numbers."""
    for number, line in enumerate(iter(lambda: stream.readline(LONGEST_LINE), b""), start=first):
        if len(line) == LONGEST_LINE:
            raise RowError(f"line {number}: longer than any row of vectors")
        if line := line.removeprefix(codecs.BOM_UTF8 if number == 1 else b"").rstrip():
            yield number, line


def is_binary(start: bytes, dim: int) -> bool:
    """Whether the file is in the binary format, judged by what follows the header."""
    if _numbers_at_end(start.lstrip().partition(b"\n")[0]) >= dim:
        return False
    return bool(_CONTROL.search(start)) or "\ufffd" in start.decode(errors="replace")[:-1]


def only_numbers(start: bytes) -> list[list[bytes]]:
    """The early rows of a file, if they are all of one length and hold nothing but numbers."""
    *whole, last = start.removeprefix(codecs.BOM_UTF8).split(b"\n")
    early = [fields for line in whole[:20] or [last.rstrip(b"-+eE.")] if (fields := line.split())]
    is_header = len(early) == 1 and len(early[0]) == 2 and b"\t" not in start[:50]
    regular = not is_header and len(set(map(len, early))) == 1
    return early if regular and all(_NUMBER.fullmatch(field) for fields in early for field in fields) else []


def start_with_numbers(start: bytes) -> bool:
    """Whether most of the early rows start with a fraction, which a damaged value in one row does not change."""
    firsts = [line.split()[0] for line in start.split(b"\n")[:20] if line.strip()]
    return 2 * sum(bool(_NUMBER.fullmatch(first)) and b"." in first for first in firsts) > len(firsts)


def are_numbered(early: list[list[bytes]]) -> bool:
    """Whether the first column names the rows, as for the nodes of a graph: it alone holds whole numbers."""
    return all(row[0].isdigit() for row in early) and not all(row[-1].lstrip(b"-").isdigit() for row in early)


def guess_dim(rows: Iterator[Line]) -> tuple[int, Iterator[Line]]:
    """How many numbers most of the early rows end with, and the rows again."""
    early = list(islice(rows, 20))
    dim = max(counts := Counter(_numbers_at_end(line) for _, line in early), key=counts.__getitem__, default=0)
    if not dim:
        raise RowError(f"line {early[0][0] if early else 1}: expected a word and then its numbers")
    return dim, chain(early, rows)


def text_rows(rows: Iterator[Line], dim: int) -> Iterator[Batch]:
    while batch := list(islice(rows, _BATCH)):
        parts = [line.partition(b" ") for _, line in batch]
        tokens, values = [token for token, _, _ in parts], _parsed(numbers or b"?" for _, _, numbers in parts)
        if values is None or values.shape != (len(batch), dim) or not all(tokens) or b"\t" in b"".join(tokens):
            split = [_split(number, line, dim) for number, line in batch]
            tokens, values = [token for token, _ in split], np.array([row for _, row in split])
        _require_finite(values, tokens, "line", [number for number, _ in batch])
        yield tokens, values.astype(np.float32, copy=False)


def binary_rows(stream: BinaryIO, dim: int, most: int) -> Iterator[Batch]:
    """A token, a space and `dim` float32 values, with or without a newline after them."""
    size, done, data = 4 * dim, 0, b""
    while done < most and (more := stream.read(1 << 22)):
        data, start, tokens, rows = data + more, 0, [], []
        for _ in range(most - done):
            space = data.find(b" ", start, start + LONGEST_TOKEN)
            if space < 0 or space + size >= len(data):
                break
            tokens.append(data[start:space].lstrip(b"\n"))
            start = space + 1 + size
            rows.append(data[space + 1 : start])
        values = np.frombuffer(b"".join(rows), "<f4").reshape(-1, dim)
        _require_finite(values, tokens, "row", range(done + 1, done + 1 + len(rows)))
        done, data = done + len(rows), data[start:]
        if done < most and len(data) > LONGEST_TOKEN + size:
            raise RowError(f"row {done + 1}: expected a word and a space")
        yield tokens, values
    if done < most and data.strip():
        raise RowError(f"row {done + 1}: the file is cut short")


def _parsed(rows: Iterable[bytes]) -> Floats | None:
    try:
        return np.loadtxt(list(rows), np.float32, comments=None, ndmin=2, encoding="ascii")
    except ValueError:
        return None


def _split(number: int, line: bytes, dim: int) -> tuple[bytes, list[float]]:
    """The slow way, for a batch with an error in it or with a token that has spaces."""
    token, *fields = line.rsplit(None, dim)
    try:
        if line[:1].isspace() and len(fields) == dim - 1:  # A space is a token in some vocabularies.
            token, fields = b"_", [token, *fields]
        values = list(map(float, fields))
    except ValueError:
        values = []
    if len(values) != dim or _ends_with_a_value(token, fields):
        found = _numbers_at_end(line)
        stray = line.split()[-1 - found][:30].decode(errors="replace")
        if found < dim < len(line.split()):
            raise RowError(f"line {number}: “{stray}” is not a number")
        raise RowError(f"line {number}: expected {dim} numbers after the word, and found {found}")
    return token.strip(), values


def _ends_with_a_value(token: bytes, fields: list[bytes]) -> bool:
    """Whether a row has one number too many. Unlike the 95 of "Windows 95", that number is written like the others."""
    *words, last = token.split()
    if not words or not _NUMBER.fullmatch(last):
        return False
    return len(last.partition(b".")[2]) >= min(median(len(field.partition(b".")[2]) for field in fields), 3)


def _numbers_at_end(line: bytes) -> int:
    fields = line.split()[1:]
    return next((count for count, field in enumerate(reversed(fields)) if not _NUMBER.fullmatch(field)), len(fields))


def _require_finite(values: Floats, tokens: list[bytes], unit: str, places: list[int] | range) -> None:
    with np.errstate(invalid="ignore"):
        sound = (np.abs(values) <= LARGEST_VALUE).all(axis=1)
    if not sound.all():
        row = int(np.argmin(sound))
        token = tokens[row][:40].decode(errors="replace")
        raise RowError(f"{unit} {places[row]}: “{token}” has a value that is not finite, or is over {LARGEST_VALUE:g}")
