"""A number or a date under a spreadsheet's format code (ECMA-376, part 1, section 18.8.31), in English."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|y+|m+|d+|h+|s+(?:\.0+)?|e[+-]0+|.', re.I | re.S)
_PLACEHOLDERS = ("0", "#", "?")
_DATE_CODES = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A"}
_LOCAL_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd h:mm"}
"""Excel shows these built-in formats in the order of the reader's own country, which the file does not record."""
_EPOCH = datetime(1899, 12, 31)
_ROUNDING = Context(prec=999, rounding=ROUND_HALF_UP)


def formatted(value: float | date | time | timedelta, code: str) -> str:
    """`formatted(0.5, "0%")` is "50%", and `formatted(date(2024, 3, 1), "d-mmm")` is "1-Mar"."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(_LOCAL_DATES.get(code, code)):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if not isinstance(value, int | float):
        return _moment(value, sections[0])
    if re.search(r"\[[<>=]", code):  # Conditions are rare, and the plain value is never wrong.
        return _general(value)
    # The sections are for positive numbers, negative ones and zero.
    place = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    if place and sections[place] == ["@"]:
        place = 0
    sign = "-" if value < 0 and not place else ""
    return (sign + _number(abs(value), sections[place])).strip() or _general(value)


def _general(value: float) -> str:
    """Spreadsheets keep 15 digits, so 0.1 + 0.2 is 0.3."""
    return str(value) if isinstance(value, int) else f"{value:.15g}".upper()


def _literal(token: str) -> str:
    if token.startswith("["):  # A currency, as in [$€-407], or else a color or a language.
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return {'"': token[1:-1], "\\": token[1:], "_": "", "*": ""}.get(token[0], token)


def _number(value: float, tokens: list[str]) -> str:
    places = [place for place, token in enumerate(tokens) if token in _PLACEHOLDERS]
    if not places:
        return "".join(_general(value) if token.lower() in ("general", "@") else _literal(token) for token in tokens)
    start, end = places[0] - (tokens[places[0] - 1 : places[0]] == ["."]), places[-1] + 1
    while end < len(tokens) and re.fullmatch(r"[,./\d]|[eE][+-]0+", tokens[end]):
        end += 1
    number = Decimal(_general(value)) * 100 ** tokens.count("%")
    digits = _digits(number, "".join(map(_literal, tokens[start:end])))
    return "".join([*map(_literal, tokens[:start]), digits, *map(_literal, tokens[end:])])


def _digits(number: Decimal, pattern: str) -> str:
    if fraction := re.fullmatch(r"([#0?]+ +)?[#0?]+/(?:([#0?]+)|(\d+))", pattern):
        whole = int(number) if fraction[1] else 0
        if fraction[2]:
            top, bottom = Fraction(number - whole).limit_denominator(10 ** len(fraction[2]) - 1).as_integer_ratio()
        else:
            top, bottom = round((number - whole) * int(fraction[3])), int(fraction[3])
        return f"{whole or ''} {top}/{bottom}".strip() if top % bottom else str(whole + top // bottom)
    if scientific := re.fullmatch(r"(.*)([eE])([+-])(0+)", pattern):
        power = number.adjusted() if number else 0
        sign = "-" if power < 0 else scientific[3].strip("-")
        mantissa = _digits(number.scaleb(-power), scientific[1])
        return f"{mantissa}{scientific[2]}{sign}{abs(power):0{len(scientific[4])}}"

    number /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    before, _, after = pattern.rstrip(",").partition(".")
    rounded = number.quantize(Decimal(1).scaleb(-sum(map(after.count, _PLACEHOLDERS))), context=_ROUNDING)
    integer, _, decimals = format(rounded, ",f" if "," in before else "f").partition(".")
    integer = integer.lstrip("0").zfill(before.count("0"))
    for offset, character in enumerate(reversed(before.replace(",", ""))):  # As in 000-0000.
        if character not in _PLACEHOLDERS and offset <= len(integer):
            integer = integer[: len(integer) - offset] + character + integer[len(integer) - offset :]
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return f"{integer}.{decimals}".rstrip(".") or "0"


def _moment(value: date | time | timedelta, tokens: list[str]) -> str:
    if isinstance(value, timedelta):
        moment = _EPOCH + value
    elif isinstance(value, time):
        moment = datetime.combine(_EPOCH, value)
    else:
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    codes = {place: token.lower() for place, token in enumerate(tokens) if re.match(r"[ymdhs]|\[[hms]+\]", token, re.I)}
    if not codes:
        return str(value).removesuffix(" 00:00:00")
    twelve_hours = any(token.lower() in ("am/pm", "a/p") for token in tokens)
    shown = [moment.strftime("%p") if token.lower() in ("am/pm", "a/p") else _literal(token) for token in tokens]
    units = ["", *(code.lstrip("[")[0] for code in codes.values()), ""]
    for (place, code), previous, following in zip(codes.items(), units, units[2:], strict=False):
        if code.startswith("["):  # Elapsed time.
            shown[place] = str(int((moment - _EPOCH).total_seconds()) // {"h": 3600, "m": 60, "s": 1}[code[1]])
        elif code[0] == "y" or (code[0] in "md" and len(code) > 2):
            shown[place] = moment.strftime(_DATE_CODES.get(code[:4], "%Y"))
        else:
            number = {
                "d": moment.day,
                "m": moment.minute if previous == "h" or following == "s" else moment.month,
                "h": (moment.hour % 12 or 12) if twelve_hours else moment.hour,
                "s": moment.second,
            }[code[0]]
            letters, point, zeros = code.partition(".")
            shown[place] = f"{number:0{len(letters)}}{point}{f'{moment.microsecond:06}'[: len(zeros)]}"
    return "".join(shown)
