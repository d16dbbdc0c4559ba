"""Reading a table of rated word pairs."""

import math
import re
import unicodedata
from pathlib import Path

import numpy as np
import pandas as pd

from dewe_core.arrays import Floats
from dewe_core.errors import DeweError
from dewe_core.io.tables import Row, read_table

# Each pattern is tried on a heading's words, in lower case and with single spaces.
_WORD = re.compile(
    r"^((first|second|left|right) )?(w|word|term|concept|lemma|noun|cue|prime|target)( ?([12ab]|one|two))?$"
)
_LABEL = re.compile(r"\b(id|pos|tag|type|class|category|relation|group|set|split|source|lang|language|notes?)\b")
_NOT_A_RATING = re.compile(
    r"\b(id|index|no|nr|row|item|pair|n|num|number|count|raters|annotators|judges|participants|votes"
    r"|sd|std|stdev|stddev|se|sem|deviation|error|var|variance|ci|min|max|freq|frequency|length|time|rt|year)\b"
)
_RATING = re.compile(r"\b(ratings?|scores?|sim(?! assoc)|simlex|similarity|relatedness|judge?ments?|gold|human)\b")
_MEAN = re.compile(r"\b(mean|average|avg)\b")


def read_pairs(path: Path) -> pd.DataFrame:
    """Read two columns of words and one of ratings. If the table has more, its headings say which to use."""
    return pairs_in(read_table(path, "\t;,| "), path.name)


def pairs_in(table: list[Row], name: str) -> pd.DataFrame:
    header, rows = _header_and_body(table)
    numbers = np.array([[_number(cell) for cell in row.cells] for row in rows], ndmin=2)
    filled = np.isfinite(numbers).sum(axis=0)
    numeric = 2 * filled > filled.max(initial=0)
    if (~numeric).sum() < 2 or not numeric.any():
        raise DeweError(f"{name} needs two columns of words and one of ratings, as numbers.")
    header = header or [""] * len(numeric)
    words = _word_columns(np.flatnonzero(~numeric).tolist(), header)
    ratings = _rating_columns(np.flatnonzero(numeric).tolist(), header, numbers, words[1])
    if ratings[0] in _matching(_NOT_A_RATING, header) - _matching(_RATING, header):
        raise DeweError(f"{name} has no ratings: its numbers are headed “{header[ratings[0]]}”.")
    if len(ratings) > 1:
        names = ", ".join(f"“{header[column]}”" if header[column] else f"column {column + 1}" for column in ratings)
        raise DeweError(f"{name} has several columns that could be the rating: {names}. Head one of them “rating”.")
    for (line, cells), value in zip(rows, numbers[:, ratings[0]], strict=True):
        if not (np.isfinite(value) and all(cells[column] for column in words)):
            raise DeweError(f"{name}, line {line}: expected two words and a rating, not “{' '.join(cells)[:80]}”.")
    pairs = [[row.cells[column] for column in words] for row in rows]
    return pd.DataFrame(pairs, columns=["word 1", "word 2"]).assign(rating=numbers[:, ratings[0]])


def _header_and_body(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The header is the first row of three cells or more, unless that is a pair. `#` starts a comment."""
    wide = (place for place, row in enumerate(rows) if sum(map(bool, row.cells)) > 2)
    first = next((place for place in wide if not _is_comment(rows[place]) or _names_words(rows[place])), 0)
    cells = rows[first].cells
    # A header may number its raters.
    has_header = _names_words(rows[first]) or not any(math.isfinite(_number(cell)) for cell in cells)
    return cells if has_header else [], [row for row in rows[(first + 1) * has_header :] if not _is_comment(row)]


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith("#")


def _names_words(row: Row) -> bool:
    """Whether a row has the headings of two words and a rating."""
    words, ratings, means = (_matching(pattern, row.cells) for pattern in (_WORD, _RATING, _MEAN))
    return len(words) > 1 and bool(ratings or means)


def _word_columns(columns: list[int], header: list[str]) -> list[int]:
    headed = [column for column in columns if column in _matching(_WORD, header)]
    unlabeled = [column for column in columns if column not in _matching(_LABEL, header)]
    return next(found[:2] for found in (headed, unlabeled, columns) if len(found) > 1)


def _rating_columns(columns: list[int], header: list[str], numbers: Floats, second_word: int) -> list[int]:
    """Each test narrows the columns of numbers down, unless it would leave none."""
    every = set(columns)
    tests = [
        {column for column in columns if _spelled(header[column]) == "rating"},
        every - _matching(_NOT_A_RATING, header),
        _matching(_RATING, header) | _matching(_MEAN, header),
        _matching(_MEAN, header),
        # A column of whole numbers before the words is a row number.
        {column for column in columns if column > second_word or (numbers[:, column] % 1).any()},
    ]
    if not any(header):  # Among whole numbers, which are counts or single ratings, the fraction is the mean.
        tests.append({column for column in columns if (numbers[:, column] % 1 > 0).any()})
    for passing in tests:
        every = every & passing or every
    return sorted(every)


def _matching(pattern: re.Pattern[str], header: list[str]) -> set[int]:
    return {column for column, cell in enumerate(header) if pattern.search(_spelled(cell))}


def _spelled(heading: str) -> str:
    """A heading as lower-case words, so that `meanRating`, `MEAN_RATING` and `Mean rating:` are the same."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower()))


def _number(cell: str) -> float:
    """A rating is small, so a comma in one is a decimal comma."""
    try:
        return float(unicodedata.normalize("NFKC", cell).replace(",", "."))
    except ValueError:
        return math.nan
