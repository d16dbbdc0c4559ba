"""When two spellings are one word. Each of `caseless`, `unpointed` and `folded` ignores more than the one before."""

import unicodedata
from collections import defaultdict

import regex

MOST_ALIKE = 32
"""No real word has more spellings than this, and trying them all for each would take their square."""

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
_CEDILLAS = str.maketrans("șț", "şţ")
# Russian ё, alef with hamza, and the Persian forms of yeh, kaf and the digits.
_SAME_LETTERS = _CEDILLAS | str.maketrans("ёأإآٱیک۰۱۲۳۴۵۶۷۸۹", "еاااايك٠١٢٣٤٥٦٧٨٩")
# These tell words apart, but capitals, some regions or some keyboards do without them.
_NEAR_LETTERS = str.maketrans({"ß": "ss", "ı": "i", "ى": "ي", "ة": "ه", "ʻ": "'", "–": "-"})
_GREEK_ACCENTS = regex.compile(r"(?<=\p{Greek})\p{M}+")
_LETTER_WITH_MARKS = regex.compile(r"\P{M}\p{M}*")
_STRESS = "\N{COMBINING ACUTE ACCENT}"


def caseless(text: str, turkish: bool = False) -> str:
    """Unlike `str.casefold`, this keeps Maße from Masse, and knows the two Turkish letters i."""
    if turkish or "ı" in text:
        text = text.replace("I", "ı")
    if text.isascii():
        return text.lower()
    parts = text.replace("İ", "i").lower().split("ß")
    return unicodedata.normalize("NFC", "ß".join(part.casefold() for part in parts))


def unpointed(word: str) -> str:
    """A caseless word without the marks that its script lets writers leave out."""
    return word if word.isascii() else _OPTIONAL_MARKS.sub("", word).translate(_SAME_LETTERS)


def folded(word: str) -> str:
    """What a caseless word has in common with all the ways to type it."""
    if word.isascii():
        return word
    letters = unicodedata.normalize("NFD", unpointed(word).translate(_NEAR_LETTERS))
    return unicodedata.normalize("NFC", _GREEK_ACCENTS.sub("", letters))


def compatible(first: str, second: str) -> bool:
    """Whether two spellings that fold alike can be one word: either may omit a mark, but not contradict one.

    >>> compatible("ΠΟΤΕ", "ποτέ"), compatible("πότε", "ποτέ"), compatible("SIR", "sır"), compatible("sir", "sır")
    (True, False, True, False)
    """
    ours, theirs = _marks(first), _marks(second)
    return all(ours[place] <= theirs[place] or theirs[place] <= ours[place] for place in ours.keys() & theirs.keys())


def _marks(spelling: str) -> dict[int, set[object]]:
    """The marks at each place of the folded word. A word has one stress, so its place is listed under -1."""
    marks: dict[int, set[object]] = defaultdict(set)
    place = 0
    for letter in _LETTER_WITH_MARKS.findall(spelling):
        place += len(folded(caseless(letter)))
        if letter in ("i", "İ", "ı"):
            marks[place].add(caseless(letter))
        for mark in unicodedata.normalize("NFD", caseless(letter).translate(_CEDILLAS))[1:]:
            marks[-1 if mark == _STRESS else place].add(place if mark == _STRESS else mark)
    return marks
