"""Vectors that are already in memory as a `Space`: any array, or gensim's `KeyedVectors`."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import numpy as np

from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.errors import DeweError, require_texts
from dewe_core.space.exchange.rows import LARGEST_VALUE
from dewe_core.space.provenance import IMPORTED, Provenance
from dewe_core.space.space import Space
from dewe_core.space.subwords import Ngrams, Subwords


def from_vectors(terms: Iterable[str], vectors: Any, name: str) -> Space:
    terms = require_texts(terms, "The terms")
    try:
        with np.errstate(over="ignore"):
            table = np.array(vectors, np.float32, order="C")  # A copy, since a space's vectors are made read-only.
    except (TypeError, ValueError) as error:
        raise DeweError("The vectors must be a table of numbers, with rows of one length.") from error
    if table.ndim != 2 or len(table) != len(terms) or not table.size:
        raise DeweError(f"The vectors need a row for each of the {len(terms):,} terms, and have shape {table.shape}.")
    if repeated := [term for term, count in Counter(terms).items() if count > 1]:
        raise DeweError(f"The term “{repeated[0]}” is given more than once.")
    if "" in terms:
        raise DeweError(f"The term at position {terms.index(''):,} is empty.")
    if not (sound := (np.abs(table) <= LARGEST_VALUE).all(axis=1)).all():
        raise DeweError(f"“{terms[sound.argmin()]}” has a value that is not finite, or is over {LARGEST_VALUE:g}.")
    made = Provenance(IMPORTED, str(name), settings={"dim": table.shape[1]}, started=datetime.now(UTC).isoformat())
    return Space(bare_lexicon(terms), table, made)


def is_from_gensim(source: object) -> bool:
    """Whether it is `KeyedVectors`, or a model that has them. gensim itself is never imported."""
    return hasattr(getattr(source, "wv", source), "index_to_key")


def from_gensim(source: Any, limit: int | None) -> Space:
    keyed = getattr(source, "wv", source)
    space = from_vectors(map(str, keyed.index_to_key[:limit]), keyed.vectors[:limit], "gensim")
    if not getattr(keyed, "bucket", 0):
        return space
    ngrams, buckets = Ngrams(keyed.min_n, keyed.max_n, keyed.bucket, fold_case=False), np.arange(keyed.bucket)
    return replace(space, subwords=Subwords(ngrams, buckets, buckets, np.array(keyed.vectors_ngrams, np.float32)))
