"""Lending a corpus's entries to vectors that were made elsewhere, so that they can serve as a reverse dictionary."""

from dataclasses import replace

import numpy as np

from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.identity import Identity
from dewe_core.corpus.loading import as_corpus
from dewe_core.models.indexing import LazyWordIndex
from dewe_core.models.model_settings import ModelSettings
from dewe_core.models.vocabulary import Vocabulary
from dewe_core.space.like_for_like import with_dictionary_of
from dewe_core.space.space import Space


def with_dictionary(space: Space, source: Corpus | str) -> Space:
    """The corpus's terms come first. The space's other terms follow, so that none is lost."""
    corpus = as_corpus(source)
    vocabulary = Vocabulary(corpus, ModelSettings(dim=1, min_count=1))
    lender = Space(
        vocabulary.lexicon,
        np.zeros((len(vocabulary), 0), np.float32),
        space.provenance,
        entries=vocabulary.entries,
        word_index=LazyWordIndex(vocabulary) if vocabulary.entries else None,
    )
    lent = with_dictionary_of(space, lender)
    others = np.setdiff1d(np.arange(len(space)), lent.rows_in(space, np.arange(len(lent))))
    identity = Identity.of(corpus.name, corpus.origin, corpus.digest)
    return replace(
        lent,
        lexicon=lent.lexicon.extended([space.terms[row] for row in others.tolist()]),
        vectors=np.concatenate([lent.vectors, space.learned[others]]),
        # Its own corpus would no longer give these terms, so it has no origin.
        provenance=replace(space.provenance, origin={}, dictionary=[identity.label, list(identity.keys)]),
        opened_from=space.opened_from,
    )
