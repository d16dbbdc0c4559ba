import json
import sys
from itertools import product
from math import log

import numpy as np
import pytest
from scipy import sparse, stats
from sklearn.decomposition import NMF, LatentDirichletAllocation, TruncatedSVD

import dewe_core as dewe
from dewe_core.arrays import unit
from dewe_core.cli import main
from dewe_core.models.count_recipes import COOCCURRENCES, COUNT_WEIGHTINGS, REDUCTIONS
from dewe_core.models.counting.count_table import SIGNED_WEIGHTINGS, CountTable
from dewe_core.models.counting.count_views import Counted, ShiftedPmi, Unreduced
from dewe_core.models.registry import unused_settings
from dewe_core.models.settings import Settings
from dewe_core.models.training import Training

# The rows add up to 8 and 12, and the columns to 8, 4 and 8.
SEEN = np.array([[6, 2, 0], [2, 2, 8]])
PMI = np.array([[log(6 / 3.2), log(2 / 1.6), 0], [log(2 / 4.8), log(2 / 2.4), log(8 / 4.8)]])
THEMES = [["cat", "dog", "cow", "pig"], ["red", "blue", "pink", "gray"], ["oak", "elm", "ash", "fir"]]


def weighted(counts, weighting, by_document=True):
    return CountTable(sparse.csr_array(np.array(counts)), by_document).weighted(weighting).toarray()


@pytest.fixture
def themed(corpus_from):
    random = np.random.default_rng(0)
    return corpus_from(*({"text": " ".join(random.choice(THEMES[n % 3], 12))} for n in range(60)))


@pytest.mark.parametrize(
    ("weighting", "expected"),
    [
        ("count", SEEN),
        ("pmi", PMI),
        ("ppmi", [[0.6286, 0.2231, 0], [0, 0, 0.5108]]),
        ("lmi", SEEN * PMI),
        ("tfidf", [[log(7) * log(3 / 2), log(3) * log(3 / 2), 0], [0, 0, 0]]),
        # The first is 2 (6 ln 6/3.2 + 2 ln 2/4.8 + 2 ln 2/4.8 + 10 ln 10/7.2).
        ("llr", [[7.1096, 0.2053, 0], [-7.1096, -0.2053, 11.6441]]),
    ],
)
def test_each_weighting_on_a_table_worked_by_hand(weighting, expected):
    assert weighted(SEEN, weighting) == pytest.approx(np.array(expected), abs=1e-4)


def test_the_log_likelihood_ratio_is_scipys():
    four = [[8, 4], [0, 8]]
    expected = stats.chi2_contingency(four, correction=False, lambda_="log-likelihood").statistic
    assert weighted(SEEN, "llr")[1, 2] == pytest.approx(expected)


def test_in_a_window_the_idf_is_the_contexts():
    weights = weighted([[1, 1, 1], [1, 0, 0], [1, 0, 0]], "tfidf", by_document=False)
    assert weights == pytest.approx(log(2) * log(3) * np.array([[0, 1, 1], [0, 0, 0], [0, 0, 0]]))


@pytest.mark.parametrize(
    ("cooccurrence", "expected"),
    [
        ("window", {"intensely": 1, "bright": 1, "in": 1, "the": 1, "shine": 1}),
        ("distance", {"intensely": 0.5, "bright": 1, "in": 1, "the": 0.5, "shine": 1}),
        ("document", {"document 1": 1, "document 2": 1}),
    ],
)
def test_the_contexts_of_stars(corpus_from, cooccurrence, expected):
    corpus = corpus_from({"text": "two intensely bright stars in the night sky"}, {"text": "stars shine"})
    contexts = Counted(corpus, Settings(window=2, min_count=1, cooccurrence=cooccurrence)).contexts("stars", "count")
    assert dict(zip(contexts["context"], contexts["count"], strict=True)) == expected


def test_every_recipe_finds_the_themes_or_says_why_not(themed):
    for recipe in product(COOCCURRENCES, COUNT_WEIGHTINGS, REDUCTIONS):
        settings = dict(zip(("cooccurrence", "count_weighting", "reduction"), recipe, strict=True))
        if recipe[1] in SIGNED_WEIGHTINGS and recipe[2] in ("plsa", "lda"):
            with pytest.raises(dewe.DeweError, match="some are negative"):
                dewe.train(themed, "counts", **settings)
            continue
        space = dewe.train(themed, "counts", dim=64 if recipe[2] == "top" else 3, threads=2, **settings)
        assert set(space.neighbors("cat", 3)["term"]) == {"dog", "cow", "pig"}, recipe


