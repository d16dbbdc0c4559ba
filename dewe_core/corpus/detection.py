"""Detecting the language of a corpus from its text. If the evidence is weak, it is taken to be English."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain

from dewe_core.corpus.document import Document, Redirect
from dewe_core.corpus.languages import ENGLISH, NO_LANGUAGE, stemmer_for

_READ_AHEAD = 500_000
"""How many characters are read first. The tokenizer needs the language, so only the start of a corpus is used."""
_PIECES, _PIECE = 40, 100

_FUNCTION_WORDS = {
    ENGLISH: {"the", "and", "that", "with", "which", "from"},
    "yiddish": {"און", "איז", "דער", "פון", "פֿון", "מיט", "ניט", "נישט", "וואס", "וואָס", "װאָס"},
}
"""These make up a tenth of the prose in their language, and almost none of any other.

They spare English corpora the half second that the model takes to load. The model does not know Yiddish.
"""
_FUNCTION_WORD_SHARE = 0.035

# A language must beat English by these margins of log-likelihood. The last two are multiplied by the square root of
# the text's length. A list of English terms often looks like Latin, or like a language for which the model had little
# training text, so a language with no stemmer needs the larger margin.
_LEAST_MARGIN = 25
_MARGIN_WITH_A_STEMMER, _MARGIN_WITHOUT = 5, 11
_CLOSE = 10
"""A few words cannot tell Russian from Bulgarian, and then the language that has a stemmer is the better guess."""


def with_language(source: Iterable[Document | Redirect], language: str) -> tuple[Iterator[Document | Redirect], str]:
    """The whole source, and its language if none is named."""
    items = iter(source)
    start: list[Document | Redirect] = []
    texts: list[str] = []
    size = 0
    while not language and size < _READ_AHEAD and (item := next(items, None)) is not None:
        start.append(item)
        if isinstance(item, Document):
            texts.append(" ".join([item.text[:_READ_AHEAD], *(d for d in item.definitions if d != item.text)]))
            size += len(texts[-1]) + 1
    return chain(start, items), language or detect_language(" ".join(texts))


def detect_language(text: str) -> str:
    """The one of `LANGUAGES` that a text is in. A long text is sampled at even intervals."""
    if len(text) > _PIECES * _PIECE:
        text = " ".join(text[start : start + _PIECE] for start in range(0, len(text), len(text) // _PIECES))
    words = text.lower().split()
    for language, function_words in _FUNCTION_WORDS.items():
        if sum(word in function_words for word in words) >= _FUNCTION_WORD_SHARE * len(words):
            return language

    import py3langid

    scores = dict(py3langid.rank(text.encode(errors="replace").decode()))
    margins = {code: score - scores["en"] for code, score in scores.items()}
    stemmed = max((code for code in margins if stemmer_for(code) != NO_LANGUAGE), key=margins.__getitem__)
    best, root = max(margins.values()), math.sqrt(len(text))
    if best > max(_LEAST_MARGIN, _MARGIN_WITHOUT * root, margins[stemmed] + _CLOSE):
        return NO_LANGUAGE
    if margins[stemmed] > max(_LEAST_MARGIN, _MARGIN_WITH_A_STEMMER * root, best - _CLOSE):
        return stemmer_for(stemmed)
    return ENGLISH
