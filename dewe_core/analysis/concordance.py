"""A term in its contexts, as they were written."""

from typing import TYPE_CHECKING

import numpy as np

from dewe_core.arrays import Ints
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.errors import require_count

if TYPE_CHECKING:
    import pandas as pd

_FIRST_REACH = 400
"""In characters."""


def concordance(corpus: Corpus, name: str, most: int = 20, window: int = 8) -> pd.DataFrame:
    """Up to `most` mentions, spread evenly through the corpus, with `window` words on each side.

    Columns: before, mention, after, document.

    >>> import dewe_core as dewe
    >>> dewe.concordance(dewe.load_corpus(["The cat sat down."]), "cat", window=1).to_numpy().tolist()
    [['The', 'cat', 'sat', '']]
    """
    import pandas as pd

    places = places_of(corpus, corpus.lexicon.require(name))
    shown = min(len(places), require_count(most, "most"))
    places = places[np.linspace(0, len(places) - 1, shown).round().astype(int)]
    documents = np.searchsorted(corpus.tokens.starts, places, "right") - 1
    window, lines = require_count(window, "window"), []
    for number, place in zip(documents.tolist(), (places - corpus.tokens.starts[documents]).tolist(), strict=True):
        document = corpus.documents[number]
        if corpus.as_given:
            parts = _tokens_around(corpus.lexicon, corpus.tokens[number], place, window)
        else:
            parts = _around(corpus.lexicon, document.text, corpus.tokens[number], place, window)
        lines.append([*(" ".join(part.split()) for part in parts), document.title])
    return pd.DataFrame(lines, columns=["before", "mention", "after", "document"])


def places_of(corpus: Corpus, term: int) -> Ints:
    """Where a term of the corpus's lexicon is among its tokens."""
    tokens = corpus.tokens
    return np.concatenate(
        [np.flatnonzero(batch.values == term) + tokens.starts[documents.start] for documents, batch in tokens.batches()]
    )


def _tokens_around(lexicon: Lexicon, terms: Ints, place: int, window: int) -> tuple[str, ...]:
    pieces = terms[max(place - window, 0) : place], terms[place : place + 1], terms[place + 1 : place + 1 + window]
    return tuple(" ".join(lexicon.terms[term] for term in piece.tolist()) for piece in pieces)


def _around(lexicon: Lexicon, text: str, terms: Ints, place: int, window: int) -> tuple[str, str, str]:
    """The text before, of and after one of a document's terms.

    Reading a long document takes too long, so this reads outward from about the right spot until it meets those terms.
    """
    text = lexicon.tokenizer.normalize(text)
    # One more term beyond each end of the window shows that the cut did not split a term inside it.
    first, middle, reach = max(place - window - 1, 0), len(text) * place // len(terms), _FIRST_REACH
    wanted = terms[first : place + window + 2].tolist()
    while True:
        piece = text[max(middle - reach, 0) : middle + reach]
        found, spans = _read(lexicon, piece)
        if len(piece) == len(text):
            break
        if starts := [at for at in range(len(found)) if found[at : at + len(wanted)] == wanted]:
            place += starts[0] - first
            break
        reach *= 3
    start, end = spans[place]
    begin = spans[place - window][0] if place >= window else 0
    stop = spans[place + window][1] if place + window < len(spans) else len(piece)
    return piece[begin:start], piece[start:end], piece[end:stop]


def _read(lexicon: Lexicon, text: str) -> tuple[list[int], list[tuple[int, int]]]:
    """The terms of a text, and where each starts and ends."""
    terms, spans, end = [], [], 0
    for words, term in lexicon.read(text):
        start = text.find(words.partition(" ")[0], end)
        for word in words.split(" "):
            end = text.find(word, end) + len(word)
        if term >= 0:
            terms.append(term)
            spans.append((start, end))
    return terms, spans
