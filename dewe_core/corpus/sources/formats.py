"""Which reader a path needs."""

import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path, PurePosixPath, PureWindowsPath

from dewe_core.corpus.document import Item, Notice
from dewe_core.corpus.sources import (
    archives,
    dictd,
    flashcards,
    folders,
    foldoc,
    glossary,
    jsonl,
    notes,
    plain_text,
    wikiextractor,
    wikispeedia,
    wordnet,
)
from dewe_core.corpus.sources.mediawiki import dump
from dewe_core.errors import DeweError
from dewe_core.io import tables
from dewe_core.io.text_files import first_lines, inner_name, reading, several_files

_SAVE_AS = {
    **dict.fromkeys([".xls", ".ods", ".numbers"], "Save it as .xlsx or .csv."),
    **dict.fromkeys([".pdf", ".doc", ".docx", ".odt", ".rtf", ".epub", ".html", ".htm"], "Save it as plain text."),
    **dict.fromkeys([".vec", ".bin"], "If it holds vectors, open it in place of a run."),
    **dict.fromkeys([".apkg", ".colpkg", ".anki2"], "In Anki, export it as Notes in Plain Text."),
    ".cards": "In Mnemosyne, export it as tab-separated text.",
    ".7z": "Unpack it first.",
}


def read(path: Path, columns: str = "", as_glossary: bool = False, language: str = "") -> Iterator[Item]:
    """With `as_glossary`, a file that would be plain text is read as a table.

    `language` chooses among the languages of a source that has several.
    """
    is_several = path.is_dir() or path.name.lower().endswith(archives.ENDINGS)
    with reading(path), several_files() if is_several else nullcontext():
        yield from _folder(path, columns, language) if path.is_dir() else _file(path, columns, as_glossary, language)


def _folder(folder: Path, columns: str, language: str) -> Iterable[Item]:
    if (folder / wikispeedia.ARTICLES).is_file():
        return wikispeedia.read(folder)
    for file in (folder / name for name in (foldoc.PUBLISHED, foldoc.DICTD, wordnet.ARCHIVE)):
        if file.is_file():
            return read(file)
    if wordnet.is_unpacked(folder):
        return wordnet.read(folder)
    if len(indexes := list(folder.glob("*.index"))) == 1:
        return read(indexes[0])
    if parts := wikiextractor.files_in(folder):
        return chain.from_iterable(map(read, parts))
    paths = (PurePosixPath(file.relative_to(folder).as_posix()) for file in folder.rglob("*") if file.is_file())
    visible = sorted(path for path in paths if not archives.is_hidden(path))
    chosen = folders.corpus_files(visible, folder.name)
    unread = [
        Notice(f"{folder.name} was read without {path}. To read that file, name it.")
        for path in visible
        if len(path.parts) == 1 and folders.is_data(path) and path not in chosen
    ]
    if chosen:
        return chain(*(read(folder / path, columns, language=language) for path in chosen), unread)
    if notes.in_folder(folder):
        return chain(notes.read_folder(folder), unread)
    if len(files := [file for file in folder.glob("[!.]*") if file.is_file()]) == 1:
        return read(files[0], columns, language=language)
    raise DeweError(f"{folder} holds no .md or .txt notes. For any other kind of corpus, name the file itself.")


def _file(path: Path, columns: str, as_glossary: bool, language: str) -> Iterable[Item]:
    suffix = inner_name(path).suffix.lower()
    if path.name == foldoc.PUBLISHED:
        return foldoc.read_published(path)
    if path.name == wordnet.ARCHIVE:
        return wordnet.read(path)
    if not path.stat().st_size:
        raise DeweError(f"{path.name} is empty.")
    if suffix in _SAVE_AS:
        raise DeweError(f"{path.name} is in no format that DEWE reads as a corpus. {_SAVE_AS[suffix]}")
    if suffix in (".index", ".dict"):
        index = dictd.beside(inner_name(path), ".index")
        if not index.is_file():
            raise DeweError(f"{path.name} is a dictd dictionary, and needs {index.name} beside it.")
        return foldoc.read_dictd(index) if index.name == foldoc.DICTD else dictd.read(index)
    if path.name.lower().endswith(archives.ENDINGS):
        return _archive(path, columns, language)
    if suffix in jsonl.SUFFIXES:
        return jsonl.read(path, language)
    if suffix in notes.MARKDOWN:
        return notes.read_markdown(path)
    if suffix in tables.SUFFIXES:
        is_anki = not zipfile.is_zipfile(path) and flashcards.is_anki(first_lines(path))
        return flashcards.read(path, columns) if is_anki else glossary.read(path, columns)
    if dump.is_dump(path):
        return dump.read(path)
    lines = first_lines(path) or [""]
    if wikiextractor.is_opening(lines[0]):
        return wikiextractor.read(path)
    if suffix == ".xml":
        return dump.read(path)
    if jsonl.is_record(lines[0]):
        return jsonl.read(path, language)
    if flashcards.is_anki(lines):
        return flashcards.read(path, columns)
    if columns or glossary.has_header(lines):
        return glossary.read(path, columns)
    if flashcards.is_deck(lines):
        return flashcards.read(path)
    return glossary.read(path) if as_glossary else plain_text.read(path)


def _archive(archive: Path, columns: str, language: str) -> Iterator[Item]:
    chosen = folders.corpus_files((path for path, _ in archives.files(archive, folders.ENDINGS)), archive.name)
    if not chosen:
        yield from notes.read_archive(archive)
        return
    with tempfile.TemporaryDirectory() as folder:
        # Only a member's bare name is kept, for its ending and for messages.
        copies = {path: Path(folder, str(place), PureWindowsPath(path.name).name) for place, path in enumerate(chosen)}
        for path, data in archives.files(archive, folders.ENDINGS):
            if path in copies:
                copies[path].parent.mkdir(exist_ok=True)
                copies[path].write_bytes(data)
        for copy in copies.values():
            yield from read(copy, columns, language=language)
