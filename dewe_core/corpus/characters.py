"""Unicode normalization, so that invisible or look-alike characters do not turn one word into two."""

import unicodedata

import regex

_JOINING = r"[[\p{L}\p{M}]--[\p{Latin}\p{Greek}\p{Cyrillic}\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Inherited}]]"
_INVISIBLE = regex.compile(
    rf"""
    (?=\p{{DI}})
    (?: ( (?<={_JOINING}\p{{M}}?) [\u200c\u200d] (?={_JOINING})       # Persian and Indic joiners shape a word,
        | (?<=\p{{ExtPict}}\p{{EMod}}?) [\ufe0f\u200d\U000e0020-\U000e007f]+  # and these an emoji, so they stay.
        )
      | .
    )""",
    regex.VERBOSE | regex.VERSION1,
)
# NFKC for everything would also turn x² into x2, and Chinese punctuation into Western.
_PRESENTATION_FORMS = regex.compile(
    r"""
      [\u0132\u0133\u013f\u0140\ufb00-\ufdff\ufe70-\ufefc]+                      # ligatures, shaped Arabic letters
    | (?: [\uff10-\uff19\uff21-\uff3a\uff41-\uff5a] [\uff03\uff06\uff0b\uff0d-\uff0f]* )+  # full-width words
    | [\uff65-\uffdc]+                                                           # half-width katakana and hangul
    | [\u2f00-\u2fd5]+                                                           # radicals, which PDFs have for Han
    """,
    regex.VERBOSE,
)
# Before Unicode gave these Malayalam and Bengali letters codes of their own, they were typed with a joiner.
_OLD_ENCODINGS = {
    **{f"{base}\u0d4d\u200d": letter for base, letter in zip("ണനരലളക", "ൺൻർൽൾൿ", strict=True)},
    "ত\u09cd\u200d": "ৎ",
    # Text from a PDF has Thai sara am as its two parts.
    **{f"{tone}\u0e4d\u0e32": f"{tone}\u0e33" for tone in ("", *"\u0e48\u0e49\u0e4a\u0e4b")},
    **{f"\u0e4d{tone}\u0e32": f"{tone}\u0e33" for tone in "\u0e48\u0e49\u0e4a\u0e4b"},
}
_OLD_ENCODING = regex.compile("|".join(_OLD_ENCODINGS))
_PUNCTUATION = {
    "'": r"[’\uff07] | (?<=\p{L}) [‘´ʼ] (?=\p{L})",
    "-": r"[\u2010\u2011\ufe63\N{HEBREW PUNCTUATION MAQAF}\N{ARMENIAN HYPHEN}]",
    "·": r"(?<=[lL]) [•‧∙] (?=[lL])",
    # Keyboards lack these two, so people type quotes. After a one-letter prefix, a quote opens a quotation.
    "\N{HEBREW PUNCTUATION GERESH}": r"(?<=\p{Hebrew}) ' (?=[א-ת]) | (?<=[גזצץ]) '",
    "\N{HEBREW PUNCTUATION GERSHAYIM}": r"""
        (?<=\p{Hebrew}) ["”] (?=[א-ת]) (?! (?<=(?<!\p{Hebrew})[בהוכלמש].) [א-ת]{2} )
    """,
}
_ALREADY_STANDARD = regex.compile(r"[\x00-\x7f£°À-ıĴ-ľŁ-ž–—“”…€]*")
"""Most text in the Latin script has only these, which no rule above changes."""
_RESPELLED = {usual: regex.compile(others, regex.VERBOSE) for usual, others in _PUNCTUATION.items()}


def visible(text: str) -> str:
    """The text in NFC, without soft hyphens, zero-width spaces, direction marks and other invisible characters."""
    if text.isascii():
        return text
    text = _OLD_ENCODING.sub(lambda old: _OLD_ENCODINGS[old[0]], text)
    return unicodedata.normalize("NFC", _INVISIBLE.sub(r"\1", text))


def standard(text: str) -> str:
    """The visible text, with one character for each letter, apostrophe and hyphen.

    >>> standard("l’e\N{LATIN SMALL LIGATURE FFI}\N{SOFT HYPHEN}cacité")
    "l'efficacité"
    """
    if text.isascii() or _ALREADY_STANDARD.fullmatch(text):
        return text
    text = _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), visible(text))
    if not text.isalpha() or "ʼ" in text:  # Unicode counts this apostrophe as a letter.
        for usual, others in _RESPELLED.items():
            text = others.sub(usual, text)
    return unicodedata.normalize("NFC", text)
