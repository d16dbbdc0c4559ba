from itertools import compress

import numpy as np
import pytest
from gensim.models import KeyedVectors
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score

import dewe_core as dewe
from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.evaluation import classification, link_prediction, word_pairs, word_similarity
from dewe_core.evaluation.descriptions import DescriptionSet, description_sets, read_descriptions
from dewe_core.evaluation.documents import document_vectors
from dewe_core.evaluation.reverse_dictionary import ranks, seen_definitions, summarize
from dewe_core.evaluation.task import OwnFiles
from dewe_core.evaluation.tasks import evaluate
from dewe_core.retrieval.ranking import scorer_for
from dewe_core.space.space import Provenance, Space


def test_similarity_agrees_with_gensim(foldoc, with_real_data):
    space = dewe.train(foldoc, "skipgram", dim=16, epochs=1)
    peer = KeyedVectors(16)
    peer.add_vectors(list(compress(space.terms, space.trained)), space.vectors[space.trained])
    for score, file in zip(evaluate(space, "similarity").scores, word_similarity.SETS.values(), strict=False):
        _, rho, unknown = peer.evaluate_word_pairs(with_real_data / "word-similarity" / file)
        assert score.value == pytest.approx(rho.statistic, abs=1e-4)
        assert score.low < score.value < score.high
        assert 100 * (1 - score.covered / score.total) == pytest.approx(unknown)


@pytest.mark.parametrize(
    "text",
    [
        "cat\tdog\t7.5\nsun\tmoon\t6\n",
        "rating,a,b\n7.5,cat,dog\n6,sun,moon\n",
        ",a,b,rating\n0,cat,dog,7.5\n1,sun,moon,6\n",
        "cat dog 7.5\r\nsun moon 6\r\n",
        "My ratings\n\nWord 1;Word 2;Score\ncat;dog;7,5\n;;\nsun;moon;6\n",
        "# from our lab\nword1,word2,POS,rating\ncat,dog,N,7.5\nsun,moon,N,6\n",
    ],
)
def test_pairs_as_people_save_them(tmp_path, text):
    (tmp_path / "pairs.csv").write_text(text)
    assert word_pairs.read_pairs(tmp_path / "pairs.csv").to_numpy().tolist() == [
        ["cat", "dog", 7.5],
        ["sun", "moon", 6],
    ]


def test_a_bad_rating_is_named_and_unknown_pairs_give_no_score(tmp_path, primer_space):
    file = tmp_path / "pairs.csv"
    file.write_text("a,b,1\nc,d,high\ne,f,2\n")
    with pytest.raises(dewe.DeweError, match="line 2"):
        word_pairs.read_pairs(file)
    file.write_text("qq,zz,1\nviolin,guitar,2\n")
    (score,) = evaluate(primer_space, "similarity", OwnFiles(pairs=[file])).scores
    assert (score.value, score.covered, score.total) == (None, 1, 2)


def test_ties_and_missing_targets_count_against_the_model():
    vectors = np.float32([[1, 0], [1, 0], [0, 1], [1, 1]])
    space = Space(bare_lexicon(["east", "twin", "north", "between"]), vectors, Provenance("imported", "compass"))
    asked = DescriptionSet(
        "test", ["east", "east|twin", "north", "absent", "north"], ["east", "east", "east", "east", "qq"]
    )
    table = ranks(space, asked)
    assert table["rank"].tolist() == [2, 1, 4, 5, 5] and table["found"].tolist() == [True, True, True, False, False]
    scores = {score.metric: score.value for score in summarize(table, "test")}
    assert scores == pytest.approx(
        {
            "accuracy@1": 0.2,
            "accuracy@10": 0.6,
            "accuracy@100": 0.6,
            "median rank": 4,
            "rank standard deviation": np.std([2, 1, 4, 5, 5]),
        }
    )


@pytest.mark.parametrize(
    ("method", "candidates"), [("cosine", "entries"), ("cosine", "all"), ("product", "entries"), ("best", "entries")]
)
def test_a_rank_is_the_place_in_the_lookup(primer_space, method, candidates):
    asked = read_descriptions(description_sets("primer")["primer-model-written"])
    table = ranks(primer_space, asked, scorer_for(method), candidates)
    for target, text, rank in table[["target", "description", "rank"]].head(8).itertuples(index=False):
        found = primer_space.lookup(text, 9999, method=method, candidates=candidates).set_index("term")["score"]
        assert found.iloc[rank - 1] == pytest.approx(found[target], abs=1e-5)


def test_seen_definitions_leave_out_the_entrys_own_name(primer_space):
    seen = seen_definitions(primer_space)
    assert len(set(seen.targets)) == 200
    assert not any(row in seen.terms[place] for place, row in enumerate(primer_space.rows_of(seen.targets)))


def test_link_prediction_by_hand(corpus_from):
    links = {"a": [], "b": ["a"], "c": ["b"], "d": ["a"]}
    corpus = corpus_from(*({"title": title, "text": "x y", "links": targets} for title, targets in links.items()))
    space = dewe.train(corpus, "skipgram", dim=2, epochs=1)
    angles = np.radians([0, 20, 40, 90])
    table = link_prediction.predict(space, np.column_stack([np.cos(angles), np.sin(angles)]))
    # Nearest to a: b (right), c, d (right). Nearest to b: a and c tie, and the wrong one goes first.
    assert table["term"].tolist() == ["a", "b"]
    assert table["average precision"].tolist() == pytest.approx([(1 + 2 / 3) / 2, 1 / 2])
    assert table["recall"].tolist() == [1, 1]


def test_classification_agrees_with_scikit_learn(primer, primer_space):
    result = evaluate(primer_space, "classification")
    vectors, labels = (
        document_vectors(primer_space, "TF-IDF"),
        [document.categories[0] for document in primer.documents],
    )
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    theirs = cross_val_score(LogisticRegression(alpha=0.1), vectors, labels, cv=folds, scoring="f1_macro").mean()
    assert result.value("categories", "macro F1", "TF-IDF") == pytest.approx(theirs, abs=0.02)
    assert classification.confusion(result.rows["categories", "TF-IDF"], 5).sum(axis=1).tolist() == pytest.approx(
        [1] * 5
    )


def test_small_classes_are_left_out(corpus_from):
    records = [{"title": f"t{n}", "text": "x y z", "categories": ["abc"[n // 10], "a"]} for n in range(29)]
    space = dewe.train(corpus_from(*records), "skipgram", dim=2, epochs=1)
    assert {score.covered for score in evaluate(space, "classification").scores} == {20}
    with pytest.raises(dewe.DeweError, match="needs links"):
        evaluate(space, "link-prediction")
