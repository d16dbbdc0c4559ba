from pathlib import Path

import numpy as np
import pytest
from gensim.models.fasttext import load_facebook_vectors
from gensim.test.utils import datapath

import dewe_core as dewe

MODELS = ["lee_fasttext_new.bin", "crime-and-punishment.bin", "toy-model.bin"]
"""fastText itself wrote these, for gensim's tests."""


@pytest.mark.parametrize("name", MODELS)
def test_known_and_unseen_words_get_gensims_vectors(name):
    theirs = load_facebook_vectors(datapath(name))
    words = [word for word in theirs.index_to_key if word != "</s>"] + ["unheardof", "хозяйкам"]
    for space in (dewe.load(datapath(name)), dewe.load(theirs)):
        assert space.terms == theirs.index_to_key
        np.testing.assert_allclose([space[word] for word in words], theirs[words], atol=1e-5)


def test_a_limit_keeps_the_first_words_and_only_their_ngrams():
    whole, first = dewe.load(datapath(MODELS[0])), dewe.load(datapath(MODELS[0]), limit=20)
    np.testing.assert_allclose(first.vectors, whole.vectors[:20], atol=1e-6)
    assert len(first.subwords.buckets) < len(whole.subwords.buckets) / 2


@pytest.mark.parametrize("size", [6, 70, 500, 40_000])
def test_a_model_that_is_cut_short_is_refused(size, tmp_path):
    (tmp_path / "cut.bin").write_bytes(Path(datapath(MODELS[0])).read_bytes()[:size])
    with pytest.raises(dewe.DeweError, match="cut short"):
        dewe.load(tmp_path / "cut.bin")
