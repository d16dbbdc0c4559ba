"""Parts of speech, spelled alike whatever their source."""

_ABBREVIATIONS = {
    "noun": "n",
    "verb": "v vb vi vt",
    "adjective": "a adj",
    "adverb": "adv",
    "conjunction": "conj",
    "determiner": "det",
    "interjection": "int intj interj",
    "numeral": "num",
    "postposition": "postp",
    "preposition": "prep",
    "pronoun": "pron",
    "proper noun": "name propn",
    "": "unknown",
}
_NAMES = {short: name for name, shorts in _ABBREVIATIONS.items() for short in shorts.split()}


def spelled_out(part: str) -> str:
    """`(Adj.)` is `adjective`. A number is nothing, since "Pos" also heads a column of positions."""
    part = part.lower().strip("()[] .").replace("_", " ")
    return "" if part.isdecimal() else _NAMES.get(part.replace(".", ""), part)
