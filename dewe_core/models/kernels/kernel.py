"""The kernel of skip-gram (Eq. 3) and DEWE (Eq. 5). reference.py has the same two steps in plain numpy.

Threads share the tables without locks, as in word2vec.
"""

from typing import NamedTuple

import numpy as np

from dewe_core.arrays import Floats, Ints
from dewe_core.models.kernels.groups import (
    GROUP,
    SLOT,
    add_times,
    add_to_group,
    add_weighted,
    load_group,
    six,
    store_totals,
    zeros,
)
from dewe_core.models.kernels.primitives import add_to, dot, logistic, prefetch_row, total
from dewe_core.models.kernels.sampling import LOOKAHEAD, Blocks, Draw, Sampler, draw_blocks, reuses_negatives
from dewe_core.models.kernels.simd import LANES, Lanes, inline, kernel, lane, load, splat, store, table


class Definitions(NamedTuple):
    """Eq. 4 for every row: `words[starts[row]:starts[row + 1]]` with their weights α."""

    starts: Ints
    words: Ints
    weights: Floats
    batches: Ints
    """How many of a row's steps are merged into one, with the rate multiplied by that number.

    It is 0 for a row with no definition.
    """


def no_definitions(rows: int) -> Definitions:
    """An empty set of definitions, with which the kernel is plain skip-gram."""
    no_words, no_weights = np.empty(0, np.int32), np.empty(0, np.float32)
    return Definitions(np.zeros(rows + 1, np.int64), no_words, no_weights, np.zeros(rows, np.int32))


class Scratch(NamedTuple):
    """One thread's working memory."""

    inputs: Ints
    steps: Floats
    """For each group, a slot for each input: its scores, then the learning rate times their gradients."""
    sums: Floats


def empty_scratch(window: int, groups: int, dim: int) -> Scratch:
    inputs = 2 * window + 2  # One more for a paragraph vector, rounded up to an even number.
    return Scratch(np.zeros(inputs, np.int32), table(groups, inputs * SLOT), table(2, dim))


@inline
def context_step(
    words: Floats, contexts: Floats, inputs: int, position: int, rate: float, draw: Draw, scratch: Scratch
) -> Lanes:
    """Eq. 3: each word of a window learns to tell the center word from the negatives.

    Returns the losses. A window's words share their negatives, so six context vectors can stay in registers for all of
    them.
    """
    rows, steps, width = scratch.inputs, scratch.steps, words.shape[1]
    losses = splat(0)
    for group in range(len(steps)):
        outputs = six(draw.outputs, position, group * GROUP)
        for i in range(0, inputs, 2):
            first = second = zeros()
            for column in range(0, width, LANES):
                u = load_group(contexts, outputs, column)
                first = add_times(first, u, load(words, rows[i], column))
                second = add_times(second, u, load(words, rows[i + 1], column))
            store_totals(steps, group, i, first, second)
        for i in range(0, inputs, LANES // SLOT):
            # Where the last word has no partner, the signs are those of one slot and an empty one.
            signs = load(draw.signs, group, SLOT * (i + 1 == inputs))
            loss, slope = logistic(load(steps, group, i * SLOT) * signs)
            losses += loss * signs * signs
            store(steps, group, i * SLOT, slope * signs * rate)

    for group in range(len(steps)):
        outputs = six(draw.outputs, position, group * GROUP)
        for column in range(0, width, LANES):
            u, changes = load_group(contexts, outputs, column), zeros()
            for i in range(inputs):
                v, step = load(words, rows[i], column), six(steps, group, i * SLOT)
                store(words, rows[i], column, add_weighted(v, step, u))
                changes = add_times(changes, step, v)
            add_to_group(contexts, outputs, column, changes)
    return losses


@inline
def definition_step(words: Floats, entry: int, definitions: Definitions, rate: float, sums: Floats) -> float:
    """The definition loss of Eq. 5, log σ(v · v_R): an entry and its definition's words move toward each other."""
    first, last = definitions.starts[entry], definitions.starts[entry + 1]
    for column in range(0, words.shape[1], LANES):
        composed = splat(0)
        for j in range(first, last):
            composed += definitions.weights[j] * load(words, definitions.words[j], column)
        store(sums, 0, column, composed)

    loss, slope = logistic(splat(dot(words, entry, sums, 0)))
    step = slope * (rate * definitions.batches[entry])
    for column in range(0, words.shape[1], LANES):
        pull = step * load(words, entry, column)
        add_to(words, entry, column, step * load(sums, 0, column))
        for j in range(first, last):
            add_to(words, definitions.words[j], column, definitions.weights[j] * pull)
    return lane(loss, 0)


@inline
def open_window(words: Floats, contexts: Floats, position: int, size: int, draw: Draw, scratch: Scratch) -> int:
    """List the words around a position in `scratch.inputs`, count them, and prefetch what comes next."""
    ahead = position + LOOKAHEAD
    for output in range(1 if reuses_negatives(ahead) else draw.outputs.shape[1]):
        prefetch_row(contexts, draw.outputs[ahead, output])
    prefetch_row(words, draw.outputs[min(ahead + len(scratch.inputs) // 2 - 1, size - 1), 0])
    first = draw.firsts[position]
    inputs = draw.lasts[position] - first
    for i in range(inputs):
        scratch.inputs[i] = draw.outputs[first + i + (first + i >= position), 0]
    return inputs


@kernel
def learn_text(
    words: Floats,
    contexts: Floats,
    definitions: Definitions,
    tokens: Ints,
    blocks: Blocks,
    sampler: Sampler,
    draw: Draw,
    scratch: Scratch,
) -> tuple[float, int, float, int]:
    """One pass over some blocks. Returns the summed loss and the number of examples for each loss component."""
    context_loss, pairs, definition_loss, mentions = 0.0, 0, 0.0, 0
    block = 0
    while block < len(blocks.starts):
        size, block = draw_blocks(tokens, blocks, block, sampler, draw)
        losses = splat(0)
        for position in range(size):
            rate, tag = blocks.rates[draw.blocks[position]], blocks.tags[draw.blocks[position]]
            inputs = open_window(words, contexts, position, size, draw, scratch)
            scratch.inputs[inputs] = max(tag, 0)
            inputs += tag >= 0
            losses += context_step(words, contexts, inputs, position, rate, draw, scratch)
            pairs += inputs

            word = draw.outputs[position, 0]
            batch = definitions.batches[word]
            if batch and draw.random_bits[position] % np.uint32(batch) == 0:
                definition_loss += batch * definition_step(words, word, definitions, rate, scratch.sums)
                mentions += batch
        context_loss += total(losses)
    return context_loss, pairs, definition_loss, mentions


@kernel
def learn_definitions(words: Floats, definitions: Definitions, entries: Ints, rate: float, sums: Floats) -> float:
    """A definition step for each of some entries, mentioned or not. Returns the summed loss."""
    loss = 0.0
    for place in range(len(entries)):
        loss += definition_step(words, entries[place], definitions, rate, sums)
    return loss
