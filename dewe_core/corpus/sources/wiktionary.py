"""Wiktionary, as the JSON Lines that wiktextract writes: one line for each word and part of speech."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from dewe_core.corpus.document import Document, Item, Language, Notice, Redirect
from dewe_core.corpus.languages import NO_LANGUAGE, stemmer_for
from dewe_core.corpus.sources.parts_of_speech import spelled_out
from dewe_core.errors import DeweError

_READ_AHEAD = 5000
"""In lines. A file can mix thousands of languages, and these show which is its main one."""


class Line(NamedTuple):
    code: str
    """The word's language. A page that redirects has none."""
    items: list[Document | Redirect]


def is_record(record: Any) -> bool:
    if not isinstance(record, dict) or "text" in record:
        return False
    return record.keys() >= {"title", "redirect"} or (
        "word" in record and bool(record.keys() & {"senses", "lang_code"})
    )


def parse(record: Any) -> Line:
    """Raises ValueError for a line of another shape."""
    if not is_record(record):
        raise ValueError('each line of a wiktextract file needs "word" and "senses"')
    try:
        return _line(record)
    except (AttributeError, KeyError, TypeError, IndexError) as error:
        raise ValueError(f"this is not an entry as wiktextract writes one ({error})") from error


def read(lines: Iterable[Line], name: str, language: str = "") -> Iterator[Item]:
    """One language's words, since "chat" in English and in French must not be one entry."""
    lines = iter(lines)
    start = list(islice(lines, _READ_AHEAD))
    counts = Counter(line.code for line in start if line.code)
    # With one language there is nothing to choose, and `language` may be that of its glosses.
    choosing = len(counts) != 1 and language not in ("", NO_LANGUAGE)
    code = next((code for code, _ in counts.most_common() if not choosing or stemmer_for(code) == language), "")
    if code:
        yield Language(code)

    skipped = 0
    for line in chain(start, lines):
        if not code and (not choosing or stemmer_for(line.code) == language):
            code = line.code
        if line.code in ("", code):
            yield from line.items
        else:
            skipped += 1
    if choosing and not code:
        raise DeweError(f"{name} has no words in {language.title()}.")
    if skipped:
        yield Notice(
            f"{name} mixes languages. Its words in “{code}” were read, and {skipped:,} in other languages "
            "were skipped. To read another, name the language."
        )


def _line(record: dict[str, Any]) -> Line:
    if "redirect" in record:
        return Line("", [Redirect((record.get("title") or record.get("word", "")).strip(), record["redirect"].strip())])
    word = record["word"].strip()
    lemmas = [target.strip() for target in record.get("redirects") or []]
    definitions: list[str] = []
    examples, links, topics = [], _words(record, "synonyms", "hypernyms"), list(record.get("topics") or [])
    senses = record.get("senses") or []
    for sense in senses:
        # Some editions mark the whole entry as a form, and others each sense.
        if targets := _words(sense, "form_of", "alt_of") or _words(record, "form_of"):
            lemmas += targets
            continue
        # A subsense repeats the glosses above it.
        glosses = sense.get("glosses") or []
        glosses = [gloss.strip() for gloss in ([glosses] if isinstance(glosses, str) else glosses)]
        if definition := " ".join(gloss for gloss in glosses if gloss not in definitions).strip():
            definitions.append(definition)
        examples += [example.get("text", "") for example in sense.get("examples") or []]
        links += [target.partition("#")[0] for _, target, *_ in sense.get("links") or [] if ":" not in target]
        links += _words(sense, "synonyms", "hypernyms")
        topics += sense.get("topics") or []

    items: list[Document | Redirect] = [Redirect(word, lemma) for lemma in lemmas[:1]]
    if definitions:
        # A form's entry may name its lemma with the marks of a dictionary, as Latin "amō" for "amo".
        marked = [form.get("form", "") for form in record.get("forms") or [] if "canonical" in form.get("tags", [])]
        document = Document(
            title=word,
            text="\n\n".join([*definitions, *filter(None, examples)]),
            definitions=definitions,
            parts_of_speech=[spelled_out(record.get("pos") or "")] * len(definitions),
            aliases=[form.strip() for form in marked],
            categories=list(dict.fromkeys(topic.strip() for topic in topics)),
            links=[link for link in dict.fromkeys(links) if link],
        )
        items.append(document)
    return Line((record.get("lang_code") or "").strip().lower(), items)


def _words(holder: dict[str, Any], *keys: str) -> list[str]:
    return [each["word"].strip() for key in keys for each in holder.get(key) or [] if each.get("word")]
