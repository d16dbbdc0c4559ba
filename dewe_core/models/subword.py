"""Subword skip-gram, which is fastText's model: a word is the mean of its own vector and those of its n-grams."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from dewe_core.arrays import Floats, Ints, Mask, Ragged
from dewe_core.errors import DeweError
from dewe_core.models.kernels.kernel import Scratch, context_step, open_window
from dewe_core.models.kernels.primitives import add_to, prefetch_row, total
from dewe_core.models.kernels.sampling import Blocks, Draw, Sampler, draw_blocks
from dewe_core.models.kernels.simd import LANES, inline, kernel, load, splat, store, table
from dewe_core.models.model import table_bytes
from dewe_core.models.model_settings import SkipGramSettings, SubwordSettings
from dewe_core.models.skipgram import SkipGram
from dewe_core.models.vocabulary import Vocabulary
from dewe_core.space.subwords import Ngrams, Subwords, averaging, known_rows

_ROWS_PER_TERM = 4
"""A generous estimate of the rows that shared n-grams take."""


class Makeup(NamedTuple):
    """A term's vector is the sum of the rows `rows[starts[term]:starts[term + 1]]`, times their weights."""

    starts: Ints
    rows: Ints
    weights: Floats


class Subword(SkipGram):
    """The table `words` has each term's own row, and then the rows of n-grams that several terms share."""

    settings: SubwordSettings

    def __init__(self, vocabulary: Vocabulary, settings: SubwordSettings) -> None:
        if settings.min_ngram > settings.max_ngram:
            raise DeweError(f"min_ngram is {settings.min_ngram}, so max_ngram must be at least that.")
        self._ngrams, size = Ngrams(settings.min_ngram, settings.max_ngram), len(vocabulary)
        found = self._ngrams.of_names(vocabulary.lexicon.terms)
        self._buckets, self._rows = _shared_rows(found.where(vocabulary.in_context[found.owners]), size + 1)
        height = int(self._rows.max(initial=size)) + 1
        own = sparse.diags_array(vocabulary.in_context.astype(np.float32), shape=(size, height))
        self._weights = averaging((known_rows(found, self._buckets, self._rows).bags(height) + own).tocsr())
        super().__init__(vocabulary, settings, height - size - 1)
        weights = self._weights
        self._makeup = Makeup(weights.indptr.astype(np.int64), weights.indices.astype(np.int32), weights.data)
        slots = 1 << (2 * settings.window).bit_length()
        self._windows = [table(2 * slots, settings.dim) for _ in range(settings.threads)]

    @classmethod
    def peak_bytes(cls, vocabulary: Vocabulary, settings: SkipGramSettings) -> float:
        # The n-grams' rows, and their copy in the finished run.
        ngrams = table_bytes((2 * _ROWS_PER_TERM + 2) * len(vocabulary), settings.dim)
        return super().peak_bytes(vocabulary, settings) + ngrams

    @cached_property
    def trained(self) -> Mask:
        """An entry that the text never mentions has a vector if it shares an n-gram with a term that it does."""
        return np.diff(self._weights.indptr) > 0

    def learn(self, blocks: Blocks, thread: int) -> tuple[float, int, float, int]:
        tokens = self.vocabulary.corpus.tokens.values
        own = self.draws[thread], self.scratches[thread], self._windows[thread]
        loss, pairs = learn_subwords(self.words, self.contexts, self._makeup, tokens, blocks, self.sampler, *own)
        return loss, pairs, 0.0, 0

    def vectors(self) -> Floats:
        return (self._weights @ self.words)[:, : self.settings.dim]

    def rows_and_mean(self, rows: Ints) -> tuple[Floats, Floats]:
        mean = np.einsum("i,ij->j", self.vocabulary.shares @ self._weights, self.words)
        return (self._weights[rows] @ self.words)[:, : self.settings.dim], mean[: self.settings.dim]

    def optional_parts(self) -> dict[str, Any]:
        subwords = Subwords(self._ngrams, self._buckets, self._rows, self.words[:, : self.settings.dim])
        return super().optional_parts() | {"subwords": subwords}


