"""What a note says about itself, wherever its tool keeps that: in its name, its front matter or lines of its text."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from unicodedata import normalize
from urllib.parse import unquote

from dewe_core.corpus.sources import front_matter
from dewe_core.corpus.sources.hidden_text import without_hidden_text
from dewe_core.corpus.sources.markdown import WIKI_LINK
from dewe_core.io.text_files import unescape

MARKDOWN = (".md", ".markdown")
BUNDLE = ".textbundle"

_NOTION_ID = re.compile(r" ([\da-f]{32})$")
_ZETTEL_ID = re.compile(r"(\d{12}|\d{14})(?:[ _-]+|$)")
_POST_DATE = re.compile(r"^\d{4}-\d\d-\d\d-")
_HEADING = re.compile(r"\s*+# ++(.*)")
_NOTION_PROPERTIES = re.compile(r"\A(\s*+# .*\n\n)((?:[^\n:]{1,40}: .*(?:\n|\Z))++)(?=\n|\Z)")
# Logseq's properties, Roam's attributes and Dataview's fields.
_FIELD = re.compile(r"^([ \t>]*+(?:[-*+] )?)\**+(\w[\w .-]{0,40}+)\**+::(?: (.*))?$\n?", re.MULTILINE)
_DEFINING_KEYS = ("definition", "meaning", "description", "desc", "summary")
_LEAST_PROSE_WORDS = 3
_TAG_KEYS = ("category", "categories", "tags", "tag", "keywords")
_ALIAS_KEYS = ("aliases", "alias")
_JOPLIN_FOOTER = re.compile(r"^id: ([\da-f]{32})\n(?:(?!id: )\w+:.*\n)*?type_: (\d+)\s*\Z", re.MULTILINE)
_JOPLIN_NOTE = "1"


@dataclass
class Note:
    path: PurePosixPath
    is_markdown: bool
    name: str = ""
    """The file's name, as people would read it."""
    title: str = ""
    ids: list[str] = field(default_factory=list)
    """Identifiers by which a link may refer to the note. They are not names that people use."""
    aliases: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    """The targets of the links in its fields."""
    description: str = ""
    """The description in its front matter, which is used if the note has no other text."""
    is_dendron: bool = False
    is_prose: bool = True
    problems: list[str] = field(default_factory=list)


def read_note(path: PurePosixPath, source: str) -> tuple[Note, str]:
    """The note, and its text without fields or hidden text."""
    note = Note(path, path.suffix.lower() in MARKDOWN or path.parent.suffix == BUNDLE)
    matter, text = front_matter.split(normalize("NFC", source))
    note.title, note.ids = matter.text("title"), matter.items("id")
    note.aliases, note.tags = matter.items(*_ALIAS_KEYS), matter.items(*_TAG_KEYS)
    note.description = next(filter(None, map(matter.text, _DEFINING_KEYS)), "")
    if "_posts" in path.parts:  # Jekyll splits these two at spaces, unless they are lists.
        spaced = [key for key in ("categories", "tags") if isinstance(matter.fields.get(key), str)]
        note.tags = [
            tag
            for key in _TAG_KEYS
            for item in matter.items(key)
            for tag in (item.split() if key in spaced else [item])
        ]
    note.is_dendron = {"id", "desc"} <= matter.fields.keys()
    note.is_prose = "excalidraw-plugin" not in matter.fields and not path.stem.endswith(".excalidraw")
    if matter.problem:
        note.problems.append(f"{matter.problem}, so that part was skipped")
    if footer := _JOPLIN_FOOTER.search(text):  # Its raw export also has a file for each notebook, tag and image.
        note.title, _, text = text[: footer.start()].partition("\n")
        note.is_prose = footer[2] == _JOPLIN_NOTE
    if note.is_markdown:
        text, unclosed = without_hidden_text(text)
        if unclosed:
            note.problems.append("a comment is never closed, so all that follows it was left out")
        text = _without_fields(note, text)
    _name(note, text, is_id=bool(footer))
    # Hugo's aliases are addresses. Without commas, tags that have their # are set apart by spaces.
    note.aliases = [alias for alias in note.aliases if not alias.startswith("/")]
    note.tags = [tag.strip("#") for tags in note.tags for tag in tags.split(" #") if tag.strip("#")]
    return note, text


def folder_name(name: str) -> str:
    return _NOTION_ID.sub("", name)


def _name(note: Note, text: str, is_id: bool) -> None:
    name, folder = note.path.stem, note.path.parent
    if folder.suffix == BUNDLE:
        name = folder.stem
    elif name in ("index", "_index") and folder.name:
        name = folder.name
    elif "_posts" in folder.parts:
        name = _POST_DATE.sub("", name)
    if "___" in name or re.search("%[23][ACF]", name):  # Logseq's spelling of a/b, a: b and a?
        name = unquote(name.replace("___", "/"))
    if found := _NOTION_ID.search(name) or _ZETTEL_ID.match(name):
        # Such a name may be cut short or be nothing but the id, and the heading has the title.
        heading = _HEADING.match(text)
        note.title = note.title or (unescape(heading[1]).strip(" *_") if heading else "")
        note.ids.append(found[1])
        name = name.replace(found[0], "")
    note.title = note.title or name or note.path.stem
    note.name = note.title if is_id or note.is_dendron or not name else name


def _without_fields(note: Note, text: str) -> str:
    def prose(line: re.Match[str]) -> str:
        """A field's value is kept only where it is a sentence, and not a label, a date or an id."""
        key, value = line[2].strip().lower(), (line[3] or "").strip()
        items = [item for part in unescape(value).split(",") if (item := part.strip(" []#"))]
        if key == "title" and not line[1]:
            note.title = note.title or unescape(value)
        elif key in _ALIAS_KEYS:
            note.aliases += items
        elif key in _TAG_KEYS:
            note.tags += [tag.strip(" []") for item in items for tag in item.split(" #")]
        elif key in _DEFINING_KEYS or sum(word.strip(",.").isalpha() for word in value.split()) >= _LEAST_PROSE_WORDS:
            return f"{line[1]}{value}\n"
        else:
            note.links += [link[2] for link in WIKI_LINK.finditer(value) if not link[1]]
        return f"{line[1]}\n" if line[1].strip() else ""

    if _NOTION_ID.search(note.path.stem):
        text = _NOTION_PROPERTIES.sub(lambda top: top[1] + re.sub(r"(?m)^([^:\n]+):", r"\1::", top[2]), text)
    return _FIELD.sub(prose, text) if "::" in text else text
