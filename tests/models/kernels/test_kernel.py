"""The kernels, held to the plain numpy steps on the very examples that they drew."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from dewe_core.models.cbow import Cbow
from dewe_core.models.dewe import Dewe
from dewe_core.models.glove import Glove, fit_cells
from dewe_core.models.kernels import reference
from dewe_core.models.kernels.sampling import APART, BLOCK, REUSE, Blocks, draw_blocks, empty_draw, sampler
from dewe_core.models.paragraph_vector import ParagraphVector
from dewe_core.models.settings import Settings
from dewe_core.models.skipgram import SkipGram
from dewe_core.models.vocabulary import Vocabulary


def windows(tokens, blocks, chooser, draw):
    """For each position that the kernel will draw: its place in the draw, its block, its window and its outputs."""
    block = 0
    while block < len(blocks.starts):
        size, block = draw_blocks(tokens, blocks, block, chooser, draw)
        text = draw.outputs[:size, 0].tolist()
        for at in range(size):
            window = text[draw.firsts[at] : at] + text[at + 1 : draw.lasts[at] + 1]
            yield at, draw.blocks[at], window, draw.outputs[at].tolist()


def replay(model, blocks):
    """Plain SGD over those windows. Returns the tables, and the losses of each term."""
    words, contexts = model.words.astype(float), model.contexts.astype(float)
    tokens, definitions = model.vocabulary.corpus.tokens.values, model.definitions
    context_losses = definition_losses = 0
    for position, block, window, (center, *noise) in windows(tokens, blocks, model.sampler, model.draws[0]):
        rate, tag, noise = blocks.rates[block], blocks.tags[block], noise[: model.settings.negatives]
        window += [tag] * int(tag >= 0)
        inputs = words[window].mean(axis=0, keepdims=True) if isinstance(model, Cbow) else words[window]
        loss, of_window, of_center, of_noise = reference.context_loss(inputs, contexts[center], contexts[noise])
        np.subtract.at(words, window, rate * of_window)
        np.subtract.at(contexts, [center, *noise], rate * np.vstack([of_center, of_noise]))
        context_losses += loss

        if (batch := definitions.batches[center]) and model.draws[0].random_bits[position] % batch == 0:
            span = slice(*definitions.starts[center : center + 2])
            defining, weights = definitions.words[span], definitions.weights[span]
            loss, of_entry, of_words = reference.definition_loss(words[center], words[defining], weights)
            np.subtract.at(words, [center, *defining], batch * rate * np.vstack([of_entry, of_words]))
            definition_losses += batch * loss
    return words, contexts, context_losses, definition_losses


@pytest.mark.parametrize("kind", [SkipGram, Dewe, Cbow, ParagraphVector])
@pytest.mark.parametrize(("dim", "negatives"), [(1, 1), (50, 5), (32, 13)])
def test_a_kernel_takes_the_reference_steps(primer, kind, dim, negatives):
    settings = Settings(dim=dim, negatives=negatives, window=3, threads=1, learning_rate=0.002, subsample=1e-3)
    model = kind(Vocabulary(primer, settings), settings)
    for seed, table in enumerate((model.words, model.contexts)):
        table[: len(model.vocabulary), :dim] = np.random.default_rng(seed).normal(
            0, 1.5 / dim**0.25, (len(model.vocabulary), dim)
        )
    (blocks,) = model.blocks(0, 0)
    before = model.words.copy(), model.contexts.copy()
    words, contexts, context_loss, definition_loss = replay(model, blocks)

    losses = model.learn(blocks, 0)
    assert (losses[0], losses[2]) == pytest.approx((context_loss, definition_loss), rel=1e-3)
    assert (definition_loss > 0) == (kind is Dewe)
    # Where a word is twice in one window, the kernel sees its first step before taking the second.
    for ours, expected, start in zip((model.words, model.contexts), (words, contexts), before, strict=True):
        assert np.linalg.norm(ours - expected) < 0.01 * np.linalg.norm(expected - start)
        assert not ours[:, dim:].any()


def test_glove_steps_down_its_loss_by_hand(primer):
    settings = Settings(dim=2, threads=1)
    model = Glove(Vocabulary(primer, settings), settings)
    model.words.vectors[3, :2], model.contexts.vectors[4, :2] = (1, 2), (3, 0)
    loss = fit_cells(model.words, model.contexts, np.int32([3]), np.int32([4]), np.float32([5]), 0.1)
    miss = 3 - np.log(5)
    error = 0.5**0.75 * miss
    assert loss == pytest.approx(error * miss / 2)
    assert model.words.vectors[3, :2] == pytest.approx([1 - 0.1 * error * 3 / np.sqrt(1 + error**2 * 9 / 16), 2])
    assert model.words.scalars[3, 0] == pytest.approx(-0.1 * error / np.sqrt(1 + error**2))


def test_the_alias_table_holds_the_noise_distribution_exactly():
    counts = np.array([0, 1, 5, 0, 300, 25])
    thresholds, others, own = sampler(counts, np.arange(6), Settings()).noise.T
    stays = thresholds / (2**32 - 1)
    chances = (np.bincount(own, stays, 6) + np.bincount(others, 1 - stays, 6)) / len(own)
    np.testing.assert_allclose(chances, counts**0.75 / (counts**0.75).sum(), atol=1e-8)


def cut(size, length, seed=1):
    starts = np.arange(0, size, length)
    return Blocks(starts, starts + length, np.zeros(len(starts), "f"), np.full(len(starts), -1, "i"), np.uint64(seed))


def test_draws_follow_the_distributions_of_word2vec():
    counts, tokens = np.array([900, 90, 10, 0]), np.tile(np.int32([0, 1, 2, 4]), 30 * BLOCK)
    chooser = sampler(counts, np.int32([0, 1, 2, 3, -1]), Settings(window=4, subsample=0.01, threads=1))
    _, _, around, outputs = zip(*windows(tokens, cut(len(tokens), BLOCK), chooser, empty_draw(5, 4)), strict=True)
    outputs = np.array(outputs)
    kept = np.bincount(outputs[:, 0], minlength=4) / (30 * BLOCK)
    np.testing.assert_allclose(kept, [np.sqrt(1 / 90) + 1 / 90, 1 / 3 + 1 / 9, 1, 0], atol=0.01)
    noise = np.bincount(outputs[:, 1:].ravel(), minlength=4) / outputs[:, 1:].size
    np.testing.assert_allclose(noise, counts**0.75 / (counts**0.75).sum(), atol=0.005)
    widths = np.bincount(list(map(len, around))) / len(around)
    np.testing.assert_allclose(widths[::2], [0, 0.25, 0.25, 0.25, 0.25], atol=0.01)


def test_windows_stay_in_their_block_and_share_negatives_only_when_far_apart():
    tokens = np.arange(3 * BLOCK, dtype=np.int32)
    chooser = sampler(np.ones(len(tokens), int), tokens, Settings(window=4, subsample=0))
    drawn = list(windows(tokens, cut(len(tokens), 8), chooser, empty_draw(5, len(tokens))))
    assert [outputs[0] for *_, outputs in drawn] == tokens.tolist()
    assert all(word // 8 == block for _, block, window, _ in drawn for word in window)
    uses = {}
    for *_, (center, *noise) in drawn:
        uses.setdefault(tuple(noise), []).append(center)
    assert max(map(len, uses.values())) == REUSE
    assert {gap for centers in uses.values() for gap in np.diff(centers)} == {APART}


def test_batched_definition_steps_add_up_to_the_same_pull(primer):
    def pulls(batch):
        settings = Settings(min_count=1, subsample=0, threads=1, definition_batch=batch)
        model = Dewe(Vocabulary(primer, settings), settings)
        mentions = sum(model.learn(*model.blocks(0, part), 0)[3] for part in range(model.parts))
        return model.definitions.batches.max(), mentions, model.definitions.batches[model._extra_steps].sum()

    (single, *exact), (largest, *batched) = pulls(1), pulls(10)
    assert (single, largest) == (1, 10)
    assert batched == pytest.approx(exact, rel=0.06)


@pytest.mark.parametrize(
    "environment",
    [{"NUMBA_CPU_NAME": "generic", "NUMBA_BOUNDSCHECK": "1"}, {"NUMBA_BOUNDSCHECK": "1"}],
    ids=["in bounds on any CPU", "in bounds on this CPU"],
)
def test_the_kernels_hold_in_other_builds(environment, tmp_path):
    training = Path(__file__).parents[1] / "test_training.py"
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        __file__,
        f"{training}::test_extreme_settings_stay_finite",
        "-k",
        "not other_builds",
    ]
    run = subprocess.run(
        command, env=os.environ | environment | {"NUMBA_CACHE_DIR": str(tmp_path)}, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout
