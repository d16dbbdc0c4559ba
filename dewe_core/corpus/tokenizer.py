"""Text into tokens. A token is a word, or a punctuation mark that keeps a name from running across it."""

import unicodedata
from enum import IntEnum

import regex

# Scripts without spaces are cut into characters. Entry titles join them again, as they join any phrase.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--{_UNSPACED}]"
_TOKEN = regex.compile(
    rf"""
      (?<={_LETTER}) '[sS] (?!{_LETTER})                       # a possessive counts as a mark
    | (?: {_LETTER}{{1,4}}+ (?: / {_LETTER}{{1,4}}+ (?!{_LETTER}) )+   # TCP/IP, but input / output
        | (?: (?<![^\s\x1c-\x1f(\["']) \. (?=\p{{L}}) )? {_LETTER}++    # word, HTML5, .NET
      )
      (?: (?: [.&] | '(?![sS](?!{_LETTER})) | (?<=\p{{L}})-(?=\d) | (?<=\d),(?=\d{{3}}) ) {_LETTER}++
      )*                                                       # node.js, AT&T, don't, UTF-8, 1,000
      (?: (?<=\p{{L}}) [+\#]++ (?!{_LETTER}) )?                 # C++, C#
    | {_UNSPACED} \p{{M}}*
    | (?<!{_LETTER}) - | - (?!{_LETTER})                       # a hyphen between words counts as a space
    | [^\s\-_\p{{Cf}}\p{{Cc}}]
    """,
    regex.VERBOSE | regex.VERSION1,
)
_WORD = regex.compile(r"\.?[\p{L}\p{N}]")

WORD_MARK = " (word)"
"""After an ordinary word whose spelling an entry has taken."""


class Case(IntEnum):
    """How a word is written. Case is often all that tells an entry from an ordinary word."""

    LOWER = 0
    CAPITALIZED = 1
    UPPER = 2
    MIXED = 3


def tokenize(text: str) -> list[str]:
    """No token spans white space, so a text gives the same tokens whole as it does chunk by chunk."""
    # Most chunks are a plain word, perhaps with a mark after it, and the pattern is slow.
    if text.isascii() and text[:-1].isalnum():
        if text[-1].isalnum():
            return [text]
        if text[-1] in ",.;:)":
            return [text[:-1], text[-1]]
    return _TOKEN.findall(unicodedata.normalize("NFC", text).replace("’", "'"))


def is_word(token: str) -> bool:
    return _WORD.match(token) is not None


def case_of(token: str) -> Case:
    if token == token.lower():
        return Case.LOWER
    if token[1:] == token[1:].lower():
        return Case.CAPITALIZED
    return Case.UPPER if token.isupper() else Case.MIXED


def tidy(name: str) -> str:
    """A title or alias with one encoding of its accents and single spaces."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def unmarked(term: str) -> str:
    """A term as a text would spell it."""
    return term.removesuffix(WORD_MARK)
