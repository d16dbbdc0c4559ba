"""A corpus: documents, tokenized and linked, in a folder that is read on demand."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import overload

import numpy as np

from dewe_core.arrays import Ints, Ragged
from dewe_core.corpus.document import Document
from dewe_core.corpus.entries import Entries
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.corpus.spellings import mapped
from dewe_core.io.storage import read_record
from dewe_core.notebook import card

DOCUMENTS, TOKENS, INDEX, REPORT = "documents.jsonl", "tokens.int32", "index", "report"


@dataclass(frozen=True)
class Index:
    """The part of a corpus that is held in memory."""

    lexicon: Lexicon
    entries: Entries
    token_starts: Ints
    document_offsets: Ints
    document_entries: Ints
    document_links: Ragged
    links_resolved: int
    links_dangling: int


@dataclass(frozen=True)
class Report:
    """What was learned about the source while it was read."""

    digest: str
    encodings: list[str]
    warnings: list[str]
    as_given: bool = False


class Corpus:
    """A tokenized corpus. Its lexicon has every term, however rare. Training chooses a vocabulary from it.

    >>> import dewe_core as dewe
    >>> corpus = dewe.load_corpus([dewe.Document(title="cat", text="A small pet.")])
    >>> corpus.summary()["entries"], corpus.documents[0].definitions
    (1, ['A small pet.'])
    """

    def __init__(self, folder: Path, name: str, origin: dict[str, str]) -> None:
        self.folder = folder
        self.name = name
        self.origin = origin
        """The arguments with which `load_corpus` gives this corpus again; empty if none would."""
        self._index = index = read_record(Index, folder / INDEX)
        self.lexicon = index.lexicon
        self.entries = index.entries
        self.document_entries = index.document_entries
        """The entry that each document defines, or -1."""
        self.tokens = Ragged(mapped(folder / TOKENS), index.token_starts)
        """The terms of each document, memory-mapped."""
        self.documents = Documents(folder / DOCUMENTS, index)
        report = read_record(Report, folder / REPORT)
        self.digest = report.digest
        """A hash of its documents and redirects. It does not depend on their file's path or on the tokenizer."""
        self.encodings = report.encodings
        """The encodings of the text files that it was read from."""
        self.warnings = report.warnings
        """What its reader skipped or could not understand."""
        self.as_given = report.as_given
        """Whether it came as token lists, so that its documents' text need not read as its tokens."""

    def summary(self) -> dict[str, int]:
        return {
            "documents": len(self.documents),
            "entries": len(self.entries),
            "tokens": len(self.tokens.values),
            "terms": len(self.lexicon.terms),
            "links_resolved": self._index.links_resolved,
            "links_dangling": self._index.links_dangling,
        }

    def __repr__(self) -> str:
        return f"<Corpus {self.name}: {len(self.entries):,} entries, {len(self.tokens.values):,} tokens>"

    def _repr_html_(self) -> str:
        facts: dict[str, object] = {name.replace("_", " "): count for name, count in self.summary().items()}
        first = ", ".join(self.lexicon.terms[row] for row in self.entries.rows[:8].tolist())
        return card(f"Corpus: {self.name}", facts | {"language": self.lexicon.language, "first entries": first})


class Documents(Sequence[Document]):
    """Reads a document when it is asked for, with its links and aliases as they were resolved."""

    def __init__(self, file: Path, index: Index) -> None:
        self._lines = np.memmap(file, np.uint8, "r")
        self._index = index

    def __len__(self) -> int:
        return len(self._index.document_entries)

    @overload
    def __getitem__(self, place: int) -> Document: ...
    @overload
    def __getitem__(self, place: slice) -> list[Document]: ...
    def __getitem__(self, place: int | slice) -> Document | list[Document]:
        if isinstance(place, slice):
            return [self[number] for number in range(len(self))[place]]
        index, number = self._index, range(len(self))[place]
        stored = json.loads(self._lines[index.document_offsets[number] : index.document_offsets[number + 1]].tobytes())
        links = [index.lexicon.terms[row] for row in index.entries.rows[index.document_links[number]]]
        return Document(**stored | {"links": links, "aliases": list(self._aliases.get(stored["title"], []))})

    @cached_property
    def _aliases(self) -> dict[str, list[str]]:
        lexicon, by_title = self._index.lexicon, defaultdict(list)
        for alias, row in lexicon.aliases.items():
            by_title[lexicon.terms[row]].append(alias)
        return by_title
