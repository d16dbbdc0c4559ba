"""The words that inline templates stand for.

A dump does not say what a template shows, and each wiki has its own. The commonest are listed here. Any other is
judged by where it stands: one that takes the place of a word in a sentence keeps its unnamed arguments, and one that
has a line to itself, or hangs on a word as a footnote does, is dropped.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

_Rule = Callable[[str], str]

_NAMED = re.compile(r"\s*([\w -]+?)\s*=(.*)", re.DOTALL)
_TEXT_ARGUMENTS = {"text", "quote", "texte", "texto", "testo", "tekst", "текст"}
_NUMBER = re.compile(r"[-+−]?[\d.,/+ ]*\d")
_RANGES = {"to", "and", "or", "by", "x", "×", "-", "–", "+", "±", "+/-", "to(-)", "and(-)", "to about"}
_MONTH_NAMES = "January February March April May June July August September October November December"
_MONTHS = {str(number): month for number, month in enumerate(_MONTH_NAMES.split(), start=1)}
_LANGUAGES = set(
    """ar bg ca cs da de el en eo es et eu fa fi fr ga grc he hi hr hu hy id it ja ka ko la lt lv nl no pl pt ro ru sa
    sk sl sr sv th tr uk ur vi zh""".split()
)
# Templates that stand within sentences and are still no part of them: citations, notes, maintenance tags, pointers
# to other pages, pronunciations, coordinates and icons. A name that ends in * stands for all that start so.
_NOT_WORDS = re.compile(
    "|".join(
        """#* *:* cite* cita cita_* cit_* sfn* harv* efn* ref* unref* r rp age age_* note* nota* fn footnote* isbn*
        issn oclc doi pmid hdl arxiv google_books webarchive wayback dead_link* ouvrage article lien_web lien_brisé
        literatur internetquelle книга статья cn fact citation_needed* clarif* dubious vague when who whom which where
        why by_whom update* verif* failed_* page_needed *[_-]inline *[_-]stub beleg* quelle* bron* cita_requerida
        carece* fakt нет_аи источник* уточнить 要出典* 来源请求 來源請求 main* see_* further* details* about for other_*
        redirect* distinguish* hatnote portal* commons* wik[it]?* anchor* ancre anker якорь ipa* api respell pron*
        audio* lautschrift mfa мфа afi coord* flagicon* flagdeco drapeau bandera bandiera флаг* *icon legend* infobox*
        *box inflation* url official* imdb* youtube col-* colbegin div_col* clear* toc*""".replace("*", ".*").split()
    )
)
_NOT_A_WORD = re.compile(r"://|\.(?:jpe?g|png|svg|gif|og[gva])$|^#\w+$|\d(?:px|em)\b|^[a-z-]+:\S", re.IGNORECASE)
_ABBREVIATION = re.compile(r"[A-Z]{2,5}\$?")
_SHOWS_ITS_NAME = re.compile(r"\d+[^\W\d]{1,3}|(?:[A-Z][a-z]?\d?)+(?<=\d)[A-Z]?|[IVX]+(?:e|er|re)(?: siècle)?")
_LINE_START = re.compile(r"\n[*#:; ]*$")
_SENTENCE_END = re.compile(r"[.!?。] *$")
_LINE_END = re.compile(r" *(?:\n|$)")
_SENTENCE_GOES_ON = re.compile(r"(?:'')*+(?:[,:’]|'s| +(?!\{\{|''')\S|[\u2e80-\ud7af])")
# Chinese, Japanese and Thai have no spaces, and Korean few, so there a template that touches a word is no footnote.
_HANGS_ON = re.compile(r"(?:[^\W\u0e00-\u0eff\u2e80-\ud7af]|[.,;!?)\]”\3]|[^\s(]\")(?:''+)?$")


def words_of(template: str, before: Sequence[str], after: str) -> str:
    """For the text between a template's braces, in which links and inner templates have been dealt with.

    `before` holds the pieces of text that precede it, and is empty within another template or a link.
    """
    name, _, rest = template.partition("|")
    if rule := _rule(name):
        return rule(rest)
    # A maintenance tag is known by its date.
    if "\n" in template or "|date=" in template:
        return ""
    if before and not _is_in_a_sentence("".join(piece[-8:] for piece in before[-3:]), after):
        return ""
    return _unlisted(name.strip(), _arguments(rest))


@lru_cache(maxsize=4096)
def _rule(written: str) -> _Rule | None:
    name = "_".join(written.lower().replace("_", " ").split()).removeprefix("template:")
    if name in _RULES:
        return _RULES[name]
    if name.startswith("formatnum:"):
        return _fixed(name.partition(":")[2])
    if name.startswith(("birth_date", "death_date", "start_date", "end_date", "birth_year", "death_year")):
        return _date
    if name.startswith("lang-"):
        return _first
    return _fixed("") if len(name) > 100 or _NOT_WORDS.fullmatch(name) else None


def _is_in_a_sentence(before: str, after: str) -> bool:
    if _LINE_START.search(before):
        return bool(_SENTENCE_GOES_ON.match(after))
    return not _HANGS_ON.search(before) and not (_SENTENCE_END.search(before) and _LINE_END.match(after))


def _unlisted(name: str, arguments: list[str]) -> str:
    if not arguments:
        return name if _SHOWS_ITS_NAME.fullmatch(name) else ""  # CO2, 1er, XIXe siècle
    words = [argument for argument in arguments if not _NOT_A_WORD.search(argument)]
    if words and _ABBREVIATION.fullmatch(name):
        return f"{name} {words[0]}"  # RFC 822
    if words and words[0] in _LANGUAGES:
        return words[-1] if len(words) > 1 else ""
    if words and not _NUMBER.fullmatch(words[0]):
        # What follows a language's code is the title on that language's wiki.
        words = words[: next((place for place, word in enumerate(words) if word in _LANGUAGES), None)]
    return " ".join(words)


def _arguments(text: str) -> list[str]:
    """A template's unnamed arguments, and those whose name is a number or "text"."""
    found = []
    for argument in text.split("|"):
        named = _NAMED.match(argument) if "=" in argument[:40] else None
        if not named or named[1].isdigit() or named[1].lower() in _TEXT_ARGUMENTS:
            found.append((named[2] if named else argument).strip())
    return [argument for argument in found if argument]


