"""The words that inline templates stand for. Any other template is dropped."""

import re

_NAMED = re.compile(r"\s*([\w -]+?)\s*=(.*)", re.DOTALL)

_FIRST = set(
    """nowrap nobr nobreak small smaller big larger sc smallcaps em strong var mvar math code kbd samp mono sub sup
    abbr tooltip vanchor vr angbr keypress nts val formatnum nihongo ill interlanguage_link flag flagcountry quote
    blockquote cquote bquote quotation sic not_a_typo proper_name linktext underline center isbn_text""".split()
)
_LAST = {"lang", "langx", "transl", "transliteration", "script", "rtl-lang", "color", "resize", "w", "wikt"}
_JOINED = {"chem": "", "chem2": "", "frac": "/", "sfrac": "/", "hlist": ", ", "sortname": " "}
_FIXED = {
    **dict.fromkeys(["nbsp", "spaces", "space", "thinsp", "·", "dot", "break", "br"], " "),
    **dict.fromkeys(["ndash", "snd", "spaced_ndash", "spnd", "mdash", "mdashb", "en_dash", "em_dash"], " – "),
    "'": "&#39;",
    "'s": "&#39;s",
    "=": "&#61;",
    "pi": "π",
}
_PREFIXED = {"as_of": "As of ", "circa": "c. ", "c.": "c. ", "us$": "$", "uss": "USS ", "hms": "HMS "}
_DATED = ("birth_date", "death_date", "start_date", "end_date", "birth_year", "death_year")
_RANGES = {"to", "and", "or", "by", "x", "-", "–"}


def words_of(template: str) -> str:
    """For the text between a template's braces, in which links and inner templates have been dealt with."""
    name, _, rest = template.partition("|")
    name = "_".join(name.lower().replace("_", " ").split())
    if name in _FIXED:
        return _FIXED[name]
    if name.startswith("formatnum:"):
        return name.partition(":")[2]
    if name in _FIRST:
        return "".join(_arguments(rest)[:1])
    if name in _LAST:
        return "".join(_arguments(rest)[-1:])
    if name in _JOINED:
        return _JOINED[name].join(_arguments(rest))
    if name in _PREFIXED or name.startswith((*_DATED, "lang-")):
        return _PREFIXED.get(name, "") + "".join(_arguments(rest)[:1])
    if name in ("convert", "cvt"):
        parts = _arguments(rest)
        return " ".join(parts[: 4 if _RANGES.intersection(parts[1:2]) else 2])
    return ""


def _arguments(text: str) -> list[str]:
    """Those without a name, and those whose name is a number or "text"."""
    found = []
    for argument in text.split("|"):
        named = _NAMED.match(argument) if "=" in argument[:40] else None
        if not named or named[1].isdigit() or named[1] in ("text", "quote"):
            found.append((named[2] if named else argument).strip())
    return [argument for argument in found if argument]
