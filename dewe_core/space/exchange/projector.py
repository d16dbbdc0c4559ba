"""The Embedding Projector's layout: one file holds only numbers, and another names each row."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from dewe_core.errors import DeweError
from dewe_core.io.text_files import inner_name, read_text
from dewe_core.space.exchange import rows

LARGEST_METADATA_MB = 1000
PROJECTOR_VECTORS = "vectors.tsv"

_CONFIG = "projector_config.pbtxt"
_LONGEST_NAME = 255
# gensim writes m_tensor.tsv and m_metadata.tsv, PyTorch tensors.tsv and metadata.tsv, and TensorFlow's
# tutorials vecs.tsv and meta.tsv.
_VECTORS = re.compile(r"(?<![a-z])(?:tensor|vector|vec|embedding)s?(?![a-z])", re.IGNORECASE)
_METADATA = ("metadata", "meta", "labels", "words")
_TERM_HEADINGS = ("term", "word", "token", "name", "title", "text")
_NUMBERING_HEADINGS = ("", "index", "idx", "id")


def in_folder(folder: Path) -> Path | None:
    """The vectors in a folder that was written for the Projector or for TensorBoard."""
    named = (file for file in folder.glob("*.tsv") if _VECTORS.search(file.stem) and not _is_metadata(file))
    found = sorted(_configured(folder) or named)
    if len(found) > 1:
        raise DeweError(f"{folder.name} holds {len(found)} sets of vectors. Name one of them, such as {found[-1]}.")
    if not found and (folder / _CONFIG).is_file():
        raise DeweError(f"{folder.name} has no vectors as text. DEWE reads no TensorFlow checkpoint, so save a .tsv.")
    return found[0] if found else None


def metadata_of(vectors: Path) -> Path:
    """Where DEWE writes the names of some vectors."""
    return vectors.with_name("metadata.tsv" if vectors.name == PROJECTOR_VECTORS else f"{vectors.stem}_metadata.tsv")


def metadata_for(vectors: Path) -> Path | None:
    # PyTorch keeps the configuration two folders above the vectors.
    configured = (_configured(folder).get(vectors.resolve()) for folder in vectors.resolve().parents[:3])
    renamed = (_VECTORS.sub(word, file.name) for word in _METADATA for file in (vectors, inner_name(vectors)))
    candidates = [*configured, metadata_of(vectors), *(vectors.with_name(n) for n in renamed if n != vectors.name)]
    return next((file for file in candidates if file and file != inner_name(vectors) and file.is_file()), None)


def names_in(metadata: Path, vectors: BinaryIO) -> list[bytes]:
    """One for each row of the vectors. As in the Projector, only a file of several columns has a header."""
    table = [line.split("\t") for line in read_text(metadata, LARGEST_METADATA_MB).split("\n") if line.strip()]
    column = _term_column(table.pop(0)) if table and len(table[0]) > 1 else 0
    count = sum(1 for _ in rows.lines(vectors))
    vectors.seek(0)
    if len(table) != count:
        raise DeweError(
            f"{metadata.name} does not have one name for each vector: it has {len(table):,} for {count:,}. "
            "It must have a header if it has several columns, and none if it has one."
        )
    names = ["".join(cells[column : column + 1]).strip() for cells in table]
    if not any(names):
        raise DeweError(f"Column {column + 1} of {metadata.name} should name the vectors, and is empty.")
    if all(len(name) > 1 and name[0] == name[-1] == '"' for name in names):  # As R's write.table saves them.
        names = [name[1:-1].replace('""', '"') for name in names]
    return [name.encode() for name in names]


def named_rows(names: list[bytes], vectors: BinaryIO) -> Iterator[rows.Batch]:
    # While its row is parsed a name has no spaces, so that the end of "Apollo 11" cannot pass for a value.
    pairs = zip(names, rows.lines(vectors), strict=False)
    named = ((number, (b"_".join(name.split()) or b"_") + b" " + line) for name, (number, line) in pairs)
    dim, lines = rows.guess_dim(named)
    waiting = iter(names)
    for tokens, values in rows.text_rows(lines, dim):
        if longer := next((token.split() for token in tokens if len(token.split()) > 1), None):
            name, extra = (field[:40].decode(errors="replace") for field in longer[:2])
            raise rows.RowError(f"the line for “{name}”: “{extra}” stands before its {dim} numbers")
        yield list(islice(waiting, len(values))), values


def _is_metadata(file: Path) -> bool:
    return file.stem.lower().endswith(_METADATA)


def _term_column(header: list[str]) -> int:
    headings = [heading.strip(' "').lower() for heading in header]
    named = [headings.index(heading) for heading in _TERM_HEADINGS if heading in headings]
    others = [place for place, heading in enumerate(headings) if heading not in _NUMBERING_HEADINGS]
    return [*named, *others, 0][0]


def _configured(folder: Path) -> dict[Path, Path | None]:
    """The files of vectors that a folder's configuration lists, each with its metadata."""
    if not (folder / _CONFIG).is_file():
        return {}
    found = {}
    for embedding in re.split(r"\bembeddings\s*\{", read_text(folder / _CONFIG, 1)):
        named = re.findall(r'\b(tensor|metadata)_path:\s*"([^"\n\0]+)"', embedding)
        if any(len(part.encode()) > _LONGEST_NAME for _, name in named for part in name.split("/")):
            raise DeweError(f"{_CONFIG} is damaged: it has a name that is too long for a file.")
        files = {kind: (folder / name).resolve() for kind, name in named}
        files = {kind: file for kind, file in files.items() if file.is_relative_to(folder.resolve())}
        if "tensor" in files:
            found[files["tensor"]] = files.get("metadata")
    return found
