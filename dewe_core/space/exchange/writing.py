"""A `Space` in the formats that other tools open."""

import gzip
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from dewe_core.arrays import Floats
from dewe_core.errors import DeweError, require_choice
from dewe_core.space.space import Space
from dewe_core.storage import whole_file
from dewe_core.text_files import inner_name

FORMATS = {"word2vec": ".txt", "word2vec-binary": ".bin", "glove": ".glove.txt", "projector": ""}
"""Each with the usual ending of its name."""
PROJECTOR_VECTORS = "vectors.tsv"

_SPACE = re.compile(r"\s")
_PROJECTOR_CONFIG = (
    b'embeddings {\n  tensor_name: "dewe"\n  tensor_path: "vectors.tsv"\n  metadata_path: "metadata.tsv"\n}\n'
)


def export(space: Space, file: Path, format: str | None = None, overwrite: bool = False) -> list[Path]:
    file = file.expanduser().resolve()
    format = require_choice("format", format or _format_of(file), FORMATS)
    if format == "projector":
        return _projector(space, file)
    if file.is_dir():
        raise DeweError(f"{file} is a folder. Name a file to export to.")
    names = map(_encoded, tokens(space.terms))
    rows: Iterator[bytes]
    if format == "word2vec-binary":
        rows = (row.astype("<f4", copy=False).tobytes() for row in space.vectors)
    else:
        rows = _numbers(space.vectors, b" ")
    header = [] if format == "glove" else [b"%d %d" % space.vectors.shape]
    return [_write(file, chain(header, (b"%b %b" % pair for pair in zip(names, rows, strict=True))))]


def tokens(terms: list[str]) -> list[str]:
    """Terms with underscores for spaces, at which other tools would cut them. One that is then taken gets one more."""
    taken, written = set(terms), []
    for term in terms:
        token = _SPACE.sub("_", term)
        while token != term and token in taken:
            token += "_"
        taken.add(token)
        written.append(token)
    return written


def metadata_of(vectors: Path) -> Path:
    """The Projector keeps names in a file of their own."""
    return vectors.with_name("metadata.tsv" if vectors.name == PROJECTOR_VECTORS else f"{vectors.stem}_metadata.tsv")


def _format_of(file: Path) -> str:
    name = inner_name(file).name.lower()
    if name.endswith(".bin"):
        return "word2vec-binary"
    return "projector" if name.endswith(".tsv") else "glove" if name.endswith(FORMATS["glove"]) else "word2vec"


def _projector(space: Space, target: Path) -> list[Path]:
    as_folder = target.is_dir() or not target.suffix
    vectors = target / PROJECTOR_VECTORS if as_folder else target
    written = [
        _write(vectors, _numbers(space.vectors, b"\t")),
        _write(metadata_of(vectors), map(_encoded, _metadata(space))),
    ]
    if as_folder:
        written.append(_write(target / "projector_config.pbtxt", _PROJECTOR_CONFIG.splitlines()))
    return written


def _metadata(space: Space) -> Iterator[str]:
    # The Projector wants a header if, and only if, there are two columns or more.
    if not space.entries:
        yield from (term.replace("\t", " ") for term in space.terms)
        return
    firsts = (_SPACE.sub(" ", names[0]) if names else "entry" for names in space.entries.categories)
    categories = dict(zip(space.entries.rows.tolist(), firsts, strict=True))
    yield "term\tcount\tcategory"
    for row, (term, count) in enumerate(zip(space.terms, space.lexicon.counts.tolist(), strict=True)):
        yield f"{term}\t{count}\t{categories.get(row, 'word')}"


def _numbers(vectors: Floats, separator: bytes) -> Iterator[bytes]:
    layout = separator.join([b"%.9g"] * vectors.shape[1])  # Nine digits give back any float32 exactly.
    return (layout % tuple(row.tolist()) for row in vectors)


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


def _write(file: Path, lines: Iterable[bytes]) -> Path:
    if file.suffix.lower() in (".bz2", ".xz", ".zip"):
        raise DeweError(f"An export can be compressed only as .gz, not as {file.suffix}.")
    with (
        whole_file(file) as draft,
        draft.open("wb") as raw,
        gzip.GzipFile(file.name, "wb", 1, raw) if file.suffix.lower() == ".gz" else raw as stream,
    ):
        stream.writelines(line + b"\n" for line in lines)
    return file
