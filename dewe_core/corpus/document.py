"""What every source yields."""

import re
from dataclasses import dataclass, field

DEFINITION_WORDS = 100
"""How many words of a definition are used (section 3.2 of the paper)."""

_WIKI_LINK = re.compile(r"\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]*))?\]\]")


@dataclass(frozen=True, kw_only=True)
class Document:
    """Plain running text. With a title it is also an entry, which defines that title.

    >>> Document(title="cat", text="A small pet that purrs.", categories=["animal"]).title
    'cat'
    """

    title: str = ""
    text: str
    definitions: list[str] = field(default_factory=list)
    """There is one for each sense. An entry that is given none gets the opening of its text."""
    aliases: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    """The names that it links to. A `Corpus` gives them back as titles, without the dangling links."""
    parts_of_speech: list[str] = field(default_factory=list)
    """One for each definition, where the source has them."""
    antonyms: list[str] = field(default_factory=list)
    dictionary: str = ""
    """In a corpus that joins several dictionaries, the one that this entry comes from."""


@dataclass(frozen=True)
class Redirect:
    """An alias that its source lists apart from the entry. The target may be another redirect."""

    name: str
    target: str


@dataclass(frozen=True)
class Notice:
    """A warning about something that a reader skipped or could not understand, as whole sentences."""

    message: str


@dataclass(frozen=True)
class Language:
    """The language of a source that states one, as a code such as "fr". It counts only before the first document."""

    code: str


Item = Document | Redirect | Notice | Language


def opening(text: str) -> str:
    """The words of a text that serve as its definition."""
    return " ".join(text.split(maxsplit=DEFINITION_WORDS)[:DEFINITION_WORDS])


def first_paragraph(text: str) -> str:
    """A sense in an encyclopedia can be a whole article, and this much says what it is about."""
    return opening(text.strip().partition("\n\n")[0])


def split_wiki_links(text: str) -> tuple[str, list[str]]:
    """Turn `[[Target]]` and `[[Target|anchor]]` into plain words, and list the targets."""
    targets = [link[1] for link in _WIKI_LINK.finditer(text)]
    return _WIKI_LINK.sub(lambda link: link[2] or link[1], text), targets