def _fixed(words: str) -> _Rule:
    return lambda _: words


def _joined(separator: str = " ", *, first: int | None = None, prefix: str = "") -> _Rule:
    return lambda rest: prefix + separator.join(_arguments(rest)[:first])


_first = _joined(first=1)


def _last(rest: str) -> str:
    return "".join(_arguments(rest)[-1:])


def _date(rest: str) -> str:
    """`1879|3|14` is 14 March 1879."""
    year, month, day, *_ = [*_arguments(rest), "", "", ""]
    return f"{day} {_MONTHS.get(month.lstrip('0'), month)} {year}".strip()


def _fraction(rest: str) -> str:
    """`2` is 1/2, `3|4` is 3/4, and `1|3|4` is 1 3/4. A digit may stand right before it."""
    parts = _arguments(rest)[:3]
    *whole, numerator, denominator = parts if len(parts) > 1 else ["1", "".join(parts)]
    return " ".join(["", *whole, f"{numerator}/{denominator}"]) if parts else "/"


def _measurement(rest: str) -> str:
    """`6|ft|2|in|m` is 6 ft 2 in, and `5|to|7|km|mi|0` is 5 to 7 km. The rest says what to convert it to."""
    parts, end = _arguments(rest), 2
    while end + 1 < len(parts) and (parts[end - 1] in _RANGES or _NUMBER.fullmatch(parts[end])):
        end += 2
    return " ".join(parts[:end])


def _value(rest: str) -> str:
    """`1.5|e=3|u=kg` is 1.5e3 kg."""
    named = dict(re.findall(r"\|\s*(e|u)l?\s*=\s*([^|]*)", rest))
    return f"{_first(rest)}{'e' * ('e' in named)}{named.get('e', '')} {named.get('u', '')}".strip()


_LISTED: dict[str, _Rule] = {
    """nowrap nobr nobreak small smaller big larger sc smallcaps em strong var mvar math code kbd samp mono sub sup abbr
    tooltip vanchor vr angbr keypress nts formatnum nihongo ill interlanguage_link flag flagcountry quote blockquote
    cquote bquote quotation sic not_a_typo proper_name linktext underline center isbn_text zitat цитата lien abréviation
    仮リンク link-en нп3 нп5 iw refnec référence_nécessaire citation_needed_span""": _first,
    "lang langx langue transl transliteration script rtl-lang color resize w wikt": _last,
    "unité nombre nb date date- fecha data дата sortname": _joined(),
    "chem chem2": _joined(""),
    "hlist": _joined(", "),
    "ship": _joined(first=2),
    "convert cvt": _measurement,
    "frac sfrac fraction bruch дробь": _fraction,
    "val": _value,
    "as_of": lambda rest: f"As of {_date(rest)}",
    "s s- -s -s- siècle": lambda rest: f"{_first(rest)}e siècle" if re.match("[IVX]+(?:\\||$)", rest) else _first(rest),
    "circa c.": _joined(first=1, prefix="c. "),
    "us$": _joined(first=1, prefix="$"),
    **{sign: _joined(first=1, prefix=sign) for sign in "€£¥₹"},
    "short_description": _fixed(""),
    **{ship: _joined(first=1, prefix=f"{ship.upper()} ") for ship in ("uss", "hms", "rms", "ss", "mv", "sms")},
    "nbsp spaces space thinsp · dot break br": _fixed(" "),
    "ndash snd spaced_ndash spnd mdash mdashb en_dash em_dash": _fixed(" – "),
    "'": _fixed("&#39;"),
    "'s": _fixed("&#39;s"),
    "=": _fixed("&#61;"),
    "pi": _fixed("π"),
}
_RULES = {name: rule for names, rule in _LISTED.items() for name in names.split()}
