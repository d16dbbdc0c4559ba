"""A term that a model never met is no query and no result."""

from dataclasses import replace

import numpy as np
import pytest

import dewe_core as dewe
from dewe_core.corpus.document import Document
from dewe_core.corpus.loading import corpus_of
from dewe_core.evaluation.descriptions import DescriptionSet
from dewe_core.evaluation.reverse_dictionary import ranks


@pytest.fixture(scope="module", params=["zeros", "version 1"])
def space(request, primer):
    corpus = corpus_of([*primer.documents, Document(title="okapi", text="A shy forest animal.")])
    space = dewe.train(corpus, "skipgram", dim=16, epochs=3, threads=1)
    if request.param == "zeros":
        return space
    noise = np.where(space.trained[:, None], space.vectors, space["animal"])
    return replace(space, vectors=noise, untrained=~space.trained)


def test_it_is_no_query(space):
    questions = [
        lambda: space.neighbors("okapi"),
        lambda: space.analogy("cat", "dog", "okapi"),
        lambda: space.calculate("okapi + cat"),
        lambda: space.lookup("okapi"),
        lambda: space.lookup("okapi", method="cosine"),
    ]
    for question in questions:
        with pytest.raises(dewe.DeweError, match="never seen in text"):
            question()
    assert space.lookup("okapi animal", method="cosine").equals(space.lookup("animal", method="cosine"))


def test_it_is_no_result(space):
    everything = len(space)
    answers = [space.neighbors("animal", everything, measure) for measure in ("cosine", "euclidean")]
    answers += [space.lookup("animal", everything, method=method) for method in ("cosine", "product")]
    answers += [space.calculate("animal + cat", everything), dewe.compare(space, space)]
    assert not any("okapi" in set(answer["term"]) for answer in answers)


def test_it_is_a_miss_in_scores(space):
    table = ranks(space, DescriptionSet("set", ["okapi", "cat"], ["an animal"] * 2))
    assert list(table["found"]) == [False, True] and table["rank"][0] == len(space.entries) + 1