def _shared_rows(found: Ragged, first_free: int) -> tuple[Ints, Ints]:
    """The buckets that occur, and a row for each.

    N-grams that occur in just the same terms take just the same steps, so they share a row. Those of a single term
    share its own row. This halves the work and changes only the random first weights.
    """
    buckets, numbers = np.unique(found.values, return_inverse=True)
    by_bucket = Ragged(numbers, found.starts).bags(len(buckets)).tocsc()
    terms = Ragged(by_bucket.indices, by_bucket.indptr)
    # A set of terms is known by the sum of a random number for each.
    keys = np.random.default_rng(0).integers(2**64, size=len(found), dtype=np.uint64)
    sums = np.add.reduceat(keys[terms.values], terms.starts[:-1]) if len(buckets) else keys[:0]
    rows, is_shared = terms.values[terms.starts[:-1]].astype(np.int32), terms.lengths > 1
    rows[is_shared] = first_free + np.unique(sums[is_shared], return_inverse=True)[1]
    return buckets, rows


@inline
def _enter(parts: Floats, makeup: Makeup, term: int, window: Floats, slot: int) -> None:
    """Compose a term's vector in a slot of the window. The window's second half remembers where each slot started."""
    for column in range(0, parts.shape[1], LANES):
        composed = splat(0)
        for j in range(makeup.starts[term], makeup.starts[term + 1]):
            composed += makeup.weights[j] * load(parts, makeup.rows[j], column)
        store(window, slot, column, composed)
        store(window, slot + len(window) // 2, column, composed)


@inline
def _leave(parts: Floats, makeup: Makeup, term: int, window: Floats, slot: int) -> None:
    """As in fastText and gensim, each of a word's parts takes the whole step."""
    for column in range(0, parts.shape[1], LANES):
        step = load(window, slot, column) - load(window, slot + len(window) // 2, column)
        for j in range(makeup.starts[term], makeup.starts[term + 1]):
            add_to(parts, makeup.rows[j], column, step)


@kernel
def learn_subwords(
    parts: Floats,
    contexts: Floats,
    makeup: Makeup,
    tokens: Ints,
    blocks: Blocks,
    sampler: Sampler,
    draw: Draw,
    scratch: Scratch,
    window: Floats,
) -> tuple[float, int]:
    """One pass over some blocks. Returns the summed loss and the number of pairs.

    A word is composed once, as it enters the window. There it takes skip-gram's steps, and it hands their sum to its
    parts as it leaves.
    """
    loss, pairs, block, reach, last_slot = 0.0, 0, 0, sampler.window, len(window) // 2 - 1
    while block < len(blocks.starts):
        size, block = draw_blocks(tokens, blocks, block, sampler, draw)
        losses = splat(0)
        for position in range(-reach, size + reach + 1):
            leaving, entering = position - reach - 1, position + reach
            if leaving >= 0:
                _leave(parts, makeup, draw.outputs[leaving, 0], window, leaving & last_slot)
            if entering < size:
                _enter(parts, makeup, draw.outputs[entering, 0], window, entering & last_slot)
            if entering + 1 < size:
                following = draw.outputs[entering + 1, 0]
                for j in range(makeup.starts[following], makeup.starts[following + 1]):
                    prefetch_row(parts, makeup.rows[j])
            if 0 <= position < size:
                inputs, first = open_window(parts, contexts, position, size, draw, scratch), draw.firsts[position]
                for i in range(inputs):
                    scratch.inputs[i] = (first + i + (first + i >= position)) & last_slot
                rate = blocks.rates[draw.blocks[position]]
                losses += context_step(window, contexts, inputs, position, rate, draw, scratch)
                pairs += inputs
        loss += total(losses)
    return loss, pairs
