import io

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt
from scipy import stats

import dewe_core as dewe
from dewe_core import paths
from dewe_core.evaluation.paired import Sample, difference

FILE = paths.SHIPPED_DATA / "descriptions" / "primer-model-written.tsv"
ASKED = pd.read_csv(FILE, sep="\t")


@pytest.fixture(scope="module")
def plain(primer):
    return dewe.train(primer, "skipgram", dim=32, epochs=10, min_count=2, threads=1)


@pytest.fixture(scope="module")
def scores(plain, primer_space):
    return dewe.evaluate({"a": plain, "b": primer_space}, task="reverse-dictionary", descriptions=ASKED)


def test_the_scores_are_those_of_lookups(scores, primer_space):
    assert list(scores.columns) == ["run", "task", "test", "metric", "value", "low", "high"]
    found = [
        not set(target.split("|")).isdisjoint(primer_space.lookup(text, method="cosine")["term"])
        for target, text in ASKED.to_numpy()
    ]
    assert scores.set_index(["run", "metric"]).loc[("b", "accuracy@10"), "value"] == np.mean(found)
    assert (scores["low"] <= scores["value"]).all() and (scores["value"] <= scores["high"]).all()
    assert list(dewe.evaluate(primer_space, descriptions=FILE)["value"]) == list(scores["value"][5:])


def test_contrast_and_difference_agree_with_the_scores(scores, plain, primer_space, home):
    table = dewe.contrast(plain, primer_space, ASKED)
    assert list(table.columns) == ["target", "description", "rank_a", "rank_b", "gain"]
    both = table.dropna().astype({"rank_a": int, "rank_b": int})
    np.testing.assert_allclose(both["gain"], np.log2(both["rank_a"] / both["rank_b"]))
    paired = dewe.difference(plain, primer_space, descriptions=ASKED)
    np.testing.assert_allclose(paired["difference"], scores["value"][5:].to_numpy() - scores["value"][:5].to_numpy())
    assert paired["difference"][0] == (table["rank_b"].le(10).sum() - table["rank_a"].le(10).sum()) / len(table)
    dewe.add_note(plain, *ASKED.iloc[3], "Look again.")
    assert dewe.contrast(plain, primer_space, ASKED, details=True)["note"][3] == "Look again."


def test_every_task_has_a_paired_difference(with_real_data, foldoc):
    runs = {
        model: dewe.train(foldoc, model, dim=16, epochs=1, min_count=20, keep_entries=False)
        for model in ("cbow", "dewe")
    }
    tasks = ["similarity", "link-prediction", "classification", "analogy", "categorization", "phrase-similarity"]
    table = dewe.difference(*runs.values(), tasks).dropna(subset=["a", "b"])
    assert list(table["task"].unique()) == tasks
    np.testing.assert_allclose(table["difference"], table["b"] - table["a"], atol=1e-6)
    assert (table["low"] <= table["high"]).all()


def test_a_mean_gets_the_paired_t_interval_over_the_shared_questions():
    first, second = np.random.default_rng(0).random((2, 30))
    _, *ours = difference(Sample(pd.Series(first)), Sample(pd.Series(second)[:4:-1]))
    assert ours == pytest.approx(list(stats.ttest_rel(second[5:], first[5:]).confidence_interval()))


def test_the_interval_for_accuracies_covers_the_truth_95_times_in_100():
    """Both runs are right on 40% of the questions, only the second on 10%, and only the first on 4%."""
    cells = np.random.default_rng(0).choice(4, (1000, 80), p=[0.40, 0.10, 0.04, 0.46])
    ends = [difference(*(Sample(pd.Series(np.isin(row, own))) for own in ((0, 2), (0, 1))))[1:] for row in cells]
    assert 0.93 < np.mean([low <= 0.06 <= high for low, high in ends]) < 0.98


def test_a_median_is_resampled_in_pairs():
    ranks = pd.Series(np.arange(100) ** 2)
    assert difference(Sample(ranks, np.median), Sample(ranks + 3, np.median)) == (3, 3, 3)


def test_word_pairs_come_from_a_frame(primer_space):
    pairs = pd.DataFrame({"word1": ["cat", "cat", "violin", "rice"], "word2": ["dog", "Mars", "guitar", "train"]})
    cosines = [primer_space.similarity(*pair) for pair in pairs.to_numpy()]
    (value,) = dewe.evaluate(primer_space, pairs=pairs.assign(rating=[9, 1, 8, 2]))["value"]
    assert value == pytest.approx(stats.spearmanr(cosines, [9, 1, 8, 2]).statistic)


def test_seeds(plain, primer, primer_space):
    (copy,) = dewe.reseed(plain, 1)
    assert np.array_equal(
        copy.vectors, dewe.train(primer, "skipgram", **plain.provenance.settings | {"seed": 2}).vectors
    )
    values = dewe.evaluate([plain, copy], descriptions=ASKED).query("metric == 'median rank'")["value"]
    spread = dewe.seed_variance(plain, descriptions=ASKED, seeds=1).set_index("metric").loc["median rank"]
    assert (spread["mean"], spread["std"]) == pytest.approx((values.mean(), values.std()))
    assert not dewe.contrast(plain, copy, ASKED, reseeded=([copy], []))["beyond_noise"].any()
    with pytest.raises(dewe.DeweError, match="corpus="):
        dewe.reseed(dewe.train(dewe.load_corpus(["a b c"]), "skipgram"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"runs": {}}, "at least one run"),
        ({"runs": {"a": 3}}, "not from int"),
        ({"task": "reverse"}, "task must be one of"),
        ({"descriptions": 3}, "not from int"),
        ({"descriptions": "absent.csv"}, "absent.csv"),
        ({"descriptions": ASKED.assign(description=None)}, "line 2: the description is empty"),
        ({"variant": "best"}, "best answer"),
        ({"baseline": "c"}, "baseline must be one of a"),
    ],
)
def test_bad_input_is_named(plain, options, message):
    with pytest.raises(dewe.DeweError, match=message):
        dewe.evaluate(**{"runs": {"a": plain}, "descriptions": ASKED} | options)


def test_a_runs_name_stays_text_in_each_format(scores):
    table = scores.replace({"run": {"a": r"=a|<b>_1_ & 5% \x"}})
    shown = MarkdownIt().enable("table").render(dewe.format_table(table))
    assert r"<td>=a|&lt;b&gt;_1_ &amp; 5% \x</td>" in shown
    assert "{:.3f} ({:.3f} to {:.3f})".format(*scores.loc[0, ["value", "low", "high"]]) in shown
    latex = dewe.format_table(table, "latex")
    assert r"=a\textbar{}\textless{}b\textgreater{}\_1\_ \& 5\% \textbackslash{}x" in latex
    assert pd.read_csv(io.StringIO(dewe.format_table(table, "csv")))["run"][0].startswith("'=a")
