import hashlib
import subprocess
import sys

import numpy as np
import pytest

import dewe_core as dewe
from dewe_core.models.counting.cooccurrence import window_counts
from dewe_core.models.registry import MODELS, SIDE_BY_SIDE
from dewe_core.models.settings import Settings
from dewe_core.models.training import DivergedError, Training
from dewe_core.models.vocabulary import Vocabulary
from dewe_core.space.history import loss_curves

PREDICTIVE = ["skipgram", "dewe", "dewe-plus", "averaged", "cbow", "glove", "paragraph-vector"]
EXTREMES = [
    {"dim": 1, "window": 50, "negatives": 50, "subsample": 0, "min_count": 3},
    {"dim": 17, "window": 1, "negatives": 1, "threads": 5},
]


@pytest.mark.parametrize("model", PREDICTIVE)
def test_a_model_learns_and_all_but_glove_are_centered(primer, model):
    space = dewe.train(primer, model, dim=24, epochs=25, subsample=1e-3, threads=1)
    assert space.vectors.dtype == np.float32 and space.vectors.shape == (len(space.terms), 24)
    assert (np.abs(np.average(space.vectors, 0, space.lexicon.counts)).max() < 1e-4) == (model != "glove")
    assert all(np.mean(losses[-10:]) < np.mean(losses[:3]) for _, losses in loss_curves(space.history).values())
    cosine = lambda a, b: space.units(space.lexicon.require(a)) @ space.units(space.lexicon.require(b))  # noqa: E731
    assert (
        cosine("violin", "guitar") + cosine("Mars", "Venus")
        > cosine("violin", "Venus") + cosine("Mars", "guitar") + 0.3
    )


@pytest.mark.parametrize("model", PREDICTIVE)
@pytest.mark.parametrize("extreme", EXTREMES)
def test_extreme_settings_stay_finite(corpus_from, model, extreme):
    texts = [{"text": text} for text in ("a b c " * 1500, "", "a")]
    odd = {"title": "odd", "text": "", "definitions": ["unknown", "c"]}
    corpus = corpus_from(*texts, {"title": "b", "text": "a c"}, {"title": "empty", "text": ""}, odd)
    space = dewe.train(corpus, model, epochs=1, learning_rate=0.001, **extreme)
    assert np.isfinite(space.vectors).all() and np.isfinite(space.lookup("a c")["score"]).all()


def test_a_seed_gives_the_same_bytes_in_any_process(primer):
    code = f"""
import dewe_core as dewe, hashlib
for model in {SIDE_BY_SIDE}:
    print(hashlib.sha1(dewe.train(dewe.load_corpus("primer"), model, epochs=2, threads=1).vectors).hexdigest())
"""
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    for seed, same in ((1, True), (2, False)):
        settings = Settings.of(None, len(primer.tokens.values), epochs=2, threads=1, seed=seed)
        digests = [
            hashlib.sha1(space.vectors).hexdigest() for space in Training(primer, SIDE_BY_SIDE, settings).run().values()
        ]
        assert (printed.split() == digests) == same


def test_models_start_from_the_same_weights_whatever_the_threads(primer):
    starts = [
        space.vectors
        for threads in (1, 3)
        for space in Training(primer, SIDE_BY_SIDE, Settings(threads=threads)).snapshots().values()
    ]
    seen = starts[0].all(axis=1)
    assert all(np.array_equal(start[seen], starts[0][seen]) for start in starts) and seen.mean() > 0.8


def test_the_loss_is_a_mean_per_pair_for_any_number_of_threads(primer):
    one, four = (
        loss_curves(dewe.train(primer, "skipgram", dim=16, epochs=10, threads=n).history)["context"][1] for n in (1, 4)
    )
    assert 5 * np.log(2) < one[0] < 6 * np.log(2)  # An untrained model scores ln 2 on each of six outputs.
    assert np.mean(one[-30:]) == pytest.approx(np.mean(four[-30:]), rel=0.03)


