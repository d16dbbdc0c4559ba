import numpy as np
import pytest
from gensim.models import KeyedVectors

import dewe_core as dewe
from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.errors import UnknownTermError
from dewe_core.space.space import Provenance, Space


def test_neighbors_and_analogies_agree_with_gensim(primer_space):
    peer = KeyedVectors(primer_space.vectors.shape[1])
    peer.add_vectors(primer_space.terms, primer_space.vectors)
    for ours, theirs in (
        (primer_space.neighbors("violin", 7), peer.most_similar("violin", topn=7)),
        (primer_space.analogy("man", "king", "woman", 7), peer.most_similar(["king", "woman"], ["man"], topn=7)),
    ):
        assert list(ours.columns) == ["term", "score"]
        assert list(ours["term"]) == [term for term, _ in theirs]
        np.testing.assert_allclose(ours["score"], [score for _, score in theirs], atol=1e-5)


def test_every_term_finds_its_own_row_and_queries_are_normalized(primer_space):
    assert primer_space.rows_of(primer_space.terms).tolist() == list(range(len(primer_space)))
    assert np.array_equal(primer_space["SUSHI"], primer_space["sushi"])
    assert np.array_equal(primer_space["cpu"], primer_space["CPU"])
    assert "milky  way" in primer_space and "milky whey" not in primer_space and 7 not in primer_space


def test_an_unknown_term_gets_the_reason_and_near_spellings(corpus_from):
    space = dewe.train(corpus_from({"text": "kings queen " * 9 + "king king king"}), "skipgram", min_count=5, epochs=1)
    with pytest.raises(UnknownTermError, match=r"seen only 3 times.*min_count 5.*Did you mean: kings"):
        space.neighbors("King")
    with pytest.raises(UnknownTermError, match="not in the vocabulary"):
        space["zebra"]


def test_a_zero_vector_gives_no_nan():
    space = Space(bare_lexicon(["a", "b", "c"]), np.float32([[0, 0], [1, 0], [1, 1]]), Provenance("imported", "x"))
    assert space.cosines(space.vectors[:2]) == pytest.approx(np.array([[0, 0, 0], [0, 1, 0.5**0.5]]))
    assert space.neighbors("b", 99)["term"].tolist() == ["c"]


@pytest.mark.parametrize("k", [0, -1, 2.5, "3"])
def test_k_must_be_a_count(primer_space, k):
    with pytest.raises(dewe.DeweError, match="k must be"):
        primer_space.neighbors("violin", k)
