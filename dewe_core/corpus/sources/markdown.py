"""Markdown as note tools write it, into plain words, links and tags.

The tools' own marks are first rewritten as CommonMark, which markdown-it then parses.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import quote, unquote

from dewe_core.corpus.sources.hidden_text import escaped
from dewe_core.io.text_files import unescape

WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|\n]+?)(?:\\?\|([^\[\]\n]*))?\]\]")

_NOTE, _TAG = "note:", "tag:"
_TAG_NAME = (
    r"#(?:\[\[[^\[\]\n]++\]\]"  # #[[cell wall]], in Roam and Logseq
    r"|[^\W\d][\w/-]*+(?: [\w/-]++){1,4}#(?!\S)(?<![CF]#)"  # #cell wall#, in Bear
    r"|\d*+[^\s\d!-,./:-@\[-^`{-~][^\s!-,.:-@\[-^`{-~，。、]*+#?)"  # #cell/wall, but not #1
)
_TAGS = re.compile(rf"<[A-Za-z][^<>\n]*+>|(?<!\S)({_TAG_NAME}(?:[ \t,]++{_TAG_NAME})*+)")
_ONE_TAG = re.compile(_TAG_NAME)
_ENDS_A_THOUGHT = re.compile(r"(?:^|[\n.!?。]|\n[ \t>]*[-*+]|tags?:)[ \t]*$", re.IGNORECASE)
_LINE_END = re.compile(r"[ \t]*+(?:\n|$)")
_BULLET = r"^(?P<bullet>[ \t>]*+(?:[-*+]|\d+[.)])[ \t]++)"
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        # Hugo's and Jekyll's links, then Logseq's and Roam's macros and embeds, and all other template tags.
        (r'\{\{[<%] *+(?:rel)?ref +"([^"\n]*+)" *+[>%]\}\}|\{% *+(?:post_url|link) ++(\S++) *+%\}', r"\1\2"),
        (r"\{\{(?:cloze |c\d+::)([^{}\n]*?)(?:::[^{}:\n]*+)?\}\}", r"\1"),
        (r"\{\{(?:\[\[)?embed(?:\]\])?:? *+(\[\[[^\[\]\n]++\]\]) *+\}\}", r"\1"),
        (r"\{\{[^{}]*+\}\}|\{%[^{}]*+\}|\{:[^{}\n]*+\}|\{#[\w-]++\}", ""),
        # Pandoc's attributes, and CriticMarkup's changes, which are taken as accepted.
        (r"(?<=[)\]])\{(?:\.|\w++=)[^{}\n]*+\}|\{--[^{}]*?--\}", ""),
        (r"\{\+\+([^{}]*?)\+\+\}|\{==([^{}]*?)==\}|\{~~[^{}~]*+~>([^{}~]*+)~~\}", r"\1\2\3"),
        # References to blocks, and the ids of blocks.
        (r"\(\((?:[\da-f-]{36}|[\w-]{9})\)\)|(?<!\S)\^[A-Za-z\d-]++[ \t]*+$", ""),
        # Callouts and admonitions keep their titles.
        (r"^([ \t]*+(?:[-*+] )?>[ \t>]*+)\[![^\[\]\n]++\][+-]?", r"\1"),
        (r"^[ \t]*+(?::::++ ?[\w{}.-]*+|(?:!!!|\?\?\?\+?) \w++)|#\+(?:BEGIN|END)_\w++", ""),
        # Tables of contents.
        (r"^[ \t]*+\[\[?_?(?i:toc)_?\]\]?[ \t]*+$", ""),
        # Tasks, and their dates.
        (
            _BULLET + r"(?:\[[ xX/>-]\]|TODO|DOING|DONE|LATER|NOW|WAITING|CANCELL?ED)[ \t]++(?:\[#[ABC]\])?",
            r"\g<bullet>",
        ),
        (r"^[ \t]*+(?:SCHEDULED|DEADLINE): <[^<>\n]*+>", ""),
        # Footnotes keep their text, and citations go.
        (r"^ {0,3}\[\^[^\[\]\s]++\]:[ \t]*+", "\n"),
        (r"\[\^[^\[\]\s]++\]|(?<!\[)\[-?@[^\[\]\n]++\](?![(\]])", ""),
        (r"\^\[([^\[\]\n]++)\]", r" (\1)"),
        # Dataview's inline fields keep their values.
        (r"[\[(][\w -]{1,40}+:: ((?:[^\[\]()\n]++|\[\[[^\[\]\n]++\]\])*+)[\])]", r"\1"),
        # Highlights.
        (r"==(?![\s=])((?:[^=\n]++|=(?!=))++)==|\^\^([^^\n]++)\^\^", r"\1\2"),
        (r"(?<![\w:+])(::|\+\+)(?!\s)([^:+\n]++)\1(?!\w)", r"\2"),
        # A space in an address, which CommonMark forbids and Typora writes.
        (r"\]\(([^()<>\n]{1,300}?\.md(?:#[^()<>\n\"]*+)?)\)", r"](<\1>)"),
        # Roam's and Logseq's link with other words.
        (r"\[([^\[\]\n|]++)\]\(\[\[([^\[\]\n|]++)\]\]\)", r"[[\2|\1]]"),
    ]
]
_HTML = re.compile(r"</?[A-Za-z!?][^<>]*+>")
_ADDRESS = re.compile(r"https?://\S+")
_SPACES = re.compile(r"[ \t]{2,}")


@dataclass(frozen=True)
class Block:
    """A paragraph, a heading, a list's item or a table's cell."""

    text: str
    links: list[str]
    tags: list[str]
    is_heading: bool


def blocks(
    markdown: str, wiki_link: Callable[[re.Match[str]], tuple[str, str]], note_at: Callable[[str], str]
) -> Iterator[Block]:
    """The blocks of a text that has been through `without_hidden_text`.

    `wiki_link` gives the target and the words of a match of `WIKI_LINK`, and `note_at` the target of a Markdown
    link's address. A target is empty if it is no note.
    """
    for pattern, replacement in _REWRITES:
        markdown = pattern.sub(replacement, markdown)
    markdown = _TAGS.sub(_tags, markdown)
    markdown = WIKI_LINK.sub(lambda link: _link(_NOTE, *wiki_link(link)), markdown)
    in_heading = False
    for block in _parser().parse(markdown):
        if block.type == "html_block":
            (block,) = _parser().parseInline(_HTML.sub(" ", block.content))
        if block.children:
            yield _block(block.children, note_at, in_heading)
        in_heading = block.type == "heading_open"


def _tags(run: re.Match[str]) -> str:
    """Tags within a sentence are also words of it. Those after its end are only labels."""
    if not run[1]:
        return run[0]
    before = run.string[max(run.start() - 30, 0) : run.start()]
    are_labels = _ENDS_A_THOUGHT.search(before) and _LINE_END.match(run.string, run.end())
    names = [tag.strip("#[]") for tag in _ONE_TAG.findall(run[1])]
    return " ".join(_link(_TAG, name, "" if are_labels else name) for name in names)


def _link(kind: str, target: str, words: str) -> str:
    # The empty tag keeps an exclamation mark right before the link from making it an image.
    return f"<i></i>[{escaped(words)}]({kind}{quote(target, safe='', errors='replace')})"


def _block(tokens: list[Any], note_at: Callable[[str], str], is_heading: bool) -> Block:
    pieces, links, tags = [], [], []
    for token in tokens:
        if token.type in ("text", "text_special", "code_inline"):
            pieces.append(unescape(token.content) if token.type == "code_inline" else token.content)
        elif token.type in ("softbreak", "hardbreak") or token.content.startswith("<br"):
            pieces.append(" ")
        elif token.type == "link_open":
            address = token.attrs["href"]
            if address.startswith(_TAG):
                tags.append(unquote(address.removeprefix(_TAG)))
            elif (
                target := unquote(address.removeprefix(_NOTE))
                if address.startswith(_NOTE)
                else note_at(unquote(address))
            ):
                links.append(target)
    text = _ADDRESS.sub("", "".join(pieces))
    return Block(_SPACES.sub(" ", text).strip(), links, tags, is_heading)


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    # Outlines nest deeply, and markdown-it drops what is nested deeper than its limit.
    return MarkdownIt(options_update={"maxNesting": 100}).enable(["table", "strikethrough"])
