"""All that is random in a pass over a block of text: which words stay, how wide each window is, the negatives."""

from typing import NamedTuple

import numpy as np

from dewe_core.arrays import Floats, Ints
from dewe_core.models.primitives import below, random_bits
from dewe_core.models.settings import Settings
from dewe_core.models.simd import LANES, kernel, table

BLOCK = 2048
"""The most tokens in a block. A longer document is cut into several."""
GROUP = 6
"""Outputs are scored this many at a time, which is the true word and the usual five negatives."""
LOOKAHEAD = 2
"""How many positions ahead a kernel prefetches."""

_CERTAIN = 2**32 - 1


class Sampler(NamedTuple):
    rows: Ints
    """The row of each corpus term, or -1."""
    keep: Ints
    """The chance that each corpus term survives subsampling, out of 2^32 - 1."""
    noise: Ints
    """An alias table for the noise distribution: each cell has a threshold and two rows."""
    window: int
    negatives: int


class Draw(NamedTuple):
    """One thread's block, as drawn."""

    outputs: Ints
    """For each position: its word, its negatives, then the table's spare row up to a whole number of groups."""
    reach: Ints
    """For each position, how far its window extends each way."""
    signs: Floats
    """For each group of outputs, +1 for the true word, -1 for a negative and 0 for padding."""


def survival(counts: Ints, subsample: float) -> Floats:
    """The chance that each term's token is kept, by word2vec's formula."""
    ratio = subsample * counts.sum() / np.maximum(counts, 1)
    return np.minimum(np.sqrt(ratio) + ratio, 1) if subsample else np.ones(len(counts))


def sampler(counts: Ints, rows: Ints, settings: Settings) -> Sampler:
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
    groups = negatives // GROUP + 1
    signs = table(groups, LANES)
    signs[:, :GROUP].flat[: negatives + 1] = [1] + [-1] * negatives
    return Draw(np.full((BLOCK + LOOKAHEAD, groups * GROUP), spare_row, np.int32), np.zeros(BLOCK, np.int32), signs)


@kernel
def draw_block(tokens: Ints, start: int, stop: int, seed: np.uint64, sampler: Sampler, draw: Draw) -> int:
    """Fill `draw` from `tokens[start:stop]`, and return the number of positions."""
    outputs, noise = draw.outputs, sampler.noise
    size = 0
    for place in range(start, stop):
        # Writing first and counting after avoids a branch that the CPU could not predict.
        bits = random_bits(seed, place)
        outputs[size, 0] = max(sampler.rows[tokens[place]], 0)
        draw.reach[size] = 1 + below(bits, sampler.window)
        size += np.uint32(bits) < sampler.keep[tokens[place]]
    for position in range(size):
        for negative in range(1, sampler.negatives + 1):
            bits = random_bits(~seed, (start + position) * sampler.negatives + negative)
            cell = below(bits, len(noise))
            outputs[position, negative] = noise[cell, 1 + (np.uint32(bits) < noise[cell, 0])]
    return size
