"""`load_corpus`: a name or a path in, a `Corpus` out."""

import hashlib
import json
import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

from dewe_core.corpus.cache import cached_corpus, file_fingerprint
from dewe_core.corpus.catalog import catalog
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.document import Document, Item
from dewe_core.corpus.ingest import ingest
from dewe_core.corpus.languages import require_language
from dewe_core.errors import DeweError
from dewe_core.io.text_files import inner_name, reading
from dewe_core.progress import Progress, silent

_log = logging.getLogger(__name__)


def load_corpus(
    source: str | Path,
    glossary: str | Path | None = None,
    *,
    columns: str = "",
    encoding: str = "",
    language: str = "",
    progress: Progress = silent,
) -> Corpus:
    """Read a corpus from the catalog by its name, or from a file or a folder.

    With a `glossary`, which is any source of entries, `source` gives only running text. `columns` names a
    table's columns where its headings do not, as in "term=Word,definition=3". `encoding`, such as "cp1257",
    is otherwise detected. `language`, such as "fr", is otherwise the one that the source states, if it does.
    """
    path, name, address = _locate(source)
    origin, fingerprint, entries = {"source": address}, _fingerprint(path), None
    if glossary:
        entries, entries_name, origin["glossary"] = _locate(glossary)
        name, fingerprint = f"{name} + {entries_name}", fingerprint + _fingerprint(entries)
    language = require_language(language or "")
    options = {"columns": columns, "encoding": encoding, "language": language}
    origin |= {option: value for option, value in options.items() if value}

    def write(folder: Path) -> None:
        ingest(_read(path, entries, columns, language), name, folder, progress, encoding, language)

    corpus = cached_corpus(fingerprint + repr(options), write, name, origin)
    for warning in corpus.warnings:
        _log.warning(warning)
    return corpus


def corpus_of(documents: Iterable[Document], name: str = "documents", progress: Progress = silent) -> Corpus:
    """A corpus from documents that are already in memory."""
    documents = list(documents)
    fingerprint = hashlib.sha256()
    for document in documents:
        fingerprint.update(json.dumps(vars(document)).encode())
    return cached_corpus(fingerprint.hexdigest(), lambda folder: ingest(documents, name, folder, progress), name, {})


def _locate(source: str | Path) -> tuple[Path, str, str]:
    """Its path, its name for people, and what finds it again."""
    names = [name for name, data_set in catalog().items() if data_set.kind == "corpus"]
    if isinstance(source, str) and source in names:
        return catalog()[source].require(), source, source
    try:
        path = Path(source).expanduser().resolve(strict=True)
        if not str(source).strip():  # It would mean the current folder.
            raise ValueError(source)
    except (OSError, ValueError, RuntimeError) as error:
        raise DeweError(f"“{source}” is not a file, a folder or one of: {', '.join(names)}.") from error
    return path, path.name if path.is_dir() else inner_name(path).stem, str(path)


def _fingerprint(path: Path) -> str:
    # A dictd dictionary is two files.
    dictd = inner_name(path).suffix in (".index", ".dict")
    parts = [inner_name(path).with_suffix(suffix) for suffix in (".index", ".dict", ".dict.dz")] if dictd else [path]
    with reading(path):
        return "".join(file_fingerprint(part) for part in parts if part.exists())


def _read(path: Path, glossary: Path | None, columns: str, language: str) -> Iterator[Item]:
    from dewe_core.corpus.sources.formats import read

    if glossary is None:
        yield from read(path, columns, language=language)
        return
    # The glossary goes first, so that a fault in it is found before a long text is read.
    defines = False
    for item in read(glossary, columns, as_glossary=True, language=language):
        defines |= isinstance(item, Document) and bool(item.title.strip())
        yield item
    if not defines:
        raise DeweError(f"{glossary.name} defines no terms, so it cannot serve as a glossary.")
    for item in read(path, language=language):
        yield Document(text=item.text, links=item.links) if isinstance(item, Document) else item
