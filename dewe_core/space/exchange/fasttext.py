"""fastText's `.bin`: its settings, its words, and one table with a row for each word and then for each bucket."""

import struct
from typing import BinaryIO

import numpy as np

from dewe_core.arrays import Floats, Ints, Ragged
from dewe_core.memory import require_memory
from dewe_core.progress import Progress
from dewe_core.space.exchange.rows import LARGEST_VALUE, LONGEST_TOKEN, RowError
from dewe_core.space.subwords import Ngrams, Subwords, averaging

MAGIC = struct.pack("<i", 793712314)

_NEWEST_VERSION, _SUPERVISED = 12, 3
_LINE_END = b"</s>"
"""The one word that has no n-grams."""
_VALUES_AT_ONCE = 1 << 22


def read_model(stream: BinaryIO, limit: int | None, progress: Progress) -> tuple[list[bytes], Floats, Subwords | None]:
    """The words, their vectors and the n-grams' vectors. With a limit, only the first words' n-grams are kept."""
    version, dim, model, buckets, shortest, longest = _unpack(stream, "<4x2i24x4i12x")
    entries, count, pruned = _unpack(stream, "<2i12xq")
    if version > _NEWEST_VERSION:
        raise RowError(f"header: fastText's format {version} is newer than DEWE knows. Open the model's .vec file")
    if dim < 1 or buckets < 0 or not 0 < count <= entries:
        raise RowError("header: its sizes make no sense, so the file is damaged")
    words = [_word(stream, place) for place in range(entries)][: min(limit or count, count)]
    if pruned >= 0 or _unpack(stream, "<?")[0]:
        raise RowError("header: the model is quantized. Open the .bin or .vec file that it was made from")
    if _unpack(stream, "<2q") != (count + buckets, dim):
        raise RowError("header: its table does not match its words, so the file is damaged")

    has_ngrams = buckets and longest > 0 and not (version < _NEWEST_VERSION and model == _SUPERVISED)
    ngrams = Ngrams(shortest, longest if has_ngrams else 0, max(buckets, 1), fold_case=False)
    found = ngrams.of_words(words)
    found = found.where(np.array([word != _LINE_END for word in words])[found.owners])
    is_whole = has_ngrams and len(words) == count
    require_memory(
        4 * dim * (3 * len(words) + (buckets if is_whole else min(buckets, len(found.values)))),
        "This fastText model",
        "Read only the first words by giving a limit.",
    )
    kept = np.arange(buckets) if is_whole else np.unique(found.values)
    table = _rows(stream, np.concatenate([np.arange(len(words)), count + kept]), dim, progress)
    own, of_buckets = table[: len(words)], table[len(words) :]
    if not has_ngrams:
        return words, own, None
    parts = Ragged(np.searchsorted(kept, found.values), found.starts)
    share = (1 / (parts.lengths + 1)).astype(np.float32)[:, None]
    vectors = own * share + (averaging(parts.bags(len(kept))) @ of_buckets) * (1 - share)
    return words, vectors, Subwords(ngrams, kept, np.arange(len(kept), dtype=np.int32), of_buckets)


def _unpack(stream: BinaryIO, layout: str) -> tuple[int, ...]:
    return struct.unpack(layout, _read(stream, struct.calcsize(layout)))


def _read(stream: BinaryIO, size: int) -> bytes:
    if len(data := stream.read(size)) < size:
        raise EOFError
    return data


def _word(stream: BinaryIO, place: int) -> bytes:
    """A word ends in a zero byte, and its count and its type follow."""
    word = bytearray()
    while (byte := _read(stream, 1)) != b"\0":
        word += byte
        if len(word) > LONGEST_TOKEN:
            raise RowError(f"word {place + 1}: longer than any word, so the file is damaged")
    _read(stream, 9)
    return bytes(word)


def _rows(stream: BinaryIO, wanted: Ints, dim: int, progress: Progress) -> Floats:
    """Some rows of the table, which must be in rising order. The whole table is never in memory."""
    table, step, end = np.empty((len(wanted), dim), np.float32), max(_VALUES_AT_ONCE // dim, 1), int(wanted[-1]) + 1
    for first in range(0, end, step):
        progress("Reading the fastText model", first / end)
        batch = np.frombuffer(_read(stream, 4 * dim * min(step, end - first)), "<f4").reshape(-1, dim)
        places = slice(*np.searchsorted(wanted, [first, first + step]))
        table[places] = batch[wanted[places] - first]
        if not (np.abs(table[places]) <= LARGEST_VALUE).all():
            raise RowError(f"rows from {first + 1}: a value is not finite, or is over {LARGEST_VALUE:g}")
    return table
