import hashlib

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from scipy import stats

import dewe_core as dewe
from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.corpus.catalog import data_set
from dewe_core.evaluation.analogy import ALL, analogies
from dewe_core.evaluation.categorization import clustered, read_concepts
from dewe_core.evaluation.phrase_similarity import read_ratings
from dewe_core.evaluation.tasks import evaluate
from dewe_core.space.space import Provenance

TASKS = ["analogy", "categorization", "phrase-similarity"]


def space_of(terms, vectors):
    return dewe.Space(bare_lexicon(list(terms)), np.array(vectors, np.float32), Provenance("imported", "test"))


@pytest.mark.parametrize("name", [*TASKS, "morphology"])
def test_the_checksums_are_those_of_the_published_files(with_real_data, name):
    files = {file: (with_real_data / name / file).read_bytes() for file in data_set(name).files}
    assert {file: hashlib.sha256(data).hexdigest() for file, data in files.items()} == data_set(name).sha256


def test_analogies_equal_gensims_in_every_section(with_real_data, foldoc):
    space, path = dewe.train(foldoc, "counts", dim=64, min_count=8), with_real_data / "analogy" / "questions-words.txt"
    peer = KeyedVectors(64)
    peer.add_vectors(space.terms, space.vectors)
    with np.errstate(invalid="ignore"):
        accuracy, sections = peer.evaluate_word_analogies(str(path))
    result = evaluate(space, "analogy")
    assert result.value(ALL, "accuracy") == accuracy > 0.02
    assert [(round((score.value or 0) * score.covered), score.covered) for score in result.scores[1:]] == [
        (len(section["correct"]), len(section["correct"]) + len(section["incorrect"])) for section in sections[:-1]
    ]


def test_an_input_is_no_answer_in_any_case(tmp_path):
    space = space_of(["a", "b", "c", "C", "d"], [[1, 0, 0], [0, 1, 0], [0, 0, 1], [-1, 1, 1], [0, 1, 1]])
    (tmp_path / "q.txt").write_text(": one\nA b c d\nd c b a\n\n: two\na b c unknown\n")
    scores = analogies(space, tmp_path / "q.txt").scores
    assert [(s.test, s.value, s.covered, s.total) for s in scores] == [
        (ALL, 1, 2, 3),
        ("one", 1, 2, 2),
        ("two", None, 0, 1),
    ]


def test_purity_worked_by_hand():
    concepts = pd.DataFrame({"term": list("abcdefg"), "category": list("xxxyyyy")})
    found = clustered(concepts, np.array([[0.0], [1], [2], [3], [20], [21], [22]]))
    assert "".join(found["clustered with"]) == "xxxxyyy"
    assert clustered(concepts[1:5], np.eye(4)).empty


def test_vectors_that_know_the_categories_are_pure(with_real_data):
    concepts = read_concepts(with_real_data / "categorization" / "bless.csv")
    vectors = pd.get_dummies(concepts["category"]) + np.random.default_rng(0).normal(0, 0.01, (200, 17))
    bless = evaluate(space_of(concepts["term"], vectors), "categorization").scores[1]
    assert (bless.value, bless.covered, bless.total) == (1, 200, 200)


def test_phrase_similarity_is_over_every_rating(with_real_data):
    path = with_real_data / "phrase-similarity" / "mitchell_data.txt"
    assert read_ratings(path).iloc[0].tolist() == ["verb-object", "use", "knowledge", "exercise", "influence", 5]
    rows = [line.split() for line in path.read_text().splitlines() if "compoundnouns" in line]
    words = sorted({word for row in rows for word in row[3:7]})
    space = space_of(words, np.random.default_rng(0).normal(size=(len(words), 6)))
    cosines = []
    for row in rows:
        a, b, c, d = (space[word] / np.linalg.norm(space[word]) for word in row[3:7])
        cosines.append(round(float((a + b) @ (c + d) / np.linalg.norm(a + b) / np.linalg.norm(c + d)), 5))
    scores = evaluate(space, "phrase-similarity").scores
    score = next(score for score in scores if (score.test, score.variant) == ("noun-noun", "additive"))
    assert score.value == pytest.approx(stats.spearmanr(cosines, [int(row[7]) for row in rows]).statistic, abs=1e-3)
    assert score.covered == score.total
    assert score.low < score.value < score.high


@pytest.mark.parametrize("task", TASKS)
def test_a_space_without_the_words_gets_no_score(with_real_data, task):
    scores = evaluate(space_of(["qq", "zz"], np.eye(2)), task).scores
    assert {(score.value, score.covered) for score in scores} == {(None, 0)}
