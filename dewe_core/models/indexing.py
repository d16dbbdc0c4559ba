"""Building a `WordIndex` from the corpus that a model trained on."""

import threading
from typing import Any

import numpy as np
from scipy import sparse

from dewe_core.arrays import Ragged
from dewe_core.models.vocabulary import Vocabulary
from dewe_core.space.word_index import WordIndex

_MENTION_WINDOW = 6
_OPENING_WORDS = 15


class LazyWordIndex:
    """Builds the index at the first call, once for all the spaces of one training."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._index: WordIndex | None = None
        self._lock = threading.Lock()

    def __call__(self) -> WordIndex:
        with self._lock:
            self._index = self._index or _build(self._vocabulary)
        return self._index


def index_bytes(vocabulary: Vocabulary) -> int:
    """The most memory that building the index takes, as measured on dictionaries and encyclopedias."""
    entries = vocabulary.entries
    text = int(vocabulary.corpus.tokens.lengths[vocabulary.document_entries >= 0].sum())
    return 20 * text + 100 * len(entries.sense_terms.values) + 1000 * len(entries)


def _build(vocabulary: Vocabulary) -> WordIndex:
    corpus, entries = vocabulary.corpus, vocabulary.entries
    stems, of_terms = corpus.lexicon.number_stems()
    to_stems = of_terms.bags(len(stems))
    terms = len(corpus.lexicon.terms)

    senses = corpus.entries.sense_terms.take(corpus.entries.senses_of(vocabulary.kept_entries).values)
    # Definitions count again beside the text, which in a glossary does not hold them at all.
    definitions = Ragged(senses.values, senses.starts[entries.sense_starts])
    texts = definitions.bags(terms)
    for documents, batch in corpus.tokens.batches(1 << 22):
        owners = vocabulary.document_entries[documents]
        defining = np.flatnonzero(owners >= 0)
        to_entries = sparse.csr_array(
            (np.ones(len(defining), np.float32), (owners[defining], defining)), (len(entries), len(batch))
        )
        texts += to_entries @ batch.bags(terms)
    links = entries.links.bags(len(entries))
    names = Ragged(corpus.entries.rows[vocabulary.kept_entries], np.arange(len(entries) + 1)).bags(terms)
    first_senses = senses.positions < _OPENING_WORDS
    first_senses &= np.isin(senses.owners, entries.sense_starts)
    openings = definitions.where(first_senses).bags(terms)
    fields = {
        "text": texts,
        "around its mentions": _around_mentions(vocabulary),
        "names of linked entries": (links + links.T) @ names,
        "openings that link to it": links.T @ openings,
    }
    by_stem = {name: counts @ to_stems for name, counts in fields.items()}
    return WordIndex.of(stems, by_stem, senses.bags(terms) @ to_stems)


def _around_mentions(vocabulary: Vocabulary) -> Any:
    tokens, mentions = vocabulary.corpus.tokens, vocabulary.mentions
    documents = np.searchsorted(tokens.starts, mentions.values, "right")[:, None] - 1
    offsets = np.delete(np.arange(-_MENTION_WINDOW, _MENTION_WINDOW + 1), _MENTION_WINDOW)
    places = mentions.values[:, None] + offsets
    inside = (places >= tokens.starts[documents]) & (places < tokens.starts[documents + 1])
    around = Ragged(places.ravel(), mentions.starts * len(offsets)).where(inside.ravel())
    return Ragged(tokens.values[around.values], around.starts).bags(len(vocabulary.corpus.lexicon.terms))
