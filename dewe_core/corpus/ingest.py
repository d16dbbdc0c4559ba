"""Passing a source's documents to `build`, and storing the reader's warnings and encodings with the corpus."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from dewe_core.corpus.corpus import DOCUMENTS, REPORT, Report
from dewe_core.corpus.document import Document, Item, Language, Notice, Redirect
from dewe_core.corpus.languages import NO_LANGUAGE, require_language
from dewe_core.errors import DeweError
from dewe_core.io.storage import write_record
from dewe_core.io.text_files import decoding
from dewe_core.progress import Progress

MOST_WARNINGS = 20


def ingest(
    source: Iterable[Item], name: str, folder: Path, progress: Progress, encoding: str = "", language: str = ""
) -> None:
    """Write a corpus into an empty folder. A `language` overrides the one that the source states."""
    from dewe_core.corpus.build import build

    sorter = _Sorter()
    with decoding(encoding) as encodings:
        content = sorter.content(source)
        first = next(content, None)  # By now the source has stated its language.
        build(chain([first] if first else [], content), name, folder, progress, language=language or sorter.language)
    with (folder / DOCUMENTS).open("rb") as documents:
        digest = hashlib.file_digest(documents, "sha256")
    digest.update(json.dumps(sorted(sorter.redirects)).encode() if sorter.redirects else b"")
    warnings = list(sorter.warnings)
    if len(warnings) > MOST_WARNINGS + 1:
        warnings[MOST_WARNINGS:] = [f"There are {len(warnings) - MOST_WARNINGS:,} more warnings."]
    write_record(Report(digest.hexdigest(), sorted(encodings), warnings), folder / REPORT)


class _Sorter:
    def __init__(self) -> None:
        self.language = ""
        self.warnings: dict[str, None] = {}
        self.redirects: set[tuple[str, str]] = set()

    def content(self, source: Iterable[Item]) -> Iterator[Document | Redirect]:
        for item in source:
            if isinstance(item, Notice):
                self.warnings[item.message] = None
            elif isinstance(item, Language):
                self.language = self.language or _stemmed_as(item.code)
            else:
                if isinstance(item, Redirect):
                    self.redirects.add((item.name, item.target))
                yield item


def _stemmed_as(code: str) -> str:
    try:
        return require_language(code)
    except DeweError:
        return NO_LANGUAGE
