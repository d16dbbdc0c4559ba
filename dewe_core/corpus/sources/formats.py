"""Which reader a path needs."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from dewe_core import tables
from dewe_core.corpus.document import Item
from dewe_core.corpus.sources import archives, dictd, foldoc, glossary, jsonl, notes, plain_text, wikispeedia, wordnet
from dewe_core.corpus.sources.mediawiki import dump
from dewe_core.errors import DeweError
from dewe_core.text_files import inner_name, open_text, reading

_SAVE_AS = {
    **dict.fromkeys([".xls", ".ods", ".numbers"], "Save it as .xlsx or .csv."),
    **dict.fromkeys([".pdf", ".doc", ".docx", ".odt", ".rtf", ".epub", ".html", ".htm"], "Save it as plain text."),
    **dict.fromkeys([".vec", ".bin"], "If it holds vectors, open it in place of a run."),
    ".7z": "Unpack it first.",
}


def read(path: Path, columns: str = "", as_glossary: bool = False) -> Iterator[Item]:
    """With `as_glossary`, a file that would be plain text is read as a table."""
    with reading(path):
        yield from _folder(path, columns) if path.is_dir() else _file(path, columns, as_glossary)


def _folder(folder: Path, columns: str) -> Iterable[Item]:
    if (folder / wikispeedia.ARTICLES).is_file():
        return wikispeedia.read(folder)
    for file in (folder / name for name in (foldoc.PUBLISHED, foldoc.DICTD, wordnet.ARCHIVE)):
        if file.is_file():
            return read(file)
    if wordnet.is_unpacked(folder):
        return wordnet.read(folder)
    if len(indexes := list(folder.glob("*.index"))) == 1:
        return read(indexes[0])
    if notes.in_folder(folder):
        return notes.read_folder(folder)
    if len(files := [file for file in folder.glob("[!.]*") if file.is_file()]) == 1:
        return read(files[0], columns)
    raise DeweError(f"{folder} holds no .md or .txt notes. For any other kind of corpus, name the file itself.")


def _file(path: Path, columns: str, as_glossary: bool) -> Iterable[Item]:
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
        index = inner_name(path).with_suffix(".index")
        if not index.is_file():
            raise DeweError(f"{path.name} is a dictd dictionary, and needs {index.name} beside it.")
        return foldoc.read_dictd(index) if index.name == foldoc.DICTD else dictd.read(index)
    if path.name.lower().endswith(archives.ENDINGS):
        return notes.read_archive(path)
    if suffix in (".jsonl", ".ndjson", ".json"):
        return jsonl.read(path)
    if suffix in notes.MARKDOWN:
        return notes.read_markdown(path)
    if suffix in tables.SUFFIXES:
        return glossary.read(path, columns)
    if suffix == ".xml" or dump.is_dump(path):
        return dump.read(path)
    with open_text(path) as stream:
        is_table = as_glossary or bool(columns) or glossary.is_header(stream.readline(300))
    return glossary.read(path, columns) if is_table else plain_text.read(path)
