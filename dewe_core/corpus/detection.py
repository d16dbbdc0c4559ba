"""Telling a corpus's language from its text. In doubt it is English."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain

from dewe_core.corpus.document import Document, Redirect
from dewe_core.corpus.languages import ENGLISH, NO_LANGUAGE, stemmer_for

_READ_AHEAD = 500_000
"""In characters. The tokenizer needs the language, so only the start of a corpus can show it."""
_PIECES, _PIECE = 40, 100

_ENGLISH_WORDS = {"the", "and", "that", "with", "which", "from"}
"""A tenth of English prose, and next to nothing of any other language."""
_ENGLISH_SHARE = 0.035

# Leads in log-likelihood. That over English grows about as the root of the text's length. Lists of English terms
# often look Latin, or like some language with little training text, so a language with no stemmer needs more.
_LEAST_LEAD = 25
_LEAD_WITH_A_STEMMER, _LEAD_WITHOUT = 5, 11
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
    """One of `LANGUAGES`."""
    if len(text) > _PIECES * _PIECE:
        text = " ".join(text[start : start + _PIECE] for start in range(0, len(text), len(text) // _PIECES))
    words = text.lower().split()
    if sum(word in _ENGLISH_WORDS for word in words) >= _ENGLISH_SHARE * len(words):
        return ENGLISH  # This spares most corpora the half second that the model takes to load.

    import py3langid

    scores = dict(py3langid.rank(text.encode(errors="replace").decode()))
    leads = {code: score - scores["en"] for code, score in scores.items()}
    stemmed = max((code for code in leads if stemmer_for(code) != NO_LANGUAGE), key=leads.__getitem__)
    best, root = max(leads.values()), math.sqrt(len(text))
    if best > max(_LEAST_LEAD, _LEAD_WITHOUT * root, leads[stemmed] + _CLOSE):
        return NO_LANGUAGE
    if leads[stemmed] > max(_LEAST_LEAD, _LEAD_WITH_A_STEMMER * root, best - _CLOSE):
        return stemmer_for(stemmed)
    return ENGLISH
