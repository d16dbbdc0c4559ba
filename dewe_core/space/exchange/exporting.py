"""A `Space` in the formats that other tools open."""

import gzip
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from dewe_core.arrays import Floats
from dewe_core.errors import DeweError, require_choice
from dewe_core.io.storage import whole_file
from dewe_core.io.text_files import inner_name
from dewe_core.space.exchange.projector import PROJECTOR_VECTORS, metadata_for, metadata_of
from dewe_core.space.overwriting import corpus_files, require_free
from dewe_core.space.space import Space

FORMATS = {"word2vec": ".txt", "word2vec-binary": ".bin", "glove": ".glove.txt", "projector": ""}
"""The formats, each with its usual file ending."""

_SPACE = re.compile(r"\s")
_PROJECTOR_CONFIG = (
    b'embeddings {\n  tensor_name: "dewe"\n  tensor_path: "vectors.tsv"\n  metadata_path: "metadata.tsv"\n}\n'
)


def export(space: Space, file: Path, format: str | None = None, overwrite: bool = False) -> list[Path]:
    file = file.expanduser().resolve()
    format = require_choice("format", format or _format_of(file), FORMATS)
    if file.suffix.lower() in (".bz2", ".xz", ".zip"):
        raise DeweError(f"An export can be compressed only as .gz, not as {file.suffix}.")
    contents = _projector(space, file) if format == "projector" else {file: _named_rows(space, format)}
    require_free(contents, overwrite, _inputs(space))
    # No file takes its place until all are written, so a failure cannot pair new vectors with old names.
    with ExitStack() as drafts:
        for target, lines in contents.items():
            _write(drafts.enter_context(whole_file(target)), target, lines)
    return list(contents)


def _inputs(space: Space) -> Iterator[Path]:
    yield from corpus_files(space.provenance.origin)
    if space.opened_from:
        yield space.opened_from
        if _format_of(space.opened_from) == "projector" and (metadata := metadata_for(space.opened_from)):
            yield metadata


def _named_rows(space: Space, format: str) -> Iterable[bytes]:
    names = map(_encoded, tokens(space.terms))
    rows: Iterator[bytes]
    if format == "word2vec-binary":
        rows = (row.astype("<f4", copy=False).tobytes() for row in space.vectors)
    else:
        rows = _numbers(space.vectors, b" ")
    header = [] if format == "glove" else [b"%d %d" % space.vectors.shape]
    return chain(header, (b"%b %b" % pair for pair in zip(names, rows, strict=True)))


def tokens(terms: list[str]) -> list[str]:
    """The terms with underscores in place of spaces, which other tools treat as separators.

    If a name is then taken, it gets one more underscore.
    """
    taken, written = set(terms), []
    for term in terms:
        token = _SPACE.sub("_", term)
        while token != term and token in taken:
            token += "_"
        taken.add(token)
        written.append(token)
    return written


def _format_of(file: Path) -> str:
    name = inner_name(file).name.lower()
    if name.endswith(".bin"):
        return "word2vec-binary"
    return "projector" if name.endswith(".tsv") else "glove" if name.endswith(FORMATS["glove"]) else "word2vec"


def _projector(space: Space, target: Path) -> dict[Path, Iterable[bytes]]:
    as_folder = target.is_dir() or not target.suffix
    vectors = target / PROJECTOR_VECTORS if as_folder else target
    contents: dict[Path, Iterable[bytes]] = {
        vectors: _numbers(space.vectors, b"\t"),
        metadata_of(vectors): map(_encoded, _metadata(space)),
    }
    if as_folder:
        contents[target / "projector_config.pbtxt"] = _PROJECTOR_CONFIG.splitlines()
    return contents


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


def _write(draft: Path, file: Path, lines: Iterable[bytes]) -> None:
    with (
        draft.open("wb") as raw,
        gzip.GzipFile(file.name, "wb", 1, raw) if file.suffix.lower() == ".gz" else raw as stream,
    ):
        stream.writelines(line + b"\n" for line in lines)
