"""What wikiextractor writes: articles in files such as AA/wiki_00, as `<doc>` elements or as JSON Lines."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from dewe_core.corpus.document import Document, split_wiki_links
from dewe_core.errors import DeweError
from dewe_core.io.text_files import inner_name, open_text, unescape

_FIELDS = {"id", "url", "title", "text"}
# The title is not escaped, so this is not XML.
_OPENING = re.compile(r'<doc id="[^"]*"(?: (?!title=)\w+="[^"]*")* title="(.*)">\s*')
_LINK = re.compile(r'<a href="([^"<>]*)">([^<>]*)</a>')


def files_in(folder: Path) -> list[Path]:
    found = (
        file for pattern in ("wiki_*", "[A-Z][A-Z]/wiki_*", "*/[A-Z][A-Z]/wiki_*") for file in folder.glob(pattern)
    )
    return sorted(file for file in found if re.fullmatch(r"wiki_\d+", inner_name(file).name) and file.stat().st_size)


def is_opening(line: str) -> bool:
    return bool(_OPENING.fullmatch(line.strip()))


def is_record(record: Any) -> bool:
    return (
        isinstance(record, dict)
        and record.keys() - {"revid"} == _FIELDS
        and all(isinstance(record[key], str) for key in ("title", "text"))
    )


def read(path: Path) -> Iterator[Document]:
    """The `<doc>` form."""
    title: str | None = None
    lines: list[str] = []
    with open_text(path) as stream:
        for number, line in enumerate(stream, start=1):
            if title is None and (opening := _OPENING.fullmatch(line.strip())):
                title, lines = opening[1], []
            elif title is None and line.strip():
                raise DeweError(f"{path.name}, line {number}: there is text outside any <doc>.")
            elif line.startswith("<doc id="):
                raise DeweError(f"{path.name}, line {number}: the article before this one has no </doc>.")
            elif title is not None and line.strip() == "</doc>":
                yield from article(title, "".join(lines))
                title = None
            else:
                lines.append(line)
    if title is not None:
        raise DeweError(f"{path.name} is cut short in the article “{title[:80]}”. Extract or copy it again.")


def article(title: str, text: str) -> Iterator[Document]:
    """The document for an article. A redirect gives none, since it is written with no text and no target."""
    title, text = unescape(title), unescape(text).strip()
    first, _, rest = text.partition("\n")
    text, links = split_wiki_links(rest.strip() if first.strip() == title else text)
    links += [unquote(target).partition("#")[0] for target, _ in _LINK.findall(text) if "//" not in unquote(target)]
    if text:
        yield Document(title=title, text=_LINK.sub(r"\2", text), links=[link for link in links if link])