def test_svd_agrees_with_scikit_learn(primer):
    space = dewe.train(primer, "lsa", dim=5, min_count=3)
    weights = Counted(primer, Settings(cooccurrence="document", min_count=3)).table.weighted("tfidf")
    svd = TruncatedSVD(5, algorithm="arpack", random_state=0)
    exact = unit(weights @ svd.fit(weights).components_.T / np.sqrt(svd.singular_values_))[:300]
    assert np.abs(space.vectors[:300] @ space.vectors[:300].T - exact @ exact.T).mean() < 0.03
    unexplained = 1 - (svd.singular_values_**2).sum() / (weights.data**2).sum()
    assert space.history.losses[-1][2] == pytest.approx(unexplained, abs=1e-3)


@pytest.mark.parametrize("model", ["plsa", "lda"])
def test_topics_explain_the_text_as_well_as_scikit_learns(primer, model):
    counts = Counted(primer, Settings(cooccurrence="document")).table.counts.T.toarray().astype(float)
    training = Training(primer, [model], Settings(dim=8))
    space = training.run()[model]
    peers = {
        "plsa": NMF(8, init="random", solver="mu", beta_loss="kullback-leibler", max_iter=500, tol=1e-3),
        "lda": LatentDirichletAllocation(8, doc_topic_prior=0.1, topic_word_prior=0.01),
    }
    peer = peers[model].set_params(random_state=0)
    mixtures, topics = peer.fit_transform(counts), peer.components_
    chances = mixtures @ (topics / topics.sum(axis=1, keepdims=True) if model == "lda" else topics)
    peer_loss = (
        -(counts * np.log(chances / chances.sum(axis=1, keepdims=True).clip(1e-30) + 1e-30)).sum() / counts.sum()
    )
    losses = [loss for _, _, loss in space.history.losses]
    assert peer_loss - 0.15 < losses[-1] < peer_loss + 0.1
    assert (np.diff(losses[31:]) < 1e-3).all()
    assert space.vectors.min() == 0
    assert space.vectors.sum(axis=1)[space.lexicon.counts > 0] == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("epochs", [1, 7, 200])
def test_the_work_is_spread_so_a_stopped_run_is_never_taken_for_whole(themed, epochs):
    training = Training(themed, ["counts", "lda"], Settings(dim=20, epochs=epochs))
    while not training.finished:
        assert all(np.isfinite(space.vectors).all() for space in training.snapshots().values())
        training.advance()
    for model, steps in {"counts": 6, "lda": 60}.items():
        losses = training.results()[model].history.losses
        assert (len(losses), losses[0][0], losses[-1][0]) == (steps, epochs / training.intervals, epochs)


def test_a_seed_fixes_the_vectors(themed):
    first, again, other = (dewe.train(themed, "plsa", dim=4, threads=1, seed=seed).vectors for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_text_with_nothing_to_count_is_refused(corpus_from):
    with pytest.raises(dewe.DeweError, match="is one document"):
        dewe.train(corpus_from({"text": "cat dog cat dog"}), "lsa", min_count=1)
    with pytest.raises(dewe.DeweError, match="is zero"):
        dewe.train(corpus_from({"text": "cat dog"}, {"text": "dog cat"}), "lsa", min_count=1)
    with pytest.raises(dewe.DeweError, match="is zero"):
        dewe.train(corpus_from({"text": "cat"}, {"text": "dog"}), "counts", min_count=1)


def test_unreduced_neighbors_are_those_of_all_the_contexts(themed):
    whole = dewe.train(themed, "counts", reduction="top", dim=12).neighbors("oak", 3)
    near = Unreduced(Counted(themed, Settings()), "ppmi").neighbors("oak")
    assert list(near["term"]) == list(whole["term"])
    assert near["score"].to_numpy() == pytest.approx(whole["score"].to_numpy(), abs=1e-6)


def test_skip_gram_approaches_shifted_pmi(primer):
    settings = {"window": 1, "subsample": 0.0, "min_count": 10, "keep_entries": False}
    space = dewe.train(primer, "skipgram", epochs=40, threads=1, **settings)
    pairs = ShiftedPmi(space, Counted(primer, Settings(**settings))).sample()
    assert pairs["shifted PMI"].corr(pairs["dot product"]) > 0.9
    assert abs((pairs["shifted PMI"] - pairs["dot product"]).mean()) < 0.4


def test_the_form_knows_which_settings_matter():
    assert {"negatives", "learning_rate", "window", "reduction"} <= unused_settings(["lda"])
    assert not {"dim", "seed", "window", "reduction", "negatives"} & unused_settings(["counts", "skipgram"])


def test_the_command_line_reaches_recipes_and_measures(tmp_path, monkeypatch, capsys):
    def run(line):
        monkeypatch.setattr(sys, "argv", ["dewe", *line.split(), "--json"])
        with pytest.raises(SystemExit):
            main()
        return json.loads(capsys.readouterr().out)

    monkeypatch.chdir(tmp_path)
    made = run("train primer --model counts --cooccurrence distance --count-weighting tfidf --reduction top --out run")
    assert made["settings"]["count_weighting"] == "tfidf"
    expected = dewe.load("run").neighbors("violin", measure="lin")
    assert [row["term"] for row in run("neighbors run violin --measure lin")] == list(expected["term"])
