import bm25s
import numpy as np
import pytest
from scipy import sparse

from dewe_core.evaluation.descriptions import DescriptionSet
from dewe_core.evaluation.reverse_dictionary import ranks
from dewe_core.retrieval import features, part_of_speech
from dewe_core.retrieval.best_answer import rescored
from dewe_core.retrieval.fitted import fitted
from dewe_core.retrieval.ranking import rank
from dewe_core.retrieval.scoring import Scores
from dewe_core.space import word_index


def test_bm25_agrees_with_bm25s():
    counts = np.random.default_rng(0).poisson(0.4, (60, 25))
    texts = [[str(stem) for stem in np.repeat(np.arange(25), row)] for row in counts]
    oracle = bm25s.BM25(k1=word_index.K1, b=word_index.B, method="lucene")
    oracle.index(texts, show_progress=False)
    table = sparse.csr_array(counts)
    idf = word_index.WordIndex.of(list(range(25)), dict.fromkeys(word_index.FIELDS, table), table).idf
    ours = word_index.bm25(table, idf).toarray() - word_index.DELTA * idf * (counts > 0)
    np.testing.assert_allclose(ours.T, [oracle.get_scores([str(stem)]) for stem in range(25)], atol=1e-5)


def test_any_scorer_is_ranked_as_the_best_answer_is(primer_space):
    class ShortestName:
        literal = False

        def score(self, queries, candidates):
            lengths = np.array([len(term) for term in candidates.space.terms])
            return (Scores(np.where(candidates.terms, -lengths, -np.inf)) for _ in queries)

    shortest = rank(primer_space, "a big animal", ShortestName()).table(1).term[0]
    assert len(shortest) == min(len(primer_space.terms[row]) for row in primer_space.entries.rows)
    assert rank(primer_space, f"a big {shortest}", ShortestName()).table(1).term[0] != shortest
    table = ranks(primer_space, DescriptionSet("set", ["violin"], ["a big animal"]), ShortestName())
    assert table["rank"][0] == sum(len(primer_space.terms[row]) <= 6 for row in primer_space.entries.rows)


def test_rescoring_some_rows_by_hand():
    scores = rescored(np.array([4.0, 2.0, 3.0, 1.0]), np.array([0, 1]), np.array([10.0, 20.0]))
    assert scores.tolist() == [10, 20, 15, 9]


def test_the_fitted_weights_are_for_todays_features():
    assert fitted("reranker")["features"] == [[feature.name for feature in part] for part in features.FEATURES]


@pytest.mark.parametrize(
    ("text", "part"),
    [("to move very fast", "verb"), ("someone who sells bread", "noun"), ("not able to be seen", "adjective")],
)
def test_the_part_of_speech_is_inferred(primer_space, text, part):
    assert part_of_speech.PARTS[part_of_speech.probabilities(primer_space, text).argmax()] == part
