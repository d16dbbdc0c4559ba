"""Text and Markdown notes with `[[links]]`, in a folder or an archive. Each note is the entry for its file's name."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from dewe_core.corpus.document import Document, Item, Notice
from dewe_core.corpus.sources import archives, markdown
from dewe_core.corpus.sources.note_fields import BUNDLE, MARKDOWN, Note, folder_name, read_note
from dewe_core.corpus.sources.note_links import NoteLinks
from dewe_core.errors import DeweError
from dewe_core.io.text_files import decode, inner_name, read_bytes, read_text

__all__ = ["ENDINGS", "MARKDOWN", "in_folder", "read_archive", "read_folder", "read_markdown"]

ENDINGS = (*MARKDOWN, ".txt")
LARGEST_MB = archives.LARGEST_MEMBER_MB

# Logseq keeps old copies of every page, and Jekyll the site that it built.
_COPIES = re.compile(r"(?:^|/)(?:logseq/(?:bak|version-files)|_site|node_modules)/")
_NOT_A_LETTER = re.compile(r"[\W_]+")


def in_folder(folder: Path) -> list[PurePosixPath]:
    found = (file for file in folder.rglob("*") if file.suffix.lower() in ENDINGS and file.is_file())
    paths = (PurePosixPath(file.relative_to(folder).as_posix()) for file in found)
    return sorted(path for path in paths if not archives.is_hidden(path))


def read_folder(folder: Path) -> Iterator[Item]:
    paths = in_folder(folder)
    names = map(PurePosixPath, archives.readable_names(list(map(str, paths)), folder.name))
    return _notes(zip(names, (read_bytes(folder / path, LARGEST_MB) for path in paths), strict=True))


def read_archive(archive: Path) -> Iterator[Item]:
    paths = [path for path, _ in archives.files(archive, ENDINGS)]
    if not paths:
        raise DeweError(f"{archive.name} holds no .md or .txt notes. If it holds another kind of corpus, unpack it.")
    # A packed folder has its own name in front of every path.
    while all(len(path.parts) > 1 and path.parts[0] == paths[0].parts[0] for path in paths):
        if paths[0].parts[0].endswith(BUNDLE):
            break
        paths = [PurePosixPath(*path.parts[1:]) for path in paths]
    return _notes(zip(paths, (data for _, data in archives.files(archive, ENDINGS)), strict=True))


def read_markdown(path: Path) -> Iterator[Item]:
    """One file alone is running text."""
    note, text = read_note(PurePosixPath(inner_name(path).name), read_text(path, LARGEST_MB))
    yield from _notices(note)
    yield from (
        Document(text=block.text, links=block.links) for block in _blocks(note, text, NoteLinks([])) if block.text
    )


def _notes(files: Iterable[tuple[PurePosixPath, bytes]]) -> Iterator[Item]:
    """No link can be followed until every title is known, so the texts wait in a temporary file."""
    notes, lengths = [], []
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as texts:
        for path, data in files:
            if _COPIES.search(str(path)):
                continue
            note, text = read_note(path, decode(data, str(path)))
            if note.is_prose:
                notes.append(note)
                lengths.append(texts.write(text))
                yield from _notices(note)
        texts.seek(0)
        links = NoteLinks(notes)
        for note, length in zip(notes, lengths, strict=True):
            yield _entry(note, texts.read(length), links)


def _notices(note: Note) -> list[Notice]:
    return [Notice(f"In {note.path}, {problem}.") for problem in note.problems]


def _entry(note: Note, text: str, links: NoteLinks) -> Document:
    blocks = list(_blocks(note, text, links))
    shown = [block for block in blocks if block.text]
    if shown and _repeats_the_title(shown[0], note):
        del shown[0]
    if not shown and note.description:
        blocks += (shown := list(_blocks(note, note.description, links)))
    tags = [*note.tags, *(tag for block in blocks for tag in block.tags)]
    folders = [folder_name(name) for name in note.path.parts[:-1][:1] if not name.endswith(BUNDLE)]
    targets = [*(links.target(note, link) for link in note.links), *(link for block in blocks for link in block.links)]
    return Document(
        title=note.title,
        text="\n\n".join(block.text for block in shown),
        aliases=[*note.aliases, note.name],
        categories=list(dict.fromkeys(tags)) or folders,
        links=list(filter(None, targets)),
    )


def _repeats_the_title(block: markdown.Block, note: Note) -> bool:
    """The heading of cell-wall.md may be "Cell wall"."""
    if block.is_heading:
        heading, *names = (_NOT_A_LETTER.sub("", text).casefold() for text in (block.text, note.title, note.name))
        return heading in names
    return block.text.casefold() == note.title.casefold()


def _blocks(note: Note, text: str, links: NoteLinks) -> Iterator[markdown.Block]:
    if note.is_markdown:
        return markdown.blocks(text, partial(links.wiki_link, note), partial(links.note_at, note))
    return (_plain_block(note, paragraph, links) for paragraph in text.strip().split("\n\n"))


def _plain_block(note: Note, paragraph: str, links: NoteLinks) -> markdown.Block:
    targets = []

    def words(link: re.Match[str]) -> str:
        target, shown = links.wiki_link(note, link)
        targets.append(target)
        return shown

    return markdown.Block(markdown.WIKI_LINK.sub(words, paragraph), targets, [], is_heading=False)