def test_every_token_of_a_long_document_is_trained_on(corpus_from):
    corpus = corpus_from({"text": "alpha beta " * 15_000 + "omega end " * 5})
    training = Training(corpus, ["skipgram"], Settings(dim=8, epochs=1, subsample=0))
    blocks = [each for part in range(training.intervals) for each in training.models["skipgram"].blocks(0, part)]
    covered = np.concatenate([np.arange(a, b) for each in blocks for a, b in zip(each.starts, each.stops, strict=True)])
    assert sorted(covered) == list(range(30_010))


def test_every_entry_is_in_the_vocabulary_and_dewe_reaches_the_unmentioned(primer):
    spaces = Training(
        primer, ["skipgram", "dewe"], Settings.of("paper", min_count=1000, keep_entries=True, epochs=1)
    ).run()
    assert all(document.title in spaces["dewe"].terms for document in primer.documents)
    assert "axolotl" not in dewe.train(primer, "dewe", preset="literal", epochs=1)


def test_a_snapshot_does_not_change(primer):
    training = Training(primer, ["dewe"], Settings(dim=8))
    training.advance()
    snapshot = training.snapshots()["dewe"]
    vectors, losses = snapshot.vectors.copy(), list(snapshot.history.losses)
    training.run()
    assert np.array_equal(snapshot.vectors, vectors) and snapshot.history.losses == losses
    with pytest.raises(ValueError, match="read-only"):
        snapshot.vectors[0] = 0


@pytest.mark.parametrize("model", ["dewe", "dewe-plus"])
def test_the_last_frame_of_the_replay_is_the_finished_space(primer, model):
    space = dewe.train(primer, model, epochs=3)
    np.testing.assert_allclose(space.history.frames[-1], space.units(space.history.rows), atol=2e-3)


@pytest.mark.parametrize("model", ["skipgram", "dewe", "dewe-plus", "cbow"])
def test_divergence_names_the_setting_and_keeps_the_last_good_state(primer, model):
    with pytest.raises(DivergedError, match="Lower learning_rate") as caught:
        dewe.train(primer, model, learning_rate=200)
    assert np.isfinite(caught.value.last_good[model].vectors).all()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"dim": 0}, "dim must be"),
        ({"dim": 10**9}, "dim must be"),
        ({"dim": 2.5}, "whole number"),
        ({"window": -1}, "window must be"),
        ({"learning_rate": float("nan")}, "learning_rate must be"),
        ({"weighting": "idf"}, "tfidf or equal"),
        ({"dims": 5}, "No setting is called"),
        ({"preset": "best"}, "No preset"),
        ({"model": "bert"}, "No model"),
        ({"min_count": 10**6, "keep_entries": False}, "Lower min_count"),
    ],
)
def test_absurd_settings_are_refused(primer, settings, message):
    with pytest.raises(dewe.DeweError, match=message):
        dewe.train(primer, **settings)


@pytest.mark.parametrize("model", MODELS)
def test_one_word_is_too_little(corpus_from, model):
    with pytest.raises(dewe.DeweError, match="fewer than two different words"):
        dewe.train(corpus_from({"text": "word " * 50}), model)


def test_dewe_says_when_there_are_no_definitions(corpus_from):
    with pytest.raises(dewe.DeweError, match="no definitions"):
        dewe.train(corpus_from({"text": "two words " * 50}), "dewe")


def test_window_counts_by_hand(corpus_from):
    vocabulary = Vocabulary(corpus_from({"text": "a b a c"}, {"text": "b"}), Settings(min_count=1))
    assert vocabulary.lexicon.terms == ["a", "b", "c"]
    assert window_counts(vocabulary, 2, by_distance=False).toarray().tolist() == [[2, 2, 1], [2, 0, 1], [1, 1, 0]]
    assert window_counts(vocabulary, 2, by_distance=True).toarray().tolist() == [[1, 2, 1], [2, 0, 0.5], [1, 0.5, 0]]
