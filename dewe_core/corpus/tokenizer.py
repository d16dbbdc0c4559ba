"""Splitting text into tokens. A token is a word or a punctuation mark. No name is matched across punctuation."""

import re
import unicodedata
from dataclasses import dataclass
from enum import IntEnum

import regex

from dewe_core.corpus.characters import standard, visible
from dewe_core.corpus.clitics import hosts, split_clitics
from dewe_core.corpus.folding import caseless, folded, unpointed
from dewe_core.corpus.languages import ENGLISH
from dewe_core.corpus.stems import stem_words


def _pattern(unspaced: str, inside: str = "", last: str = "", spaces: str = "") -> regex.Pattern[str]:
    """Scripts that are `unspaced` are cut into characters. Entry titles join them again, as they join any phrase.

    The other arguments add to what may stand inside a word, to what may end one, and to what counts as a space.
    """
    letter = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{unspaced}]]"
    return regex.compile(
        rf"""
          (?<={letter}) '[sS] (?!{letter})                        # a possessive 's is punctuation
        | (?: {letter}{{1,4}}+ (?: / {letter}{{1,4}}+ (?!{letter}) )+   # TCP/IP, but input / output
            | (?: (?<![^\s\x1c-\x1f(\["']) \. (?=\p{{L}}) )? {letter}++  # word, HTML5, .NET
          )
          (?: (?: [.&] | '(?![sS](?!{letter})) | (?<=\p{{L}})-(?=\d) | (?<=\d),(?=\d{{3}}) {inside} ) {letter}++
          )*                                                      # node.js, AT&T, don't, UTF-8, 1,000
          (?: (?<=\p{{L}}) [+\#]++ (?!{letter}) {last} )?          # C++, C#
        | [{unspaced}] \p{{M}}*
        | (?<!{letter}) - | - (?!{letter})                        # a hyphen between words counts as a space
        | [^\s\-_\p{{Cf}}\p{{Cc}}{spaces}]
        """,
        regex.VERBOSE | regex.VERSION1,
    )


_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_FIRST_TOKEN = _pattern(_UNSPACED)
_TOKEN = _pattern(
    _UNSPACED + r"ー〆\p{Bopomofo}\p{Yi}\p{Tai_Tham}\p{New_Tai_Lue}\p{Javanese}\p{Balinese}",
    # Catalan l·l, Hebrew geresh and gershayim, joiners, and Armenian intonation marks.
    inside=r"| (?<=[lL])·(?=[lL]) | [\u05f3\u05f4\u200c\u200d\u055b\u055c\u055e]",
    last=r"| \u05f3",
    # Tibetan and Ethiopic put a dot between syllables or words.
    spaces=r"\u0f0b\u0f0c\u1361",
)
_PLAIN_CHUNK = re.compile(
    r"""(["(]*+)  ( [^\W_]++ (?: (?: -(?=[A-Za-z]) | \. | (?<=\d),(?=\d{3}) ) [^\W_]++ )*+ )  ('s)?  ([,.;:)"?!%]*+)""",
    re.VERBOSE | re.ASCII,
)
_WORD = regex.compile(r"\.?[\p{L}\p{N}]")

WORD_MARK = " (word)"
"""This is appended to an ordinary word if an entry has the same spelling, as in "it (word)"."""


class Case(IntEnum):
    """How a word is written. Case is often all that tells an entry from an ordinary word."""

    LOWER = 0
    CAPITALIZED = 1
    UPPER = 2
    MIXED = 3


@dataclass(frozen=True)
class Tokenizer:
    """The rules of one language for splitting text into words, and for comparing and stemming them."""

    language: str = ENGLISH

    def normalize(self, text: str) -> str:
        """The text in its normal form. Every token is a substring of this."""
        return standard(text)

    def tokenize(self, text: str) -> list[str]:
        """No token spans white space, so a text gives the same tokens whole as it does chunk by chunk."""
        # Most chunks are a plain word, perhaps with punctuation around it, and the full pattern is slow.
        if text.isascii() and text.isalnum():
            return [text]
        if plain := _PLAIN_CHUNK.fullmatch(text):
            before, words, possessive, after = plain.groups()
            return [*before, *words.split("-"), *([possessive] if possessive else ()), *after]
        return self._split(self.normalize(text))

    def caseless(self, text: str) -> str:
        return caseless(text, self.language == "turkish")

    def fold(self, text: str) -> str:
        """The text without its case and its optional marks."""
        return folded(self.caseless(self.normalize(text))) or text

    def stems(self, words: list[str]) -> list[str]:
        return stem_words([unpointed(self.caseless(word)) for word in words], self.language)

    def is_plural(self, name: str, singular: str) -> bool:
        """Whether a final s makes a plural. Outside English the stemmer decides: Eis is not the plural of Ei."""
        if self.language == ENGLISH:
            return True
        return self.stems(self.tokenize(name)) == self.stems(self.tokenize(singular))

    def hosts(self, word: str) -> list[str]:
        """What an unknown word might be without a clitic."""
        return hosts(word)

    def _split(self, text: str) -> list[str]:
        tokens = _TOKEN.findall(text)
        if "'" not in text:
            return tokens
        return [part for token in tokens for part in split_clitics(token, self.language)]


class FirstTokenizer(Tokenizer):
    """Version 1. The runs that it made need their queries read in the same way, so it must never change."""

    def normalize(self, text: str) -> str:
        return unicodedata.normalize("NFC", text).replace("’", "'")

    def caseless(self, text: str) -> str:
        return text.casefold()

    def fold(self, text: str) -> str:
        return text.casefold()

    def stems(self, words: list[str]) -> list[str]:
        return stem_words([word.casefold() for word in words], self.language)

    def hosts(self, word: str) -> list[str]:
        return []

    def _split(self, text: str) -> list[str]:
        return _FIRST_TOKEN.findall(text)


TOKENIZERS = {1: FirstTokenizer, 2: Tokenizer}
"""The tokenizer of each version. Any change to how text is split or folded needs a new version."""
TOKENIZER_VERSION = max(TOKENIZERS)


def is_word(token: str) -> bool:
    """False for punctuation, and for an elided article."""
    return _WORD.match(token) is not None and token[-1] != "'"


def is_elided(token: str) -> bool:
    """Whether a token is an article or a pronoun that has lost its vowel, as the l' of l'eau has."""
    return len(token) > 1 and token[-1] == "'"


def case_of(token: str) -> Case:
    if token == token.lower():
        return Case.LOWER
    if token[1:] == token[1:].lower():
        return Case.CAPITALIZED
    return Case.UPPER if token.isupper() else Case.MIXED


def tidy(name: str) -> str:
    """A title or alias with one encoding of its accents, single spaces and no invisible characters."""
    return " ".join(visible(name).replace("\0", "").split())


def unmarked(term: str) -> str:
    """A term as it is spelled in text, without `WORD_MARK`."""
    return term.removesuffix(WORD_MARK)
