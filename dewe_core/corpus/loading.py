"""`load_corpus`: a name or a path in, a `Corpus` out."""

import hashlib
import json
import logging
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from dewe_core.corpus.cache import cached_corpus, file_fingerprint
from dewe_core.corpus.catalog import DataSet, catalog
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.document import Document, Item
from dewe_core.corpus.ingest import ingest
from dewe_core.corpus.languages import require_language
from dewe_core.errors import DeweError
from dewe_core.io.text_files import inner_name, reading
from dewe_core.notebook import shows_progress
from dewe_core.progress import Progress, silent

_log = logging.getLogger(__name__)


@shows_progress
def load_corpus(
    source: Any,
    glossary: Any = None,
    *,
    columns: str = "",
    encoding: str = "",
    language: str = "",
    progress: Progress = silent,
) -> Corpus:
    """Read a corpus: from the catalog by its name, from a file or a folder, or from data in memory.

    That data is a DataFrame, or a list of strings, of `Document`s, or of token lists, which are kept as they are given.
    With a `glossary`, which is any source of entries, `source` gives only running text. `columns` names a
    table's columns where its headings do not, as in "term=Word,definition=3" or "text=Body". `encoding`, such as
    "cp1257", is otherwise detected. `language`, such as "fr", is otherwise the one that the source states, if it does.

    >>> load_corpus(["The cat sat.", "The dog sat."]).summary()["tokens"]
    6
    >>> load_corpus([["New York", "is", "big"], ["big", ":-)"]]).lexicon.terms
    ['big', 'New York', 'is', ':-)']
    """
    language = require_language(language or "")
    source = _gathered(source, columns if glossary is None else "")
    if isinstance(source, list) and not isinstance(source[0], Document):
        return _from_tokens(source, glossary, language)
    glossary = (
        None if glossary is None or (isinstance(glossary, str) and not glossary) else _gathered(glossary, columns)
    )
    text, entries = _locate(source), _locate(glossary) if glossary else None
    name, origin, fingerprint = text.name, {"source": text.address}, text.fingerprint
    if entries:
        name, origin["glossary"] = f"{name} + {entries.name}", entries.address
        fingerprint += entries.fingerprint
    options = {"columns": columns, "encoding": encoding, "language": language}
    origin |= {option: value for option, value in options.items() if value}
    if not text.address or (entries and not entries.address):
        origin = {}  # Nothing finds data in memory again.

    def write(folder: Path) -> None:
        ingest(_read(text, entries, columns, language), name, folder, progress, encoding, language)

    corpus = cached_corpus(fingerprint + repr(options), write, name, origin)
    for warning in corpus.warnings:
        _log.warning(warning)
    return corpus


def corpus_of(documents: Iterable[Document], name: str = "documents", progress: Progress = silent) -> Corpus:
    """A corpus from documents that are already in memory."""
    documents = list(documents)
    return cached_corpus(_digest(documents), lambda folder: ingest(documents, name, folder, progress), name, {})


def as_corpus(source: Any, progress: Progress = silent) -> Corpus:
    """For the calls that take a `Corpus`, or anything that `load_corpus` reads."""
    return source if isinstance(source, Corpus) else load_corpus(source, progress=progress)


def _digest(documents: list[Document]) -> str:
    fingerprint = hashlib.sha256()
    for document in documents:
        fingerprint.update(json.dumps(vars(document)).encode())
    return fingerprint.hexdigest()


class _Source(NamedTuple):
    name: str
    address: str
    """What finds it again."""
    fingerprint: str
    read: Callable[[str, bool, str], Iterator[Item]]
    """Takes `columns`, whether it is to serve as a glossary, and the language."""


def _gathered(source: Any, columns: str) -> Any:
    """A name or a path as it is, and data in memory as a list."""
    if isinstance(source, str | os.PathLike):
        return source

    from dewe_core.corpus.sources import in_memory

    return in_memory.read(source, columns)


def _from_tokens(documents: list[list[str]], glossary: Any, language: str) -> Corpus:
    from dewe_core.corpus import token_lists

    if glossary is not None:
        raise DeweError("Token lists are kept as given, so no glossary can be linked. Join each list into a string.")
    write = partial(token_lists.write, documents, language=language)
    return cached_corpus(f"tokens {language} {token_lists.digest(documents)}", write, "tokens", {})


def _locate(source: str | Path | list[Document]) -> _Source:
    if isinstance(source, list):
        if not isinstance(source[0], Document):
            raise DeweError("A glossary needs terms with definitions, and token lists have none.")
        return _Source("documents", "", _digest(source), lambda *_: iter(source))
    names = [name for name, data_set in catalog().items() if data_set.kind == "corpus"]
    if isinstance(source, str) and source in names:
        return _from_catalog(catalog()[source])
    try:
        path = Path(source).expanduser().resolve(strict=True)
        if not str(source).strip():  # It would mean the current folder.
            raise ValueError(source)
    except (OSError, ValueError, RuntimeError) as error:
        hint = " To read a text itself, put it in a list." * (len(str(source).split()) > 2)
        raise DeweError(f"“{source}” is not a file, a folder or one of: {', '.join(names)}.{hint}") from error
    name = path.name if path.is_dir() else inner_name(path).stem
    return _Source(name, str(path), _fingerprint(path), partial(_read_path, path))


def _from_catalog(data_set: DataSet) -> _Source:
    data_set.require_here()
    found = {part.name: part.require() for part in data_set.parts}

    def joined(_columns: str, _as_glossary: bool, _language: str) -> Iterator[Item]:
        for name in data_set.dictionaries:
            for item in _read_path(found[name]):
                yield replace(item, dictionary=name) if isinstance(item, Document) else item
        for name in data_set.texts:
            yield from (Document(text=item.text) for item in _read_path(found[name]) if isinstance(item, Document))

    read = joined if data_set.dictionaries else partial(_read_path, found[data_set.name])
    return _Source(data_set.name, data_set.name, "".join(map(_fingerprint, found.values())), read)


def _fingerprint(path: Path) -> str:
    # A dictd dictionary is two files.
    dictd = inner_name(path).suffix in (".index", ".dict")
    parts = [inner_name(path).with_suffix(suffix) for suffix in (".index", ".dict", ".dict.dz")] if dictd else [path]
    with reading(path):
        return "".join(file_fingerprint(part) for part in parts if part.exists())


def _read_path(path: Path, columns: str = "", as_glossary: bool = False, language: str = "") -> Iterator[Item]:
    from dewe_core.corpus.sources.formats import read

    return read(path, columns, as_glossary, language)


def _read(text: _Source, glossary: _Source | None, columns: str, language: str) -> Iterator[Item]:
    if glossary is None:
        yield from text.read(columns, False, language)
        return
    # The glossary goes first, so that an error in it is found before a long text is read.
    defines = False
    for item in glossary.read(columns, True, language):
        defines |= isinstance(item, Document) and bool(item.title.strip())
        yield item
    if not defines:
        raise DeweError(
            f"{Path(glossary.address).name or 'The glossary'} defines no terms, so it cannot serve as a glossary."
        )
    for item in text.read("", False, language):
        yield Document(text=item.text, links=item.links) if isinstance(item, Document) else item
