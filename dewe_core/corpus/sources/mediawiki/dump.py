"""A MediaWiki XML dump, streamed.

One thread decompresses it, this one parses it, and one process on each core cleans the markup.
"""

import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from xml.parsers import expat

from dewe_core.corpus.document import Document, Redirect
from dewe_core.corpus.sources.mediawiki.wikitext import ARTICLE, Wiki
from dewe_core.errors import DeweError
from dewe_core.io.text_files import open_bytes

LARGEST_PAGE_MB = 16
"""The limit on the XML of one revision. Wikipedia's own limit is 2 MB."""

_BLOCK = 1 << 20
_BLOCKS_BEFORE_WORKERS = 16
_DEEPEST = 20
_REDIRECT = re.compile(r"\s*#REDIRECT\s*:?\s*\[\[([^\[\]|]+)", re.IGNORECASE)


@dataclass(frozen=True)
class _Page:
    title: str
    markup: str
    redirect: str


def is_dump(path: Path) -> bool:
    """Whether a file is a dump, judged by its content.

    The parts of a dump have names such as `...xml-p10p30302.bz2`.
    """
    with open_bytes(path) as stream:
        start = stream.read(1000).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n")
    return start.startswith(b"<") and b"<mediawiki" in start


def read(path: Path) -> Iterator[Document | Redirect]:
    batches = _Parser(path).batches()
    # Starting workers takes longer than a small dump does.
    for batch in islice(batches, _BLOCKS_BEFORE_WORKERS):
        yield from _cleaned(*batch)
    if following := next(batches, None):
        yield from _on_all_cores(chain([following], batches))


def _cleaned(wiki: Wiki, pages: list[_Page]) -> list[Document | Redirect]:
    return [
        Redirect(page.title, wiki.title(page.redirect)) if page.redirect else wiki.article(page.title, page.markup)
        for page in pages
    ]


def _on_all_cores(batches: Iterator[tuple[Wiki, list[_Page]]]) -> Iterator[Document | Redirect]:
    # Unlike multiprocessing, loky neither forks nor runs the caller's script again.
    import loky

    cores = loky.cpu_count()
    with loky.ProcessPoolExecutor(cores) as pool:
        pending = deque(pool.submit(_cleaned, *batch) for batch in islice(batches, 2 * cores))
        while pending:
            pending.extend(pool.submit(_cleaned, *batch) for batch in islice(batches, 1))
            yield from pending.popleft().result()


def _blocks(path: Path) -> Iterator[bytes]:
    with open_bytes(path) as stream, ThreadPoolExecutor(1) as ahead:
        following = ahead.submit(stream.read, _BLOCK)
        while block := following.result():
            following = ahead.submit(stream.read, _BLOCK)
            yield block


class _Parser:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._wiki = Wiki()
        self._namespaces: list[tuple[str, int]] = []
        self._pages: list[_Page] = []
        self._fields: dict[str, str] = {}
        self._open: list[dict[str, str]] = []
        self._text: list[str] = []
        self._blocks_in_element = 0
        self._xml = expat.ParserCreate()
        self._xml.buffer_text = True
        self._xml.StartElementHandler, self._xml.EndElementHandler = self._start, self._end
        self._xml.CharacterDataHandler = self._text.append
        self._xml.StartDoctypeDeclHandler = self._refuse_doctype

    def batches(self) -> Iterator[tuple[Wiki, list[_Page]]]:
        for block in chain(_blocks(self._path), [b""]):
            self._blocks_in_element += 1
            if self._blocks_in_element > LARGEST_PAGE_MB:
                raise self._error(f"a page is larger than the limit of {LARGEST_PAGE_MB} MB")
            try:
                self._xml.Parse(block, not block)
            except (expat.ExpatError, LookupError, ValueError) as error:
                cause = f"not valid XML ({str(error).partition(': line')[0]})"
                raise self._error(cause if block else "the dump is empty or cut short") from error
            yield self._wiki, self._pages
            self._pages = []

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if (not self._open and name != "mediawiki") or len(self._open) > _DEEPEST:
            raise self._error(f"this XML is not a MediaWiki dump, which has no <{name[:40]}> here")
        if name == "page":
            self._fields = {}
        self._open.append(attributes)
        self._text.clear()

    def _end(self, name: str) -> None:
        attributes, text = self._open.pop(), "".join(self._text)
        self._text.clear()
        self._blocks_in_element = 0
        # Revisions come oldest first, so the last one stays. What lies deeper is another slot's content.
        if name in ("title", "ns", "text", "model", "case") and len(self._open) <= 3:
            self._fields[name] = text
        elif name == "redirect":
            self._fields[name] = attributes.get("title", "")
        elif name == "namespace":
            self._namespaces.append((text, int(attributes.get("key", ""))))
        elif name == "siteinfo":
            self._wiki = Wiki.of(self._namespaces, self._fields.get("case", ""))
        elif name == "page":
            self._add_page(self._fields)

    def _add_page(self, fields: dict[str, str]) -> None:
        title, markup = fields.get("title", ""), fields.get("text", "")
        namespace = int(fields.get("ns", self._wiki.namespace(title)))
        if namespace == ARTICLE and fields.get("model", "wikitext") == "wikitext":
            written = _REDIRECT.match(markup)  # Old dumps do not name a redirect's target.
            self._pages.append(_Page(title, markup, fields.get("redirect") or (written[1] if written else "")))

    def _refuse_doctype(self, *_: object) -> None:
        raise self._error("it has a DOCTYPE, whose entities could expand without end. MediaWiki writes none")

    def _error(self, cause: str) -> DeweError:
        return DeweError(f"{self._path.name}, line {self._xml.CurrentLineNumber}: {cause}.")
