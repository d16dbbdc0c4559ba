import numpy as np
import pytest

import dewe_core as dewe
from dewe_core.models.kernels.sampling import draw_blocks, empty_draw
from dewe_core.models.settings import Settings
from dewe_core.models.training import Training
from dewe_core.space.subwords import Ngrams


@pytest.fixture(scope="module")
def space(primer):
    return dewe.train(primer, "subword", dim=32, epochs=20, threads=1)


@pytest.mark.parametrize(("shortest", "longest"), [(3, 6), (1, 2), (5, 5)])
def test_the_buckets_are_gensims(shortest, longest):
    from gensim.models.fasttext import ft_ngram_hashes

    words = ["a", "where", "naïve", "слово", "細胞膜", "a🙂b", "banana"]
    ours = Ngrams(shortest, longest, 2_000_000).of_names(words)
    for place, word in enumerate(words):
        assert sorted(ours[place]) == sorted(ft_ngram_hashes(word, shortest, longest, 2_000_000))


def test_one_window_moves_every_part_by_the_gradient():
    """The text "cat cats", where the two words share <ca, <cat and cat."""
    settings = Settings(dim=16, window=1, negatives=1, min_count=1, subsample=0, threads=1, learning_rate=1e-3)
    model = Training(dewe.load_corpus([["cat", "cats"]]), ["subword"], settings).models["subword"]
    model.contexts[:2] = np.random.default_rng(0).normal(size=(2, 16))
    parts, vectors, contexts = model.words.copy(), model.vectors().copy(), model.contexts.copy()
    shared = parts[3]
    np.testing.assert_allclose(vectors[0], (4 * parts[0] + 3 * shared) / 7, atol=1e-7)
    np.testing.assert_allclose(vectors[1], (8 * parts[1] + 3 * shared) / 11, atol=1e-7)

    (blocks,), draw = model.blocks(0, 0), empty_draw(1, 2)
    draw_blocks(model.vocabulary.corpus.tokens.values, blocks, 0, model.sampler, draw)
    model.learn(blocks, 0)
    steps = []
    for word, (center, negative) in zip((1, 0), draw.outputs[:2, :2], strict=True):
        right, wrong = (1 / (1 + np.exp(-vectors[word] @ contexts[row])) for row in (center, negative))
        steps.insert(0, 1e-3 * ((1 - right) * contexts[center] - wrong * contexts[negative]))
    np.testing.assert_allclose((model.words - parts)[[0, 1, 3]], [*steps, sum(steps)], atol=2e-6)


def test_an_unseen_word_lies_near_its_known_form(space):
    assert "volcanoo" not in space
    assert space.neighbors("volcanoo")["term"][0].startswith("volcano")
    assert space.similarity("volcanoo", "volcano") > 0.9 > space.similarity("volcanoo", "violin")
    assert space.lookup("volcanoo", method="cosine")["term"][0] == "volcano"
    assert space.read("volcanoo", method="cosine")["note"][0] == "read by its subwords"
    with pytest.raises(dewe.DeweError, match="not in the vocabulary"):
        space["細胞"]


def test_an_unseen_word_weighs_as_much_as_the_rarest(space):
    idf = space.lexicon.idf
    weights = np.array([idf[space.lexicon.find("moon")], idf.max()])
    expected = weights @ [space["moon"], space["volcanoo"]] / weights.sum()
    np.testing.assert_allclose(space.embed(["moon volcanoo", "細"]), [expected, 0 * expected], atol=1e-5)


def test_the_subwords_are_saved(space, tmp_path):
    space.save(tmp_path / "run")
    assert np.array_equal(dewe.load(tmp_path / "run")["volcanoo"], space["volcanoo"])


def test_the_lengths_must_be_in_order_and_may_exceed_every_word(primer):
    with pytest.raises(dewe.DeweError, match="max_ngram must be at least"):
        dewe.train(primer, "subword", min_ngram=5, max_ngram=4)
    assert dewe.train(dewe.load_corpus(["a b c"]), "subword", min_ngram=9, max_ngram=9).trained.all()
