"""Which terms can be learned from definitions, when the text never shows them."""

import numpy as np

from dewe_core.arrays import Mask
from dewe_core.corpus.entries import Entries


def in_definitions(entries: Entries, used: Mask, terms: int) -> Mask:
    """The terms on either side of the definitions of the `used` entries. Training on one moves both sides."""
    words, found = entries.definition_terms, np.zeros(terms, bool)
    found[entries.rows[used & (words.lengths > 0)]] = True
    found[words.values[used[words.owners]]] = True
    return found


def defined_by(entries: Entries, known: Mask) -> Mask:
    """The terms whose definition has a `known` word."""
    words, found = entries.definition_terms, np.zeros_like(known)
    found[entries.rows] = words.where(known[words.values]).lengths > 0
    return found
