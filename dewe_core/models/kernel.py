"""The kernel of skip-gram (Eq. 3) and DEWE (Eq. 5). reference.py has the same two steps in plain numpy.

Threads share the tables without locks, as in word2vec.
"""

from typing import NamedTuple

import numpy as np

from dewe_core.arrays import Floats, Ints
from dewe_core.models.primitives import add_to, dot, logistic, prefetch_row, total
from dewe_core.models.sampling import GROUP, LOOKAHEAD, Draw, Sampler, draw_block
from dewe_core.models.simd import LANES, Lanes, add_pairs, inline, kernel, lane, load, splat, store, table


class Definitions(NamedTuple):
    """Eq. 4 for every row: `words[starts[row]:starts[row + 1]]` with their weights α. Skip-gram has none."""

    starts: Ints
    words: Ints
    weights: Floats


class Blocks(NamedTuple):
    """Stretches of the corpus for one thread to learn from."""

    starts: Ints
    stops: Ints
    rates: Floats
    tags: Ints
    """A row that joins every window of the block, as a paragraph vector does, or -1."""
    seed: np.uint64


class Scratch(NamedTuple):
    """One thread's working memory."""

    inputs: Ints
    steps: Floats
    """For each input and group: the learning rate times the gradient with respect to each score."""
    sums: Floats


def empty_scratch(window: int, groups: int, dim: int) -> Scratch:
    inputs = 2 * window + 1
    return Scratch(np.zeros(inputs, np.int32), table(inputs, groups * LANES), table(2, dim))


@inline
def context_step(
    words: Floats, contexts: Floats, inputs: int, position: int, rate: float, draw: Draw, scratch: Scratch
) -> Lanes:
    """Eq. 3: each word of a window tells the word at its center from the negatives. Returns the losses.

    A window shares its negatives, so six context vectors stay in registers while its words stream past.
    """
    rows, steps, outputs = scratch.inputs, scratch.steps, draw.outputs
    losses = splat(0)
    for group in range(len(draw.signs)):
        at = group * GROUP
        a, b, c = outputs[position, at], outputs[position, at + 1], outputs[position, at + 2]
        d, e, f = outputs[position, at + 3], outputs[position, at + 4], outputs[position, at + 5]
        signs = load(draw.signs, group, 0)
        for i in range(inputs):
            va = vb = vc = vd = ve = vf = splat(0)
            for column in range(0, words.shape[1], LANES):
                v = load(words, rows[i], column)
                va, vb = va + v * load(contexts, a, column), vb + v * load(contexts, b, column)
                vc, vd = vc + v * load(contexts, c, column), vd + v * load(contexts, d, column)
                ve, vf = ve + v * load(contexts, e, column), vf + v * load(contexts, f, column)
            ef = add_pairs(ve, vf)
            halves = add_pairs(add_pairs(add_pairs(va, vb), add_pairs(vc, vd)), add_pairs(ef, ef))
            loss, slope = logistic(add_pairs(halves, halves) * signs)
            losses += loss * signs * signs
            store(steps, i, group * LANES, slope * signs * rate)

    for group in range(len(draw.signs)):
        at, s = group * GROUP, group * LANES
        a, b, c = outputs[position, at], outputs[position, at + 1], outputs[position, at + 2]
        d, e, f = outputs[position, at + 3], outputs[position, at + 4], outputs[position, at + 5]
        for column in range(0, words.shape[1], LANES):
            ua, ub, uc = load(contexts, a, column), load(contexts, b, column), load(contexts, c, column)
            ud, ue, uf = load(contexts, d, column), load(contexts, e, column), load(contexts, f, column)
            da = db = dc = dd = de = df = splat(0)
            for i in range(inputs):
                ga, gb, gc = steps[i, s], steps[i, s + 1], steps[i, s + 2]
                gd, ge, gf = steps[i, s + 3], steps[i, s + 4], steps[i, s + 5]
                v = load(words, rows[i], column)
                store(words, rows[i], column, (v + ga * ua + gb * ub + gc * uc) + (gd * ud + ge * ue + gf * uf))
                da, db, dc, dd, de, df = (
                    da + ga * v,
                    db + gb * v,
                    dc + gc * v,
                    dd + gd * v,
                    de + ge * v,
                    df + gf * v,
                )
            add_to(contexts, a, column, da)
            add_to(contexts, b, column, db)
            add_to(contexts, c, column, dc)
            add_to(contexts, d, column, dd)
            add_to(contexts, e, column, de)
            add_to(contexts, f, column, df)
    return losses


@inline
def definition_step(words: Floats, entry: int, definitions: Definitions, rate: float, sums: Floats) -> float:
    """The last term of Eq. 5, log σ(v · v_R): an entry and its definition's words move toward each other."""
    first, last = definitions.starts[entry], definitions.starts[entry + 1]
    for column in range(0, words.shape[1], LANES):
        composed = splat(0)
        for j in range(first, last):
            composed += definitions.weights[j] * load(words, definitions.words[j], column)
        store(sums, 0, column, composed)

    loss, slope = logistic(splat(dot(words, entry, sums, 0)))
    step = slope * rate
    for column in range(0, words.shape[1], LANES):
        pull = step * load(words, entry, column)
        add_to(words, entry, column, step * load(sums, 0, column))
        for j in range(first, last):
            add_to(words, definitions.words[j], column, definitions.weights[j] * pull)
    return lane(loss, 0)


@inline
def open_window(words: Floats, contexts: Floats, position: int, size: int, draw: Draw, scratch: Scratch) -> int:
    """List the words around a position in `scratch.inputs`, count them, and prefetch what comes next."""
    for output in range(draw.outputs.shape[1]):
        prefetch_row(contexts, draw.outputs[position + LOOKAHEAD, output])
    prefetch_row(words, draw.outputs[min(position + len(scratch.inputs) // 2 + LOOKAHEAD, size - 1), 0])
    first = max(position - draw.reach[position], 0)
    inputs = min(position + draw.reach[position], size - 1) - first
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
    """One pass over some blocks. Returns the summed loss and the number of examples, of each term."""
    context_loss, pairs, definition_loss, mentions = 0.0, 0, 0.0, 0
    for block in range(len(blocks.starts)):
        size = draw_block(tokens, blocks.starts[block], blocks.stops[block], blocks.seed, sampler, draw)
        rate, tag = blocks.rates[block], blocks.tags[block]
        losses = splat(0)
        for position in range(size):
            inputs = open_window(words, contexts, position, size, draw, scratch)
            scratch.inputs[inputs] = tag
            inputs += tag >= 0
            losses += context_step(words, contexts, inputs, position, rate, draw, scratch)
            pairs += inputs

            word = draw.outputs[position, 0]
            if definitions.starts[word] < definitions.starts[word + 1]:
                definition_loss += definition_step(words, word, definitions, rate, scratch.sums)
                mentions += 1
        context_loss += total(losses)
    return context_loss, pairs, definition_loss, mentions


@kernel
def learn_definitions(words: Floats, definitions: Definitions, entries: Ints, rate: float, sums: Floats) -> float:
    """A definition step for each of some entries, mentioned or not. Returns the summed loss."""
    loss = 0.0
    for place in range(len(entries)):
        loss += definition_step(words, entries[place], definitions, rate, sums)
    return loss
