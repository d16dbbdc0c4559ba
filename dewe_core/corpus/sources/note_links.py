"""Which note a link leads to."""

import posixpath
import re
from collections.abc import Iterable
from unicodedata import normalize

from dewe_core.corpus.sources.note_fields import Note

_ENDING = re.compile(r"\.(?:md|markdown|txt)$", re.IGNORECASE)
_ATTACHMENT = re.compile(
    r"\.(?:png|jpe?g|gif|svg|webp|avif|bmp|heic|pdf|mp[34]|m4a|wav|ogg|flac|webm|mov|mkv|canvas|base|excalidraw|csv"
    r"|docx?|xlsx?|pptx?|zip|epub)$",
    re.IGNORECASE,
)
_SECTION_MARK = re.compile(r"[#^]")
_MOST_SECTIONS = 8
_ID_ADDRESS = re.compile(r"(?::/|https://www\.notion\.so/[^?#]*?)([\da-f]{32})(?:[?#]|$)")
_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:(?! )|//")


class NoteLinks:
    """A link may give a note's name, its title, an id, or any tail of its path. Other slashes are part of a name."""

    def __init__(self, notes: Iterable[Note]) -> None:
        # Of two notes with one name, the one nearer the top gets the links.
        notes = sorted(notes, key=lambda note: len(note.path.parts), reverse=True)
        self._by_path = {str(note.path.with_suffix("")): note for note in notes}
        self._by_name = {name: note for note in notes for name in (*note.ids, note.title)}
        for note in notes:
            for stem in (note.name, note.path.stem):
                parts = (*note.path.parts[:-1], stem)
                self._by_name.update({"/".join(parts[cut:]): note for cut in range(len(parts))})
        self._by_name = {name.casefold(): note for name, note in self._by_name.items()} | self._by_name

    def wiki_link(self, source: Note, link: re.Match[str]) -> tuple[str, str]:
        """The target and the words of `[[target|words]]`. A link to an attachment has no target."""
        is_embedded, written, words = link[1], link[2].strip(), link[3]
        if source.is_dendron and words:
            written, words = words.strip(), written
        name, note = self._named(source, written)
        if note:
            is_readable = name.casefold() in (note.name.casefold(), note.title.casefold())
            return note.title, words or (name if is_readable else note.name)
        if _ATTACHMENT.search(name) or (is_embedded and re.search(r"\.\w{2,4}$", name)):
            return "", "" if is_embedded else words or ""
        return name, words or name or ("" if "^" in written else written.replace("#", " ").strip())

    def target(self, source: Note, written: str) -> str:
        name, note = self._named(source, written)
        return note.title if note else name

    def note_at(self, source: Note, address: str) -> str:
        """The target of `[words](address)`, if that is a note."""
        if by_id := _ID_ADDRESS.match(address):
            return note.title if (note := self._by_name.get(by_id[1])) else ""
        if _SCHEME.match(address):
            return ""
        name, note = self._named(source, normalize("NFC", address).rstrip("/"))
        # A site's address for a page may be a folder, or end in .html.
        note = note or self._find(source, posixpath.basename(name).removesuffix(".html"))
        return note.title if note else name if _ENDING.search(address.partition("#")[0]) else ""

    def _named(self, source: Note, written: str) -> tuple[str, Note | None]:
        """The name without its section or block. It may have a # of its own, as `C##Syntax` has."""
        ends = [mark.start() for mark in _SECTION_MARK.finditer(written)][:_MOST_SECTIONS]
        names = [_ENDING.sub("", written[:end].strip()) for end in (None, *reversed(ends))]
        found = ((name, note) for name in names if (note := self._find(source, name)))
        return next(found, (names[0] if written.endswith("#") else names[-1], None))

    def _find(self, source: Note, name: str) -> Note | None:
        beside = posixpath.normpath(f"{source.path.parent}/{name}")
        tail = re.sub(r"^(?:\.{0,2}/)+", "", name)
        return (
            (self._by_path.get(beside) or self._by_name.get(tail) or self._by_name.get(tail.casefold()))
            if name
            else None
        )
