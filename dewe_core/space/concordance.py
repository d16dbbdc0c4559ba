"""A term in its contexts, as they were written."""

import unicodedata
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from dewe_core.arrays import Ints
from dewe_core.corpus.corpus import Corpus
from dewe_core.errors import require_count

if TYPE_CHECKING:
    import pandas as pd


def concordance(corpus: Corpus, name: str, most: int = 20, window: int = 8) -> "pd.DataFrame":
    """Up to `most` mentions, spread evenly through the corpus, with `window` words on each side.

    Columns: before, mention, after, document.
    """
    import pandas as pd

    places = places_of(corpus, corpus.lexicon.require(name))
    shown = min(len(places), require_count(most, "most"))
    places = places[np.linspace(0, len(places) - 1, shown).round().astype(int)]
    documents = np.searchsorted(corpus.tokens.starts, places, "right") - 1
    window, read = require_count(window, "window"), cache(lambda document: _read(corpus, document))
    lines = []
    for document, place in zip(documents.tolist(), (places - corpus.tokens.starts[documents]).tolist(), strict=True):
        title, text, spans = read(document)
        start, end = spans[place]
        first = spans[place - window][0] if place >= window else 0
        last = spans[place + window][1] if place + window < len(spans) else len(text)
        lines.append(
            [*(" ".join(part.split()) for part in (text[first:start], text[start:end], text[end:last])), title]
        )
    return pd.DataFrame(lines, columns=["before", "mention", "after", "document"])


def places_of(corpus: Corpus, term: int) -> Ints:
    """Where a term of the corpus's lexicon is among its tokens."""
    tokens = corpus.tokens
    return np.concatenate(
        [np.flatnonzero(batch.values == term) + tokens.starts[documents.start] for documents, batch in tokens.batches()]
    )


def _read(corpus: Corpus, number: int) -> tuple[str, str, list[tuple[int, int]]]:
    """A document's title and text, and where each of its tokens starts and ends."""
    document = corpus.documents[number]
    text = unicodedata.normalize("NFC", document.text).replace("’", "'")
    spans, end = [], 0
    for words, term in corpus.lexicon.read(text):
        start = text.find(words.partition(" ")[0], end)
        for word in words.split(" "):
            end = text.find(word, end) + len(word)
        if term >= 0:
            spans.append((start, end))
    return document.title, text, spans
