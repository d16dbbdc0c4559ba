"""What a text asks for, where it is not a plain description: an opposite, a synonym, or a spelling."""

import re
from dataclasses import dataclass

from dewe_core.space.space import Space

_ASKING = r"(?:(?:what(?: is|['’]?s)|i need|i want|give me) )?(?:(?:an?|the) )?"
_OPPOSITE = re.compile(rf"{_ASKING}(?:opposite|antonym)s? (?:of|for|to) (.+)", re.IGNORECASE)
_SYNONYM = re.compile(
    rf"{_ASKING}(?:synonyms? (?:of|for)|(?:another|other|better|different|fancy|fancier|formal) "
    r"(?:word|term|name|way)s? (?:for|to say|of saying)|(?:word|term)s? (?:for|that means?|meaning)) (.+)",
    re.IGNORECASE,
)
_PATTERN = re.compile(r"([\w?*'-]*(?:\*|\?[\w?])[\w?*'-]*)(?: ?: ?(.*))?")


@dataclass(frozen=True)
class Intent:
    description: str
    pattern: str = ""
    synonym_of: int | None = None
    opposite_of: int | None = None
    """Both are entries."""


def understand(space: Space, text: str) -> Intent:
    """`c?mp*` is a pattern, and `c*: a desert animal` is a pattern with a description."""
    tidy = " ".join(text.split())
    if (found := _PATTERN.fullmatch(tidy)) and space.lexicon.find(found[1]) is None:
        return Intent(found[2] or "", found[1])
    if (found := _OPPOSITE.fullmatch(tidy)) and (entry := _entry(space, found[1])) is not None:
        return Intent(text, opposite_of=entry)
    if (found := _SYNONYM.fullmatch(tidy)) and (entry := _entry(space, found[1])) is not None:
        return Intent(found[1], synonym_of=entry)
    return Intent(text, synonym_of=_entry(space, tidy))


def _entry(space: Space, words: str) -> int | None:
    name = words.strip("?.!\"'“”‘’")
    for spelling in (name, re.sub(r"^(?:an?|the|to|being) ", "", name)):
        if space.entries and (row := space.lexicon.find(spelling)) is not None:
            return space.entries.of_term(row)
    return None
