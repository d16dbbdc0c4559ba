"""Reading sums of terms, such as `sushi - Japan + Italy`. Nothing in them is ever run as code."""

import re
from collections import defaultdict

from dewe_core.corpus.lexicon import Lexicon
from dewe_core.errors import DeweError

Sum = dict[int, float]
"""The coefficient of each term's row, in the order of first mention."""

LONGEST_EXPRESSION = 300
_NUMBER = r"(\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})"
_SIGNS = re.compile(r"[-+−–\s]*")
_FACTOR = re.compile(rf"{_NUMBER}\s*[*×]\s*")
_SCALING = re.compile(rf"\s*([*×/])\s*{_NUMBER}")
_QUOTED = re.compile(r'["“]([^"”]+)["”]')
# Two pluses at the end of a name belong to it, so an unknown `F++` is never read as `F`.
_NAME_END = re.compile(r"[-−–*×/)]|$|(?<=\s)\+|(?<=\+\+)\+|(?<!\+)\+(?!\+)")
_INNER_HYPHEN = re.compile(r"(?<=\w)-(?=\w)")
_SPACED_SIGN = re.compile(r"\s[-+−–]")


def parse(text: str, lexicon: Lexicon) -> Sum:
    """Terms, +, -, brackets, and * or / by a number. The longest known name wins, so `C++-C` has two terms."""
    if len(text) > LONGEST_EXPRESSION:
        raise DeweError(f"The expression has {len(text):,} characters, and the limit is {LONGEST_EXPRESSION}.")
    parser = _Parser(text.strip(), lexicon)
    total = parser.sum()
    if parser.rest:
        raise DeweError(f"Expected + or - before “{parser.rest}”. Terms can be added, and scaled by a number.")
    return total


class _Parser:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.rest, self._lexicon = text, lexicon
        # Someone who puts spaces around signs means `x-ray` as one name, even if only `x` and `ray` are known.
        self._hyphens_join = bool(_SPACED_SIGN.search(text))

    def sum(self) -> Sum:
        total: Sum = defaultdict(float)
        while not total or self.rest.startswith(tuple("+-−–")):
            signs = self._take(_SIGNS)
            scale = (-1.0) ** sum(map(signs[0].count, "-−–")) if signs else 1.0
            if factor := self._take(_FACTOR):
                scale *= float(factor[1])
            operand = self._operand()
            if scaling := self._take(_SCALING):
                if scaling[1] == "/" and not float(scaling[2]):
                    raise DeweError("The expression divides by zero.")
                scale *= float(scaling[2]) ** (-1 if scaling[1] == "/" else 1)
            for row, coefficient in operand.items():
                total[row] += scale * coefficient
            self.rest = self.rest.lstrip()
        return dict(total)

    def _operand(self) -> Sum:
        if quoted := self._take(_QUOTED):
            return {self._lexicon.require(quoted[1]): 1}
        if not self.rest.startswith("("):
            return {self._name(): 1}
        self.rest = self.rest[1:]
        inner = self.sum()
        if not self.rest.startswith(")"):
            raise DeweError("A bracket in the expression is never closed.")
        self.rest = self.rest[1:]
        return inner

    def _name(self) -> int:
        text = self.rest
        if not text or text.startswith(")"):
            raise DeweError(f"A term is missing {f'before “{text}”' if text else 'at the end of the expression'}.")
        ends = [end.start() for end in _NAME_END.finditer(text, 1)]
        ends = [end for end in ends if not (self._hyphens_join and _INNER_HYPHEN.match(text, end))]
        for end in reversed(ends):
            if (row := self._lexicon.find(text[:end].strip())) is not None:
                self.rest = text[end:]
                return row
        return self._lexicon.require(text[: ends[0]].strip())

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.rest):
            self.rest = self.rest[found.end() :]
        return found
