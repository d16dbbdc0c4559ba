"""Case folding and optional diacritics, which decide when two spellings are the same word.

Each of these three functions ignores more than the one before it:

>>> caseless("ЁЛКА"), unpointed("ёлка"), unpointed("straße"), folded("straße")
('ёлка', 'елка', 'straße', 'strasse')
"""

import unicodedata
from collections import defaultdict
from functools import lru_cache

import regex

MOST_ALIKE = 32
"""The most spellings of one word that are compared. No real word has more, and comparing all pairs is quadratic."""

_OPTIONAL_MARKS = regex.compile(
    r"""
      [\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\N{ARABIC TATWEEL}]  # harakat and Quranic signs
    | [\p{Hebrew}&&\p{M}] | [\p{Syriac}&&\p{M}]                          # niqqud and cantillation
    | (?<=\p{Cyrillic}) [\u0300\u0301]                                   # stress
    | [\u055b\u055c\u055e]                                               # Armenian intonation
    | [\u200c\u200d]                                                     # joiners
    """,
    regex.VERBOSE | regex.VERSION1,
)
# Older Romanian text has a cedilla for the comma below.
_CEDILLAS = str.maketrans("șțȘȚ", "şţŞŢ")
# Vietnamese has two conventions for which vowel carries the tone: hòa and hoà.
_TONE_ON_FIRST_VOWEL = regex.compile(r"^((?:[ckgnt]h|ng|tr|[dđhlnstx])?)([òóỏõọ](?=[ae]$)|[ùúủũụ](?=y$))(.)")
# French œ, Russian ё, alef with hamza, and the Persian forms of yeh, kaf and the digits.
_SAME_LETTERS: dict[int, str | int] = {ord("œ"): "oe", **str.maketrans("ёأإآٱیک۰۱۲۳۴۵۶۷۸۹", "еاااايك٠١٢٣٤٥٦٧٨٩")}
# These letters can tell two words apart, but they are often lost in capitals, in some regions or on some keyboards.
_NEAR_LETTERS = str.maketrans({"ß": "ss", "ı": "i", "ى": "ي", "ة": "ه", "ʻ": "'", "–": "-"})
_OFTEN_OMITTED_MARKS = regex.compile(r"(?<=\p{Greek})\p{M}+|(?<=[कखगजफ])\N{DEVANAGARI SIGN NUKTA}")
_LETTER_WITH_MARKS = regex.compile(r"\P{M}\p{M}*")
_STRESS = "\N{COMBINING ACUTE ACCENT}"


def caseless(text: str, turkish: bool = False) -> str:
    """Unlike `str.casefold`, this keeps Maße apart from Masse, and it knows the dotted and the dotless Turkish i."""
    if turkish or "ı" in text:
        text = text.replace("I", "ı")
    if text.isascii():
        return text.lower()
    parts = text.replace("İ", "i").lower().split("ß")
    return unicodedata.normalize("NFC", "ß".join(part.casefold() for part in parts))


def unpointed(word: str) -> str:
    """A caseless word without the marks that its script lets writers leave out."""
    return word if word.isascii() else _OPTIONAL_MARKS.sub("", _one_convention(word)).translate(_SAME_LETTERS)


def folded(word: str) -> str:
    """The key that all the ways to type a caseless word have in common."""
    if word.isascii():
        return word
    letters = unicodedata.normalize("NFD", unpointed(word).translate(_NEAR_LETTERS))
    return unicodedata.normalize("NFC", _OFTEN_OMITTED_MARKS.sub("", letters))


def compatible(first: str, second: str) -> bool:
    """Whether two spellings with the same `folded` key can be one word. One may omit a mark, but not change it.

    >>> compatible("ΠΟΤΕ", "ποτέ"), compatible("πότε", "ποτέ"), compatible("SIR", "sır"), compatible("sir", "sır")
    (True, False, True, False)
    """
    ours, theirs = _marks(first), _marks(second)
    return all(ours[place] <= theirs[place] or theirs[place] <= ours[place] for place in ours.keys() & theirs.keys())


def _one_convention(word: str) -> str:
    """A word with its diacritics written in one way, where a language has two ways to write them."""
    if match := _TONE_ON_FIRST_VOWEL.match(word.lower()):
        vowel, tone = list(unicodedata.normalize("NFD", match[2]))
        return unicodedata.normalize("NFC", match[1] + vowel + match[3] + tone)
    return word.translate(_CEDILLAS)


@lru_cache(4096)
def _marks(spelling: str) -> dict[int, set[object]]:
    """The marks at each place of the folded word. A word has one stress, so its place is listed under -1."""
    marks: dict[int, set[object]] = defaultdict(set)
    place = 0
    for letter in _LETTER_WITH_MARKS.findall(_one_convention(spelling)):
        place += len(folded(caseless(letter)))
        if letter in ("i", "İ", "ı"):
            marks[place].add(caseless(letter))
        for mark in unicodedata.normalize("NFD", caseless(letter))[1:]:
            marks[-1 if mark == _STRESS else place].add(place if mark == _STRESS else mark)
    return marks
