"""JSON Lines: one `Document` a line, whose text may hold `[[Target]]` and `[[Target|anchor]]` links."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from dewe_core.corpus.document import Document, Item, split_wiki_links
from dewe_core.corpus.sources import wikiextractor, wiktionary
from dewe_core.errors import DeweError
from dewe_core.io.text_files import open_text

SUFFIXES = (".jsonl", ".ndjson", ".json")
LONGEST_LINE = 200_000_000


_LISTS = ("definitions", "aliases", "categories", "links", "parts_of_speech")


def read(path: Path, language: str = "") -> Iterator[Item]:
    """Also the JSON Lines of wikiextractor and of wiktextract, for which `language` chooses among several."""
    if next(_parsed(path, wiktionary.is_record), False):
        return wiktionary.read(_parsed(path, wiktionary.parse), path.name, language)
    return chain.from_iterable(_parsed(path, _documents))


def is_record(line: str) -> bool:
    """Whether a file with another ending opens as JSON Lines."""
    try:
        record = json.loads(line)
    except ValueError, RecursionError:
        return line.startswith('{"id": "')  # A damaged line of wikiextractor's is better named than read as text.
    return isinstance(record, dict) and ("text" in map(str.lower, record) or wiktionary.is_record(record))


def _parsed[Parsed](path: Path, parse: Callable[[Any], Parsed]) -> Iterator[Parsed]:
    with open_text(path) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(LONGEST_LINE), ""), start=1):
            if len(line) == LONGEST_LINE:
                raise DeweError(f"{path.name}, line {number}: longer than the limit of {LONGEST_LINE:,} characters.")
            if not line.strip():
                continue
            try:
                yield parse(json.loads(line))
            except json.JSONDecodeError as error:
                raise DeweError(
                    f"{path.name}, line {number}: not valid JSON ({error.msg}). Put one object on each line."
                ) from error
            except (ValueError, RecursionError) as error:
                raise DeweError(f"{path.name}, line {number}: {error}.") from error


def _documents(record: Any) -> list[Document]:
    if wikiextractor.is_record(record):
        return list(wikiextractor.article(record["title"], record["text"]))
    return [_document(record)]


def _document(record: Any) -> Document:
    if not isinstance(record, dict):
        raise ValueError('each line must be an object such as {"title": "...", "text": "..."}')
    fields = {key.strip().lower(): value for key, value in record.items() if value is not None}
    if type(fields.get("title")) is int:
        fields["title"] = str(fields["title"])
    if "text" not in fields:
        raise ValueError('the field "text" is missing')
    for key in ("text", "title"):
        if not isinstance(fields.get(key, ""), str):
            raise ValueError(f'"{key}" must be a string')
    lists = {key: _strings(key, fields.get(key, [])) for key in _LISTS}
    if lists["parts_of_speech"] and len(lists["parts_of_speech"]) != len(lists["definitions"]):
        raise ValueError('"parts_of_speech" needs one item for each of "definitions"')

    dictionary = ""
    with suppress(ValueError):  # Other tools use these two names for values of other kinds.
        lists["antonyms"] = _strings("antonyms", fields.get("antonyms", []))
        dictionary = "".join(_strings("dictionary", fields.get("dictionary", [])))
    text, targets = split_wiki_links(fields["text"])
    lists["links"] = targets + lists["links"]
    lists["definitions"] = [split_wiki_links(sense)[0] for sense in lists["definitions"]]
    return Document(title=fields.get("title", ""), text=text, dictionary=dictionary, **lists)


def _strings(key: str, value: Any) -> list[str]:
    values = [value] if isinstance(value, str) else value
    if not isinstance(values, list) or not all(isinstance(item, str) for item in values):
        raise ValueError(f'"{key}" must be a list of strings')
    return [item.strip() for item in values if item.strip()]
