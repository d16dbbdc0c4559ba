"""What the models must achieve on FOLDOC. One thread makes every figure repeatable."""

import pytest

from dewe_core.evaluation import link_prediction
from dewe_core.evaluation.descriptions import read_descriptions
from dewe_core.evaluation.documents import document_vectors
from dewe_core.evaluation.reverse_dictionary import hits, ranks, seen_definitions
from dewe_core.models.settings import Settings
from dewe_core.models.training import Training
from dewe_core.retrieval.ranking import scorer_for


@pytest.fixture(scope="module")
def unseen(real_data):
    return [read_descriptions(real_data / "descriptions" / f"foldoc-{name}.tsv") for name in ("wordnet", "casual")]


def in_top_ten(space, descriptions, method="cosine"):
    return hits(ranks(space, descriptions, scorer_for(method)), 10).mean()


def test_dewe_beats_skipgram_with_the_papers_preset(foldoc, unseen):
    skipgram, dewe = Training(foldoc, ["skipgram", "dewe"], Settings.of("paper", threads=1)).run().values()
    seen = seen_definitions(dewe, frequent=True)
    assert in_top_ten(dewe, seen) > in_top_ten(skipgram, seen) + 0.10
    assert all(in_top_ten(dewe, each) > in_top_ten(skipgram, each) + 0.04 for each in unseen)
    assert not {"logic gate", "diode", "flip-flop"} & set(dewe.neighbors("Bill Gates", 20)["term"])


def test_dewe_plus_beats_the_control_and_the_best_answer_beats_the_cosine(foldoc, unseen):
    skipgram, averaged, plus = (
        Training(foldoc, ["skipgram", "averaged", "dewe-plus"], Settings(threads=1)).run().values()
    )
    assert in_top_ten(plus, seen_definitions(plus)) >= 0.98
    for each in unseen:
        assert in_top_ten(plus, each, "best") > in_top_ten(plus, each) > max(in_top_ten(averaged, each), 0.45)
    ours, theirs = (link_prediction.predict(space, document_vectors(space, "TF-IDF")) for space in (plus, skipgram))
    assert ours["average precision"].mean() > 2 * theirs["average precision"].mean()
