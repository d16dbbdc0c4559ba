"""The Free On-line Dictionary of Computing, as its publisher's file and in dictd form."""

import re
from collections.abc import Iterator
from pathlib import Path

from dewe_core.corpus.document import Document, Redirect
from dewe_core.corpus.sources import dictd
from dewe_core.errors import DeweError

PUBLISHED, DICTD = "Dictionary", "foldoc.index"

_ENTRY = re.compile(r"^(\S.*)\n((?:(?:[ \t].*)?\n)*)", re.MULTILINE)
_ONLY_A_LINK = re.compile(r"\{([^{}]+)\}\.?")
_LINK = re.compile(r"\{([^{}]+)\}")
_ADDRESSED = re.compile(r"(.*?) ?\(([^()]*)\)")
_ADDRESS = re.compile(r"\w:\S|\.html?\b|^[\w.]*/|^$")
_TAG = re.compile(r"<([A-Za-z][A-Za-z\s,/-]+)>")
_OPENING_TAG = re.compile(rf"\s*(?:1\.\s+)?{_TAG.pattern}")
_NOISE = re.compile(r"\(\d{4}-\d\d-\d\d\)\.?|<[^<> ]+@[^<> ]+>|\[\{Jargon File\}\]")
_SENSE_NUMBER = re.compile(r"(\d+)\. ")


def read_published(path: Path) -> Iterator[Document | Redirect]:
    """Titles start at the margin, bodies are indented, and an alias is an entry that is just a link."""
    entries = [(title, body) for title, body in _ENTRY.findall(path.read_text("utf-8-sig") + "\n") if body.strip()]
    if not entries:
        raise DeweError(f"{path} is not FOLDOC: it has no title followed by an indented definition.")
    yield from _entries([([title], body) for title, body in entries])


def read_dictd(index: Path) -> Iterator[Document | Redirect]:
    """An article lists its title and aliases, then a blank line, then its body."""
    entries = []
    for _, article in dictd.articles(index):
        names, _, body = article.strip("\n").partition("\n\n")
        # A list too long for the converter is left joined by %%%, and wrapped.
        entries.append((names.replace("\n", " ").split("%%%") if "%%%" in names else names.split("\n"), body))
    yield from _entries(entries)


def _entries(entries: list[tuple[list[str], str]]) -> Iterator[Document | Redirect]:
    # A tag is a subject if some definition opens with it. Others, such as <filename>, are part of the text.
    openings = (_OPENING_TAG.match(body) for _, body in entries)
    subjects = {subject for tag in openings if tag for subject in _subjects(tag[1])}
    for names, body in entries:
        yield from _entry(names, body, subjects)


def _subjects(tag: str) -> list[str]:
    return [" ".join(subject.lower().split()) for subject in tag.split(",") if subject.strip()]


def _entry(names: list[str], body: str, subjects: set[str]) -> Iterator[Document | Redirect]:
    if alias := _ONLY_A_LINK.fullmatch(" ".join(body.split())):
        yield from (Redirect(name, alias[1]) for name in names)
        return

    senses: list[list[str]] = []
    categories: list[str] = []
    links: list[str] = []

    def untagged(tag: re.Match[str]) -> str:
        if subjects.isdisjoint(_subjects(tag[1])):
            return tag[0]
        categories.extend(_subjects(tag[1]))
        return " "

    for wrapped in re.split(r"\n\s*\n", _NOISE.sub("", _TAG.sub(untagged, body))):
        if not (paragraph := " ".join(wrapped.split())):
            continue
        # A numbered list inside an entry that has one sense must not split it.
        number = _SENSE_NUMBER.match(paragraph)
        numbered = number and int(number[1]) == len(senses) + 1
        if numbered or not senses:
            senses.append([])
        senses[-1].append(_unlinked(paragraph[number.end() :] if number and numbered else paragraph, links))

    texts = ["\n\n".join(filter(None, sense)) for sense in senses]
    yield Document(
        title=names[0],
        text="\n\n".join(texts),
        definitions=[text for text in texts if text],
        aliases=names[1:],
        categories=list(dict.fromkeys(categories)),
        links=links,
    )


def _unlinked(paragraph: str, links: list[str]) -> str:
    """Plain words for `{target}`, `{anchor (target)}` and `{anchor (address)}`. Adds the targets to `links`."""

    def anchor(link: re.Match[str]) -> str:
        parts = _ADDRESSED.fullmatch(link[1].strip())
        if not (parts and _ADDRESS.search(parts[2])):
            links.append(parts[2] if parts else link[1])
        return parts[1] if parts else link[1]

    return _LINK.sub(anchor, paragraph).strip()
