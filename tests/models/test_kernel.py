"""The kernels, held to the plain numpy steps on the very examples that they drew."""

import os
import subprocess
import sys

import numpy as np
import pytest

from dewe_core.models import reference
from dewe_core.models.cbow import Cbow
from dewe_core.models.dewe import Dewe
from dewe_core.models.glove import Glove, fit_cells
from dewe_core.models.paragraph_vector import ParagraphVector
from dewe_core.models.sampling import BLOCK, draw_block, empty_draw, sampler
from dewe_core.models.settings import Settings
from dewe_core.models.skipgram import SkipGram
from dewe_core.models.vocabulary import Vocabulary


def replay(model, blocks):
    """Plain SGD over the windows that the kernel will draw. Returns the tables, and the losses of each term."""
    words, contexts = model.words.astype(float), model.contexts.astype(float)
    draw, negatives = model.draws[0], model.settings.negatives
    context_losses = definition_losses = 0
    for start, stop, rate, tag in zip(blocks.starts, blocks.stops, blocks.rates, blocks.tags, strict=True):
        size = draw_block(model.vocabulary.corpus.tokens.values, start, stop, blocks.seed, model.sampler, draw)
        text = draw.outputs[:size, 0].tolist()
        for position, (center, reach) in enumerate(zip(text, draw.reach.tolist(), strict=False)):
            window = (
                text[max(position - reach, 0) : position]
                + text[position + 1 : position + 1 + reach]
                + [tag] * int(tag >= 0)
            )
            noise = draw.outputs[position, 1 : negatives + 1]
            inputs = words[window].mean(axis=0, keepdims=True) if isinstance(model, Cbow) else words[window]
            loss, of_window, of_center, of_noise = reference.context_loss(inputs, contexts[center], contexts[noise])
            np.subtract.at(words, window, rate * of_window)
            np.subtract.at(contexts, [center, *noise], rate * np.vstack([of_center, of_noise]))
            context_losses += loss

            span = slice(*model.definitions.starts[center : center + 2])
            if len(defining := model.definitions.words[span]):
                loss, of_entry, of_words = reference.definition_loss(
                    words[center], words[defining], model.definitions.weights[span]
                )
                np.subtract.at(words, [center, *defining], rate * np.vstack([of_entry, of_words]))
                definition_losses += loss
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


def test_draws_follow_the_distributions_of_word2vec():
    counts, draw = np.array([900, 90, 10, 0]), empty_draw(5, 4)
    chooser = sampler(counts, np.int32([0, 1, 2, 3, -1]), Settings(window=4, subsample=0.01, threads=1))
    tokens = np.tile(np.int32([0, 1, 2, 4]), BLOCK // 4)
    outputs, reaches = [], []
    for seed in range(60):
        size = draw_block(tokens, 0, BLOCK, np.uint64(seed * 2**40), chooser, draw)
        outputs.append(draw.outputs[:size].copy())
        reaches.append(draw.reach[:size].copy())
    outputs = np.concatenate(outputs)
    kept = np.bincount(outputs[:, 0], minlength=4) / (60 * BLOCK / 4)
    np.testing.assert_allclose(kept, [np.sqrt(1 / 90) + 1 / 90, 1 / 3 + 1 / 9, 1, 0], atol=0.01)
    noise = np.bincount(outputs[:, 1:].ravel(), minlength=4) / outputs[:, 1:].size
    np.testing.assert_allclose(noise, counts**0.75 / (counts**0.75).sum(), atol=0.005)
    np.testing.assert_allclose(
        np.bincount(np.concatenate(reaches)) / len(outputs), [0, 0.25, 0.25, 0.25, 0.25], atol=0.01
    )


@pytest.mark.parametrize(
    "environment", [{"NUMBA_CPU_NAME": "generic"}, {"NUMBA_BOUNDSCHECK": "1"}], ids=["any CPU", "in bounds"]
)
def test_the_kernels_hold_in_other_builds(environment, tmp_path):
    training = __file__.replace("test_kernel", "test_training")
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
