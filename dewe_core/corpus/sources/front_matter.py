"""The fields above a note's text, in YAML, TOML or JSON."""

import json
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

LONGEST = 100_000
"""In characters. The YAML parser is slow, and real front matter is a few lines."""

# Comments and Templater's commands may stand above it. Between two rules of dashes, anything but `key:` is text.
_YAML = re.compile(
    r"(?:\s|<%.*?%>|%%.*?%%|<!--.*?-->)*+---[ \t]*\n(?=(?:[ \t]*+(?:#[^\n]*)?\n)*+(?:[^\n:]{1,100}:(?!//)|---|\{|<%))"
    r"(.*?)^(?:---|\.\.\.)[ \t]*$",
    re.DOTALL | re.MULTILINE,
)
_TOML = re.compile(r"\s*+\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$", re.DOTALL | re.MULTILINE)
_JSON = re.compile(r'\s*+(\{[ \t]*\n\s*+".*?^\})[ \t]*$', re.DOTALL | re.MULTILINE)
_FIELD_START = re.compile(r"^(?=[^\s#-])", re.MULTILINE)
_BARE_TAGS = re.compile(r"^((?:tags?|categories):[ \t]*+)(#\S.*)|^([ \t]*+-[ \t]++)(#\S.*)", re.MULTILINE)
_PLACEHOLDER = re.compile(r"\{\{|<%|\$\{")
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_UNREADABLE = (ValueError, RecursionError)


@dataclass(frozen=True)
class FrontMatter:
    fields: dict[str, Any] = field(default_factory=dict)
    problem: str = ""
    """What could not be read, if anything."""

    def text(self, key: str) -> str:
        return ", ".join(_strings(self.fields.get(key)))

    def items(self, *keys: str) -> list[str]:
        """Each field is a list, or a text with commas."""
        values = (self.fields.get(key) for key in keys)
        lists = (_COMMENT.sub("", value).split(",") if isinstance(value, str) else value for value in values)
        return [item for value in lists for item in _strings(value)]


def split(source: str) -> tuple[FrontMatter, str]:
    """A note's front matter, and the text below it. If one field has an error, the others are still read."""
    for language, pattern, parse in (
        ("YAML", _YAML, _yaml),
        ("TOML", _TOML, tomllib.loads),
        ("JSON", _JSON, json.loads),
    ):
        if found := pattern.match(source):
            return _parsed(found[1], language, parse), source[found.end() :]
    return FrontMatter(), source


def _parsed(block: str, language: str, parse: Callable[[str], Any]) -> FrontMatter:
    if len(block) > LONGEST:
        return FrontMatter(problem=f"its front matter is longer than {LONGEST:,} characters")
    with suppress(*_UNREADABLE):
        return FrontMatter(_fields(parse(block)))
    fields: dict[str, Any] = {}
    unread = []
    for part in _FIELD_START.split(block):
        try:
            fields |= _fields(parse(part))
        except _UNREADABLE:
            unread.append(part)
    line = (unread or [block])[0].strip().partition("\n")[0][:60]
    return FrontMatter(fields, f"its front matter is not valid {language} at “{line}”")


def _yaml(block: str) -> Any:
    import yaml

    # To YAML, a tag that is written with its # and without quotes would be a comment.
    block = _BARE_TAGS.sub(
        lambda line: (line[1] or line[3]) + json.dumps(line[2] or line[4], ensure_ascii=False), block
    )
    try:
        # This loader leaves every value a string, so that NO and 007 stay names.
        return yaml.load(block, yaml.BaseLoader)
    except (yaml.YAMLError, OverflowError) as error:
        raise ValueError from error


def _fields(parsed: Any) -> dict[str, Any]:
    if not isinstance(parsed, dict):
        return {}
    # Zola keeps tags and categories under [taxonomies].
    inner = parsed["taxonomies"] if isinstance(parsed.get("taxonomies"), dict) else {}
    return {key.strip().lower(): value for key, value in (inner | parsed).items()}


def _strings(value: Any, depth: int = 3) -> list[str]:
    """YAML reads an unquoted `[[link]]` as a list within a list. A template's placeholder is no value."""
    if isinstance(value, list):
        # With YAML's anchors, a short list can hold another many times over.
        return (
            [text for item in {id(item): item for item in value}.values() for text in _strings(item, depth - 1)]
            if depth
            else []
        )
    text = str(value) if isinstance(value, str | int | float) else ""
    # An escape in YAML or JSON can spell half of a surrogate pair, which no file can hold.
    text = _COMMENT.sub("", text).encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()
    return [text.removeprefix("[[").removesuffix("]]")] if text and not _PLACEHOLDER.search(text) else []
