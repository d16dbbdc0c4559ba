"""Data that is already in memory: a DataFrame, or some strings, token lists or `Document`s."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from dewe_core.corpus.document import Document
from dewe_core.corpus.sources import glossary
from dewe_core.errors import DeweError, require_texts
from dewe_core.io.tables import DATA_FRAME, is_frame, rows_of

_KINDS = "a name, a path, a DataFrame, or a list of strings, token lists or Documents"


def read(data: Any, columns: str = "") -> list[Document] | list[list[str]]:
    if is_frame(data):
        return _from_frame(data, columns)
    if not isinstance(data, Iterable) or isinstance(data, bytes | bytearray | Mapping | set | frozenset):
        raise DeweError(f"A corpus is read from {_KINDS}, not from {type(data).__name__}.")
    if not (items := list(data)):
        raise DeweError("The list of documents is empty.")
    if _is_tokens(items[0]):
        return [require_texts(item, f"The tokens of document {place:,}") for place, item in enumerate(items)]
    return [_document(item, place) for place, item in enumerate(items)]


def _is_tokens(item: object) -> bool:
    return isinstance(item, Iterable) and not isinstance(item, str | bytes | Mapping)


def _from_frame(frame: Any, columns: str) -> list[Document] | list[list[str]]:
    if frame.empty:
        raise DeweError("The DataFrame is empty.")
    tokenized = [name for name, cell in frame.iloc[0].items() if _is_tokens(cell) and name in ("text", "tokens")]
    if tokenized and not columns:
        return read(frame[tokenized[0]])
    if len(frame.columns) == 1:
        return read(frame.iloc[:, 0].dropna())
    return list(glossary.from_rows(Path(DATA_FRAME), rows_of(frame), {}, columns))


def _document(item: object, place: int) -> Document:
    if isinstance(item, str):
        return Document(text=item)
    if not isinstance(item, Document):
        raise DeweError(f"Document {place:,} is {type(item).__name__}. A corpus is read from {_KINDS}.")
    for name, value in vars(item).items():
        if isinstance(getattr(Document(text=""), name), list):
            if not isinstance(value, list | tuple) or not all(isinstance(each, str) for each in value):
                raise DeweError(f"The {name} of document {place:,} must be a list of strings.")
        elif not isinstance(value, str):
            raise DeweError(f"The {name} of document {place:,} must be a string, not {type(value).__name__}.")
    return item
