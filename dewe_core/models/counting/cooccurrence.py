"""How often terms occur near each other."""

from typing import Any

import numpy as np
from scipy import sparse

from dewe_core.arrays import Ragged
from dewe_core.models.vocabulary import Vocabulary

_PAIRS_AT_ONCE = 1 << 24
_DISTANCE_BITS = 6


def window_counts(vocabulary: Vocabulary, window: int, by_distance: bool) -> Any:
    """A symmetric sparse matrix of the pairs of terms within a window of each other, in one document.

    With `by_distance`, a pair counts 1 / its distance. As in skip-gram, terms below `min_count` are taken
    out of the text first.
    """
    upper = sparse.csr_array((len(vocabulary), len(vocabulary)), dtype=np.float32)
    for _, batch in vocabulary.corpus.tokens.batches(_PAIRS_AT_ONCE // window):
        upper += _upper_counts(batch.renumbered(vocabulary.rows), len(vocabulary), window, by_distance)
    return upper + upper.T


def expected_cells(vocabulary: Vocabulary, window: int) -> float:
    """How many cells of `window_counts` would be filled if the words were shuffled. Real text fills fewer."""
    counts = vocabulary.lexicon.counts[vocabulary.lexicon.counts > 0]
    bands, terms = np.unique(np.rint(4 * np.log(counts)), return_counts=True)
    typical = np.exp(bands / 4)
    return float(terms @ -np.expm1(-2 * window * np.outer(typical, typical) / counts.sum()) @ terms)


def counting_bytes(vocabulary: Vocabulary, window: int) -> float:
    """The most memory that `window_counts` takes: for one batch of pairs, and for copies of the matrix."""
    pairs = min(_PAIRS_AT_ONCE, window * int(vocabulary.lexicon.counts.sum()))
    return 40 * pairs + 16 * expected_cells(vocabulary, window)


def _upper_counts(text: Ragged, size: int, window: int, by_distance: bool) -> Any:
    """Each pair once, with its lower row first. Sorting packed integers is much quicker than summing duplicates."""
    terms, positions, packed = text.values.astype(np.int64), text.positions, []
    for distance in range(1, window + 1):
        later = np.flatnonzero(positions >= distance)
        a, b = terms[later], terms[later - distance]
        packed.append((np.minimum(a, b) * size + np.maximum(a, b)) << _DISTANCE_BITS | distance)
    pairs = np.concatenate(packed)
    pairs.sort()
    distances = (pairs & (1 << _DISTANCE_BITS) - 1).astype(np.float32)
    pairs >>= _DISTANCE_BITS
    runs = Ragged(pairs, np.append(np.flatnonzero(np.diff(pairs, prepend=-1)), len(pairs)))
    counts = runs.reduce(np.add, 1 / distances) if by_distance else runs.lengths.astype(np.float32)
    rows, columns = np.divmod(pairs[runs.starts[:-1]], size)
    starts = np.searchsorted(rows, np.arange(size + 1))
    return sparse.csr_array((counts, columns.astype(np.int32), starts.astype(np.int32)), (size, size))
