"""All the random draws in a pass over the text: subsampling, window widths and negatives."""

from typing import NamedTuple

import numpy as np

from dewe_core.arrays import Floats, Ints
from dewe_core.models.kernels.groups import GROUP, SLOT
from dewe_core.models.kernels.primitives import below, random_bits
from dewe_core.models.kernels.simd import inline, kernel, table
from dewe_core.models.model_settings import SkipGramSettings

BLOCK = 2048
"""The most tokens in a block. A longer document is cut into several."""
REUSE, APART = 8, 32
"""A set of negatives is used at REUSE positions that are APART tokens from each other.

Its rows stay in the CPU's cache, and windows that overlap still get different negatives.
"""
LOOKAHEAD = 3
"""How many positions ahead a kernel prefetches."""

_CERTAIN = 2**32 - 1


class Sampler(NamedTuple):
    rows: Ints
    """The row of each corpus term, or -1."""
    keep: Ints
    """The probability that each corpus term survives subsampling, out of 2^32 - 1."""
    noise: Ints
    """An alias table for the noise distribution: each cell has a threshold and two rows."""
    window: int
    negatives: int


class Blocks(NamedTuple):
    """Stretches of the corpus for one thread to learn from."""

    starts: Ints
    stops: Ints
    rates: Floats
    tags: Ints
    """A row that joins every window of the block, as a paragraph vector does, or -1."""
    seed: np.uint64


class Draw(NamedTuple):
    """The draws for some of one thread's blocks, laid end to end.

    Every field but `signs` has a row for each position.
    """

    outputs: Ints
    """The position's word, then its negatives, padded with the table's spare row to a whole number of groups."""
    firsts: Ints
    lasts: Ints
    """Where its window begins and ends."""
    blocks: Ints
    random_bits: Ints
    """32 random bits, which decide whether a mention takes a batch of definition steps."""
    signs: Floats
    """For each group: +1 for the true word, -1 for a negative and 0 for padding. In two slots, then an empty one."""


def survival(counts: Ints, subsample: float) -> Floats:
    """The probability that each term's token is kept, by word2vec's formula."""
    ratio = subsample * counts.sum() / np.maximum(counts, 1)
    return np.minimum(np.sqrt(ratio) + ratio, 1) if subsample else np.ones(len(counts))


def sampler(counts: Ints, rows: Ints, settings: SkipGramSettings) -> Sampler:
    """`counts` is for the rows of the vocabulary, and `rows` maps the corpus's terms to them."""
    keep = (np.append(survival(counts, settings.subsample), 0)[rows] * _CERTAIN).astype(np.uint32)
    seen = np.flatnonzero(counts)
    return Sampler(rows, keep, alias_table(counts[seen] ** 0.75, seen), settings.window, settings.negatives)


def alias_table(weights: Floats, rows: Ints) -> Ints:
    """Vose's method: every cell holds an equal share of the weight, from at most two rows."""
    shares = (weights * len(weights) / weights.sum()).tolist()
    others = list(range(len(shares)))
    under = [row for row, share in enumerate(shares) if share < 1]
    over = [row for row, share in enumerate(shares) if share >= 1]
    while under and over:
        row, donor = under.pop(), over[-1]
        others[row] = donor
        shares[donor] -= 1 - shares[row]
        if shares[donor] < 1:
            under.append(over.pop())
    return np.column_stack([np.clip(shares, 0, 1) * _CERTAIN, rows[others], rows]).astype(np.uint32)


def empty_draw(negatives: int, spare_row: int) -> Draw:
    groups, room = negatives // GROUP + 1, 2 * BLOCK
    signs = table(groups, 3 * SLOT)
    signs[:, :GROUP].flat[: negatives + 1] = [1] + [-1] * negatives
    signs[:, SLOT : 2 * SLOT] = signs[:, :SLOT]
    outputs = np.full((room + LOOKAHEAD, groups * GROUP), spare_row, np.int32)
    firsts, lasts, blocks = np.zeros((3, room), np.int32)
    return Draw(outputs, firsts, lasts, blocks, np.zeros(room, np.uint32), signs)


@inline
def reuses_negatives(position: int) -> bool:
    return position // APART % REUSE > 0


@kernel
def draw_blocks(tokens: Ints, blocks: Blocks, block: int, sampler: Sampler, draw: Draw) -> tuple[int, int]:
    """Fill `draw` from as many blocks as fit, from `block` on. Returns the number of positions, and the next block."""
    outputs, noise = draw.outputs, sampler.noise
    size, noise_seed = 0, random_bits(~blocks.seed, blocks.starts[block])
    reach = 1 + below(noise_seed, sampler.window)
    while block < len(blocks.starts) and size <= BLOCK:
        first = size
        for place in range(blocks.starts[block], blocks.stops[block]):
            # Writing first and counting after avoids a branch that the CPU could not predict.
            bits = random_bits(blocks.seed, place)
            outputs[size, 0], draw.random_bits[size] = max(sampler.rows[tokens[place]], 0), bits >> np.uint64(32)
            size += np.uint32(bits) < sampler.keep[tokens[place]]
        for position in range(first, size):
            # Taking the widths in turn is as fair as drawing them, and the CPU can predict the loops over a window.
            reach = 1 if reach == sampler.window else reach + 1
            draw.firsts[position], draw.lasts[position] = max(position - reach, first), min(position + reach, size - 1)
            draw.blocks[position] = block
        block += 1
    for position in range(size):
        for negative in range(1, sampler.negatives + 1):
            if reuses_negatives(position):
                outputs[position, negative] = outputs[position - APART, negative]
            else:
                bits = random_bits(noise_seed, position * sampler.negatives + negative)
                cell = below(bits, len(noise))
                outputs[position, negative] = noise[cell, 1 + (np.uint32(bits) < noise[cell, 0])]
    return size, block
