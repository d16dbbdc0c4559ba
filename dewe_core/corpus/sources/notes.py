"""Text and Markdown notes with `[[links]]`, in a folder or an archive. Each note is the entry for its file's name."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

from dewe_core.corpus.document import Document, split_wiki_links
from dewe_core.corpus.sources import archives
from dewe_core.errors import DeweError
from dewe_core.text_files import decode, read_bytes, read_text, unescape

MARKDOWN = (".md", ".markdown")
ENDINGS = (*MARKDOWN, ".txt")
LARGEST_MB = archives.LARGEST_MEMBER_MB

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?=[\w-]+ ?:)(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_EMBEDDED_FILE = re.compile(r"!\[\[[^\[\]\n|]+\.(?!md\b)\w{2,4}(?:\|[^\[\]\n]*)?\]\]")
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]|\n]+?)(?:\\?\|([^\[\]\n]*))?\]\]")
_SECTION = re.compile(r"#[^#]+$")
_ENDING = re.compile(r"\.(?:md|markdown|txt)$", re.IGNORECASE)
_HTML = re.compile(r"<[^<>]*>")


def in_folder(folder: Path) -> list[PurePosixPath]:
    found = (file for file in folder.rglob("*") if file.suffix.lower() in ENDINGS and file.is_file())
    paths = (PurePosixPath(file.relative_to(folder).as_posix()) for file in found)
    return sorted(path for path in paths if not archives.is_hidden(path))


def read_folder(folder: Path) -> Iterator[Document]:
    paths = in_folder(folder)
    return _notes(paths, (read_bytes(folder / path, LARGEST_MB) for path in paths))


def read_archive(archive: Path) -> Iterator[Document]:
    paths = [path for path, _ in archives.files(archive, ENDINGS)]
    if not paths:
        raise DeweError(f"{archive.name} holds no .md or .txt notes. If it holds another kind of corpus, unpack it.")
    # A packed folder has its own name in front of every path.
    while all(len(path.parts) > 1 and path.parts[0] == paths[0].parts[0] for path in paths):
        paths = [PurePosixPath(*path.parts[1:]) for path in paths]
    return _notes(paths, (data for _, data in archives.files(archive, ENDINGS)))


def read_markdown(path: Path) -> Iterator[Document]:
    """One file alone is running text."""
    for paragraph in _paragraphs(_FRONT_MATTER.sub("", read_text(path, LARGEST_MB))):
        text, links = split_wiki_links(paragraph)
        yield Document(text=text, links=links)


def _notes(paths: list[PurePosixPath], contents: Iterable[bytes]) -> Iterator[Document]:
    # A link may give any tail of a note's path. Other slashes, as in TCP/IP, are part of a name.
    stems = {"/".join((*path.parts[cut:-1], path.stem)): path.stem for path in paths for cut in range(len(path.parts))}
    for path, data in zip(paths, contents, strict=True):
        yield _note(path, decode(data, str(path)), stems)


def _note(path: PurePosixPath, source: str, stems: dict[str, str]) -> Document:
    fields = _front_matter(path, source)
    title = ", ".join(fields.get("title", [])) or path.stem
    source = _FRONT_MATTER.sub("", source)
    paragraphs = list(_paragraphs(source)) if path.suffix.lower() in MARKDOWN else source.strip().split("\n\n")
    if paragraphs and paragraphs[0].casefold() == title.casefold():
        del paragraphs[0]

    links = []

    def anchor(link: re.Match[str]) -> str:
        target = _ENDING.sub("", _SECTION.sub("", link[1]).strip())
        target = stems.get(target.lstrip("./"), target)
        if target:
            links.append(target)
        return link[2] or target or link[1].lstrip("#")

    text = _WIKI_LINK.sub(anchor, "\n\n".join(paragraphs))
    tags = [tag.lstrip("#") for key in ("category", "categories", "tags") for tag in fields.get(key, [])]
    aliases = [*fields.get("aliases", []), *fields.get("alias", []), path.stem]
    return Document(title=title, text=text, aliases=aliases, categories=tags or list(path.parts[:-1][:1]), links=links)


def _front_matter(path: PurePosixPath, source: str) -> dict[str, list[str]]:
    import yaml

    if not (found := _FRONT_MATTER.match(source)):
        return {}
    try:
        # This loader leaves every value a string, so that NO and 007 stay names.
        fields = yaml.load(found[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        line = mark.line + 2 if (mark := getattr(error, "problem_mark", None)) else 2
        cause = getattr(error, "problem", None) or "it cannot be read"
        raise DeweError(f"{path}, line {line}: the front matter is not valid YAML ({cause}).") from error
    return {key.lower(): _strings(value) for key, value in fields.items()} if isinstance(fields, dict) else {}


def _strings(value: Any) -> list[str]:
    items = value.split(",") if isinstance(value, str) else value
    return [item.strip() for item in items if isinstance(item, str) and item.strip()]


def _paragraphs(markdown: str) -> Iterator[str]:
    """The words of each block, with links to notes as `[[links]]`, and with no images or code blocks."""
    # Escaped, so that neither a table nor emphasis can split a link.
    markdown = _WIKI_LINK.sub(lambda link: _escaped(link[1], link[2]), _EMBEDDED_FILE.sub("", markdown))
    for block in _parser().parse(markdown):
        pieces, in_link = [], False
        for token in block.children or []:
            if token.type in ("text", "code_inline"):
                pieces.append(token.content if token.type == "text" else unescape(token.content))
            elif token.type in ("softbreak", "hardbreak") or token.content.startswith("<br"):
                pieces.append(" ")
            elif token.type == "link_open":
                target = _SECTION.sub("", unquote(token.attrs["href"]))
                in_link = bool(_ENDING.search(target)) and "://" not in target
                pieces.append(f"[[{target}|" if in_link else "")
            elif token.type == "link_close" and in_link:
                pieces.append("]]")
        if block.type == "html_block" and not block.content.lstrip().startswith(("<!--", "<script", "<style")):
            pieces = [unescape(_HTML.sub(" ", block.content))]
        if text := "".join(pieces).strip():
            yield text


def _escaped(target: str, anchor: str | None) -> str:
    link = f"[[{target}|{anchor}]]" if anchor else f"[[{target}]]"
    return re.sub(r"[\[\]|*_`<]", lambda mark: f"&#{ord(mark[0])};", link)


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt().enable(["table", "strikethrough"])
