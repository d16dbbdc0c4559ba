"""How the word tasks treat untrained terms, and terms that other tools spell differently."""

from dataclasses import replace

import numpy as np
import pytest

from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.evaluation.task import OwnFiles
from dewe_core.evaluation.tasks import evaluate
from dewe_core.space.space import Provenance, Space


def space_of(**vectors):
    return Space(bare_lexicon(list(vectors)), np.float32(list(vectors.values())), Provenance("imported", "test"))


@pytest.fixture(params=["zeros", "noise, as in version 1"])
def without_training(request):
    def forget(space, term):
        untrained = np.array(space.terms) == term
        if request.param == "zeros":
            return replace(space, vectors=space.vectors * ~untrained[:, None])
        return replace(space, untrained=untrained)

    return forget


@pytest.fixture
def benchmark(tmp_path, monkeypatch):
    monkeypatch.setenv("DEWE_DATA", str(tmp_path))

    def write(name, text, *files):
        (tmp_path / name).mkdir()
        for file in files:
            (tmp_path / name / file).write_text(text)

    return write


def test_an_untrained_term_is_a_miss_in_analogies_and_never_an_answer(benchmark, without_training):
    benchmark("analogy", ": test\na b c d\na b c horse\nhorse b c d\na b c absent\n", "questions-words.txt")
    space = without_training(space_of(a=[1, 0], b=[1, 0.1], c=[1, 0.2], horse=[1, 0.3], d=[-1, 0]), "horse")
    result = evaluate(space, "analogy")
    assert [(s.value, s.covered, s.total) for s in result.scores] == [(1 / 3, 3, 4)] * 2
    assert result.rows["test", ""]["term"].tolist() == ["d", "(never seen in text)", "d"]


def test_runs_side_by_side_get_the_same_analogies_and_their_own_misses(benchmark, without_training):
    benchmark("analogy", ": test\na b c cell_wall\na b c extra\n", "questions-words.txt")
    shared = {"a": [1, 0], "b": [1, 0.1], "c": [1, 0.2]}
    first = space_of(**shared, **{"cell wall": [0, 1]}, extra=[1, 0.3])
    second = without_training(space_of(**shared, cell_wall=[0, 1]), "cell_wall")
    scores = [evaluate(space, "analogy", among=[first, second]).scores[0] for space in (first, second)]
    assert [(score.value, score.covered) for score in scores] == [(1, 1), (0, 1)]


def test_an_untrained_term_is_a_miss_in_categorization(benchmark, without_training):
    groups = {f"{category}_{number}": category for category in "xy" for number in range(4)}
    rows = "".join(f"{word.replace('_', ' ')},{category}\n" for word, category in groups.items())
    benchmark("categorization", f"word,category\n{rows}absent,x\n", "ap.csv", "bless.csv")
    space = space_of(**{word: [1 if category == "x" else -1, int(word[-1]) / 9] for word, category in groups.items()})
    result = evaluate(without_training(space, "x_0"), "categorization")
    assert (result.scores[0].value, result.scores[0].covered, result.scores[0].total) == (7 / 8, 8, 9)
    assert result.rows["BLESS", ""].iloc[0].tolist() == ["x 0", "x", "(never seen in text)"]


def test_a_pair_with_an_untrained_term_has_no_cosine(benchmark, tmp_path, without_training):
    space = without_training(space_of(a=[1, 0], b=[1, 1], horse=[1, 2]), "horse")
    (pairs := tmp_path / "pairs.csv").write_text("a,b,1\na,horse,2\n")
    result = evaluate(space, "similarity", OwnFiles([pairs]))
    assert result.rows["pairs", ""]["cosine"].isna().tolist() == [False, True]
    ratings = "p t g a b c d r\np1 verbobjects 2 a b b a 3\np1 verbobjects 2 a b horse a 3\n"
    benchmark("phrase-similarity", ratings, "mitchell_data.txt")
    scores = [*result.scores, *evaluate(space, "phrase-similarity").scores]
    assert {(score.covered, score.total) for score in scores} == {(1, 2)}
