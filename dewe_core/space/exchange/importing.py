"""A file of vectors from another tool as a `Space`. The format is told from the content."""

import logging
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import BinaryIO, cast

import numpy as np

from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.errors import DeweError
from dewe_core.io.text_files import inner_name, open_bytes, reading
from dewe_core.progress import Progress
from dewe_core.space.exchange import fasttext, projector, rows
from dewe_core.space.provenance import IMPORTED, Provenance
from dewe_core.space.space import Space

MOST_VALUES = 1_000_000_000
MOST_DIMENSIONS = 20_000

_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(\d{1,20})[ \t]+(\d{1,20})[ \t\r]*(?:\n|\Z)")
_OTHER_KINDS = {
    b"\x80": "a pickle, which can run code when opened. Save it with gensim's save_word2vec_format",
    b"PK\x03\x04": "a zip archive that is cut short. Download or copy it again",
    b"\xff\xfe": "in UTF-16. Save it as UTF-8",
    b"\xfe\xff": "in UTF-16. Save it as UTF-8",
}
_REMARKS = {
    "undecodable_tokens": "Tokens that are not valid UTF-8, kept with their stray bytes written as \\xNN",
    "repeated_tokens": "Rows left out because they repeat an earlier token",
}
_log = logging.getLogger(__name__)


def read_vectors(path: Path, limit: int | None, progress: Progress, member: str = "") -> Space:
    """`member` chooses among the files of a zip."""
    terms: dict[str, None] = {}
    batches: Iterator[rows.Batch]
    values, dim, count, undecodable, subwords = bytearray(), 0, 0, 0, None
    try:
        with reading(path), _opened(path, member) as stream:
            if _is_fasttext(stream):
                words, vectors, subwords = fasttext.read_model(stream, limit, progress)
                promised, batches = None, iter([(words, vectors)])
            else:
                promised, batches = _batches(path, stream, limit)
            for tokens, batch in batches:
                dim, count, fresh = batch.shape[1], count + len(tokens), []
                _require_room(path, count, dim)
                for row, token in enumerate(tokens):
                    term = token.decode(errors="backslashreplace") or "_"
                    undecodable += "\\x" in term and term.encode() != token
                    if term not in terms:
                        terms[term] = None
                        fresh.append(row)
                values += (batch if len(fresh) == len(batch) else batch[fresh]).tobytes()
                progress(f"Reading vector {count:,}", min(count / promised, 1) if promised else None)
    except rows.RowError as error:
        raise DeweError(f"{path.name}, {error}.") from error
    if promised is not None and count != promised:
        found = f"only {count:,}. It may be cut short" if count < promised else "more"
        raise DeweError(f"{path.name}, line 1: the header claims {promised:,} rows, and the file has {found}.")
    if not terms:
        raise DeweError(f"{path.name} holds no vectors.")

    facts = {"dim": dim, "undecodable_tokens": undecodable, "repeated_tokens": count - len(terms)}
    name = inner_name(Path(member or path.name.removesuffix(".zip"))).stem
    provenance = Provenance(IMPORTED, name, settings=facts, started=datetime.now(UTC).isoformat())
    for remark in remarks(provenance):
        _log.warning("%s: %s", path.name, remark)
    vectors = np.frombuffer(values, np.float32).reshape(-1, dim)
    return Space(bare_lexicon(list(terms)), vectors, provenance, subwords=subwords)


def remarks(provenance: Provenance) -> list[str]:
    """What was odd in an imported file."""
    return [f"{text}: {count:,}." for key, text in _REMARKS.items() if (count := provenance.settings.get(key))]


@contextmanager
def _opened(path: Path, member: str) -> Iterator[BinaryIO]:
    if path.suffix.lower() != ".zip" or not zipfile.is_zipfile(path):
        with open_bytes(path) as stream:
            yield stream
        return
    with zipfile.ZipFile(path) as archive:
        files = [name for name in archive.namelist() if not name.endswith("/") and not name.startswith("__MACOSX")]
        if len(chosen := [name for name in files if member in ("", name)]) != 1:
            raise DeweError(f"{path.name} is a zip archive of {len(files):,} files. Unpack it, and open one.")
        try:
            packed = archive.open(chosen[0])
        except RuntimeError as error:
            raise DeweError(f"{path.name} needs a password, or is packed in a way that DEWE cannot read.") from error
        with packed:
            yield cast(BinaryIO, packed)


def _is_fasttext(stream: BinaryIO) -> bool:
    start = stream.read(len(fasttext.MAGIC))
    stream.seek(0)
    return start == fasttext.MAGIC


def _batches(path: Path, stream: BinaryIO, limit: int | None) -> tuple[int | None, Iterator[rows.Batch]]:
    """How many rows a header makes us expect, and the rows."""
    start = stream.read(1 << 16)
    stream.seek(0)
    if not start.strip():
        raise DeweError(f"{path.name} is empty.")
    for magic, kind in _OTHER_KINDS.items():
        if start.startswith(magic):
            raise DeweError(f"{path.name} is {kind}.")
    if b"\n" not in start.strip() and b"\r" in start.strip() and b"\0" not in start:
        raise rows.RowError("line 1: its rows end in a bare carriage return. Save the file with newlines")

    early = rows.only_numbers(start)
    if (early or rows.start_with_numbers(start)) and (metadata := projector.metadata_for(path)):
        names = projector.names_in(metadata, stream)[:limit]
        return len(names), projector.named_rows(names, stream)
    if early and not rows.are_numbered(early):
        raise DeweError(
            f"{path.name} holds only numbers, and no words. Put the Projector's file of names beside it, "
            f"as {inner_name(path).stem}_metadata.tsv."
        )
    if header := _HEADER.match(start):
        claimed, dim = int(header[1]), int(header[2])
        promised = min(claimed, limit or claimed)
        _require_room(path, promised, dim)
        # One row more than the header claims shows that it is wrong.
        most = promised if promised < claimed else claimed + 1
        stream.seek(header.end())
        if rows.is_binary(start[header.end() :], dim):
            return promised, rows.binary_rows(stream, dim, most)
        return promised, rows.text_rows(islice(_counted(rows.lines(stream, first=2), claimed), most), dim)
    if b"\0" in start[:1000]:
        raise DeweError(f"{path.name} holds binary data, but does not start with word2vec's count and dimensions.")
    dim, lines = rows.guess_dim(rows.lines(stream))
    _require_room(path, 1, dim)
    return None, rows.text_rows(islice(lines, limit), dim)


def _counted(lines: Iterator[rows.Line], claimed: int) -> Iterator[rows.Line]:
    """Stanford's GloVe adds a row for <unk> after those that its header counts. Like gensim, we leave it out."""
    yield from islice(lines, claimed)
    rest = list(islice(lines, 2))
    if [line.split()[0] for _, line in rest] != [b"<unk>"]:
        yield from rest


def _require_room(path: Path, count: int, dim: int) -> None:
    if not 0 < dim <= MOST_DIMENSIONS:
        raise DeweError(f"{path.name}, line 1: vectors must have 1 to {MOST_DIMENSIONS:,} dimensions, not {dim:,}.")
    if count * dim > MOST_VALUES:
        raise DeweError(
            f"{path.name}: {count:,} rows of {dim:,} numbers are over the limit of {MOST_VALUES:,} numbers. "
            "If the header is right, read only the first rows by giving a limit."
        )
