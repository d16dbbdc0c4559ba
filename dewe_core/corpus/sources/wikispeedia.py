"""Wikispeedia: 4,600 Wikipedia articles as wrapped plain text, with their links and categories in tables."""

import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from dewe_core.corpus.document import DEFINITION_WORDS, Document, opening
from dewe_core.corpus.sources.archives import members

ARTICLES, GRAPH = "wikispeedia_articles_plaintext.tar.gz", "wikispeedia_paths-and-graph.tar.gz"

_NOT_ARTICLES = {"Directdebit", "Donation", "Friend Directdebit", "Sponsorship Directdebit", "Wowpurchase"}
# The banner names the article's category, which would give away the label in classification.
_HEADER = re.compile(r"\A.{0,400}?2007 Schools Wikipedia Selection\..*?\n\n", re.DOTALL)
_LONGEST_CAPTION = 12
# Running text is wrapped to nearly full lines at an indent of three. Infobox lines are short or padded.
_PROSE = re.compile(
    r"(?:^   (?!.*   )[^\s^*].{52,}\n)+(?:   \S.*\n)??(?:(?<=[.!?:]\n)|(?<=[.!?][\")\]]\n))", re.MULTILINE
)
_DEFINES = re.compile(r"\b(?:is|are|was|were|refers?|means)\b")


def read(folder: Path) -> Iterator[Document]:
    tables = {name: _table(text) for name, text in members(folder / GRAPH, ("links.tsv", "categories.tsv"))}
    if len(tables) < 2:
        raise tarfile.ReadError(f"{GRAPH} lacks links.tsv or categories.tsv")
    for name, page in members(folder / ARTICLES, (".txt",)):
        title = _title(PurePosixPath(name).stem)
        if title not in _NOT_ARTICLES:
            text = _body(page)
            yield Document(
                title=title,
                text=text.strip(),
                definitions=[_definition(title, text)],
                categories=[path.removeprefix("subject.") for path in tables["categories.tsv"][title]],
                links=tables["links.tsv"][title],
            )


@cache
def _title(name: str) -> str:
    return unquote(name).replace("_", " ")


def _table(text: str) -> dict[str, list[str]]:
    rows = defaultdict(list)
    for line in text.splitlines():
        if "\t" in line and not line.startswith("#"):
            article, _, value = line.partition("\t")
            rows[_title(article)].append(_title(value))
    return rows


def _body(page: str) -> str:
    """An article without its banner, footer and captions. A caption stands both before and after "Enlarge"."""
    header = _HEADER.match(page)
    body = page[header.end() :] if header else page.replace("#copyright", "")
    pieces = body.rsplit('Retrieved from "', 1)[0].split(" Enlarge\n")
    for place in range(1, len(pieces)):
        before = pieces[place - 1].rstrip(" ").rsplit("\n", _LONGEST_CAPTION + 1)[:-1]
        after = pieces[place].split("\n", _LONGEST_CAPTION)
        for lines in range(1, min(len(before), len(after)) + 1):
            if " ".join(before[-lines:]).split() == " ".join(after[:lines]).split():
                pieces[place - 1] = "\n".join([*before[:-lines], "\n"])
                pieces[place] = "\n".join(after[lines:])
                break
    return "".join(pieces)


def _definition(title: str, text: str) -> str:
    """The prose from the first paragraph that names and defines the title. What precedes it is an infobox."""
    prose = (match[0] for match in _PROSE.finditer(text, 0, 20_000))  # The pattern is slow, so it is run lazily.
    name = [word[:5] for word in re.findall(r"\w{3,}", title.lower())]
    words: list[str] = []
    for paragraph in islice(prose, 8):
        if _DEFINES.search(paragraph) and any(word in paragraph[:150].lower() for word in name):
            words = paragraph.split()
            break
        words += paragraph.split()
    while len(words) < DEFINITION_WORDS and (paragraph := next(prose, "")):
        words += paragraph.split()
    return opening(" ".join(words) or text)
