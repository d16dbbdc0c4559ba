"""Wikitext into plain words, links and categories, in time that is linear however broken the markup is."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Self
from urllib.parse import unquote

from dewe_core.corpus.document import Document
from dewe_core.corpus.sources.mediawiki.templates import words_of
from dewe_core.io.text_files import unescape

ARTICLE, FILE, CATEGORY = 0, 6, 14

_CANONICAL = {"media": -2, "file": FILE, "image": FILE, "category": CATEGORY} | dict.fromkeys(
    ["special", "talk", "user", "project", "wikipedia", "wp", "template", "help", "portal"], 4
)
_DEEPEST = 40

# Between the passes, a link is held as \1target\2anchor\3, which has no pipe to confuse a template.
_HELD_LINK = re.compile("\1([^\1\2\3]*)\2([^\1\3]*)\3")
_HOLDERS = re.compile("[\1\2\3]")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_ELEMENT = r"<({})(?:\s[^<>]*+(?<!/))?>((?:[^<]++|<(?!/?\1[\s>]))*+)</\1\s*>"
_LITERAL = re.compile(_ELEMENT.format("nowiki"), re.IGNORECASE)
_NOT_PROSE = re.compile(
    _ELEMENT.format(
        "ref|references|gallery|imagemap|math|chem|ce|timeline|score|graph|hiero|mapframe|syntaxhighlight|source|pre"
        "|includeonly|templatedata|inputbox|categorytree|indicator"
    ),
    re.IGNORECASE,
)
_HTML_TABLE = re.compile(r"<(/?)table\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:(br|p|div|li|[oud]l|d[dt]|t[drh]|hr|h\d|blockquote|center|poem|caption)|[abisuq]|su[bp]|span|small|big|em"
    r"|strong|code|tt|var|kbd|samp|font|abbr|cite|dfn|del|ins|strike|bd[io]|mark|ruby|r[bpt]|time|wbr|ref|references"
    r"|nowiki|noinclude|onlyinclude|section|templatestyles|math|gallery)(?:[\s/][^<>]*)?>",
    re.IGNORECASE,
)
_PARAMETER = re.compile(r"\{\{\{[^{}]*\}\}\}")
_LISTED_ADDRESS = re.compile(r"\n[*#][ *#']*+\[?https?://.*")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+([^\[\]\n]*+)\]")
_ADDRESS = re.compile(r"https?://[^\s\1\2\3]+")
_BRACKET = re.compile(r"(\[\[[^\[\]{}\n]*+\]\]|\[\[|\]\]|\{\{|\}\}|\n[ \t:]*+\{\||\n[ \t]*+\|\}(?!\}))")
_OPENER_OF = {"]]": "[[", "}}": "{{", "|}": "{|"}
_MEDIA = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gva]|webm|pdf|djvu|mp3|wav|mid)$", re.IGNORECASE)
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*|simple")
_HEADING = re.compile(r"\n(={1,6}+)([^\n]+)=[ \t]*(?=\n)")
_APPENDIX = re.compile(
    r"see also|(?:foot|end)?notes|references?|notes and references|references and notes|citations|sources"
    r"|bibliography|works cited|further reading|external links?|einzelnachweise|weblinks|literatur|siehe auch"
    r"|(?:notes et )?références|liens externes|voir aussi|bibliographie|referencias|enlaces externos|véase también"
    r"|примечания|ссылки|литература|източници|външни препратки|вижте също|бележки"
)
_LISTED_BOOK = re.compile(r"\n[*#].*\bISBN\b.*")
_LINE_MARKS = re.compile(r"\n(?:[*#:; \t]+|-{4,})")
_EMPHASIS = re.compile(r"''+")
_SWITCH = re.compile(r"__[^\W\d_a-z]+(?:_[^\W\d_a-z]+)*__")
# What is left of a bracket that held only a pronunciation.
_HOLLOW = re.compile(r"\([ ,;]*+\)|(\()[ ,;]++|[,;] *+(\))")
_SPACES = re.compile(r"  +")
_BLANK_LINES = re.compile(r"\n\s*\n")


@dataclass(frozen=True)
class Wiki:
    """What differs from one site to the next."""

    namespaces: Mapping[str, int] = field(default_factory=lambda: _CANONICAL)
    capitalizes: bool = True
    content: frozenset[int] = frozenset([ARTICLE])
    """The namespaces that hold articles."""

    @classmethod
    def of(cls, namespaces: Iterable[tuple[str, int]], case: str, content: Iterable[int] = ()) -> Self:
        named = {name.casefold(): number for name, number in namespaces if name}
        return cls(_CANONICAL | named, case != "case-sensitive", frozenset([ARTICLE, *content]))

    def title(self, target: str) -> str:
        """The page that a link leads to, spelled as MediaWiki would."""
        name = " ".join(unescape(unquote(target)).partition("#")[0].replace("_", " ").split())
        initial = name[:1].title()  # Unlike upper case, this leaves Georgian as it is.
        return initial + name[1:] if self.capitalizes and len(initial) == 1 else name

    def namespace(self, title: str) -> int:
        prefix, colon, _ = title.partition(":")
        return self.namespaces.get(prefix.strip().replace("_", " ").casefold(), ARTICLE) if colon else ARTICLE

    def article(self, title: str, markup: str) -> Document:
        categories: list[str] = []
        links: list[str] = []

        def anchor(link: re.Match[str]) -> str:
            if target := self.title(link[1]):
                links.append(target)
            return link[2]

        text = _without_appendices(self._unnested(_without_tags(markup), categories))
        text = _HOLDERS.sub("", _HELD_LINK.sub(anchor, _EXTERNAL_LINK.sub(r"\1", text)))
        for pattern in (_LISTED_BOOK, _ADDRESS, _EMPHASIS, _SWITCH):
            text = pattern.sub("", text)
        text = unescape(_LINE_MARKS.sub("\n", text)).replace("\xa0", " ")
        text = _BLANK_LINES.sub("\n\n", _SPACES.sub(" ", _HOLLOW.sub(r"\1\2", text)))
        return Document(title=title, text=text.strip(), categories=list(dict.fromkeys(categories)), links=links)

    def _unnested(self, markup: str, categories: list[str]) -> str:
        """Replaces links, templates and tables, innermost first. A bracket with no partner is dropped."""
        first, *pieces = _BRACKET.split(markup)
        openers: list[str] = []
        held = [[first]]
        for mark, after, following in zip_longest(pieces[::2], pieces[1::2], pieces[2::2], fillvalue=""):
            if len(mark) > 2 and mark[0] == "[":
                held[-1].append(self._link(mark[2:-2], categories))
            elif (opener := _OPENER_OF.get(mark[-2:])) is None:
                if len(openers) < _DEEPEST:
                    openers.append(mark[-2:])
                    held.append([])
            # A template may close a table that another template opened.
            elif opener in openers and (opener != "{|" or "{{" not in openers[-1:]):
                while openers.pop() != opener:
                    held[-2].extend(held.pop())
                inside = "".join(held.pop())
                if opener == "[[":
                    held[-1].append(self._link(inside, categories))
                # What a table holds is dropped with it.
                elif opener == "{{" and "{|" not in openers[-1:]:
                    words = words_of(inside, () if openers else held[0], after[:40] + following[:3])
                    held[-1] += [words] if words else []
            if after:
                held[-1].append(after)
        # A table that is never closed runs to the next heading.
        parts = zip(["", *openers], map("".join, held), strict=True)
        return "".join("".join(part.partition("\n==")[1:]) if opener == "{|" else part for opener, part in parts)

    def _link(self, inside: str, categories: list[str]) -> str:
        target, _, anchor = inside.partition("|")
        target, anchor = target.strip(), anchor.replace("|", " ")
        # No title has a link in it. Holding it would also double the text at each level of brackets.
        if _HOLDERS.search(target):
            return f"{target} {anchor}"
        if ":" not in target:
            return f"\1{target}\2{anchor or target}\3"
        if target[0] == ":":
            target, anchor = target[1:], anchor or target[1:]
        elif self.namespace(target) == CATEGORY:
            categories.append(self.title(target.partition(":")[2]))
            return ""
        elif self.namespace(target) == FILE or _MEDIA.search(target):
            return " "
        prefix, colon, name = target.partition(":")
        namespace = self.namespace(target)
        if namespace not in self.content or (namespace == ARTICLE and colon and prefix.islower() and name[:1] != " "):
            return anchor or ("" if _LANGUAGE.fullmatch(prefix) else name)
        return f"\1{target}\2{anchor or target}\3"


def _without_tags(markup: str) -> str:
    text = _COMMENT.sub("", f"\n{_HOLDERS.sub('', markup)}\n")
    text = _LITERAL.sub(lambda literal: re.sub(r"[\[\]{}|<'=_]", lambda mark: f"&#{ord(mark[0])};", literal[2]), text)
    text = _HTML_TABLE.sub(lambda tag: "\n|}\n" if tag[1] else "\n{|", _NOT_PROSE.sub("", text))
    text = _TAG.sub(lambda tag: " " if tag[1] else "", _PARAMETER.sub("", text))
    return _EXTERNAL_LINK.sub(r"\1", _LISTED_ADDRESS.sub(_only_brackets, text))


def _only_brackets(line: re.Match[str]) -> str:
    """A listed address is a reference. Its line may still open or close a template."""
    surplus = line[0].count("{{") - line[0].count("}}")
    return "\n" + "{{" * surplus + "}}" * -surplus


def _without_appendices(text: str) -> str:
    """Headings become plain lines. Those such as "References" go, with all that is under them."""
    lead, *rest = _HEADING.split(text + "\n")
    kept, dropped_level = [lead], None
    for marks, heading, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if dropped_level is None or len(marks) <= dropped_level:
            heading = heading.strip("= ")
            dropped_level = len(marks) if _APPENDIX.fullmatch(heading.casefold()) else None
            if dropped_level is None:
                kept.append(f"\n\n{heading}\n{body}")
    return "".join(kept)
