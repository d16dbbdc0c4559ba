"""Running text with no entries: one document a paragraph."""

import re
from collections.abc import Iterator
from pathlib import Path

from dewe_core.corpus.document import Document, split_wiki_links
from dewe_core.io.text_files import open_text

LONGEST_PARAGRAPH = 10_000
"""In characters. A longer stretch with no blank line is taken to have a paragraph on each line."""

_BLOCK = 1 << 20
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")


def read(path: Path) -> Iterator[Document]:
    for block in _blocks(path):
        for stretch in _BLANK_LINE.split(block):
            for paragraph in stretch.split("\n") if len(stretch) > LONGEST_PARAGRAPH else [stretch]:
                if paragraph.strip():
                    text, links = split_wiki_links(paragraph.strip())
                    yield Document(text=text, links=links)


def _blocks(path: Path) -> Iterator[str]:
    """Pieces of bounded size, each cut at the widest gap that it has. Some corpora are a single line."""
    with open_text(path) as stream:
        block = stream.read(_BLOCK)
        while more := stream.read(_BLOCK):
            cut = next((place for gap in ("\n\n", "\n", " ") if (place := block.rfind(gap, -_BLOCK)) > 0), len(block))
            yield block[:cut]
            block = block[cut:] + more
        yield block
