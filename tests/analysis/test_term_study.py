from dataclasses import replace

import numpy as np
import pytest

import dewe_core as dewe
from dewe_core.analysis.term_study import definition_weights, definitions_using, trajectory
from dewe_core.corpus.bare_lexicon import bare_lexicon


@pytest.fixture
def space(corpus_from):
    corpus = corpus_from(
        {"title": "kitten", "text": "kitten young young cat"},
        {"title": "lion", "text": "big wild African cat"},
        {"title": "cat", "text": "pet"},
    )
    return dewe.train(corpus, "dewe", dim=4, min_count=1, epochs=1, threads=1, weighting="equal")


def test_a_definition_s_weights_are_those_of_training(space):
    lacks_young = replace(space, lexicon=bare_lexicon([term.replace("young", "x") for term in space.terms]))
    table = definition_weights(space, space.lexicon.require("kitten"), [space, lacks_young])
    assert list(table.term) == ["young", "cat"]
    assert list(table.weight) == pytest.approx([2 / 3, 1 / 3])
    assert table[0][1] == pytest.approx(space.neighbors("kitten", 99).set_index("term").score["cat"], abs=1e-6)
    assert list(table[1].isna()) == [True, False]
    assert definition_weights(space, space.lexicon.require("young"), [space]).empty


def test_definitions_that_use_a_term_come_heaviest_first(space):
    table, count = definitions_using(space, space.lexicon.require("cat"), 5)
    assert (list(table.term), list(table.weight), count) == (["kitten", "lion"], pytest.approx([1 / 3, 1 / 4]), 2)
    assert definitions_using(space, space.lexicon.require("cat"), 1)[1] == 2
    assert definitions_using(space, space.lexicon.require("lion"), 5)[1] == 0


def test_a_trajectory_ends_at_the_term_s_neighbors(primer_space):
    row, history = primer_space.lexicon.require("violin"), primer_space.history
    found, last = trajectory(primer_space, history, row), primer_space.neighbors("violin", 5)
    assert list(found.nearest.epoch) == history.frame_epochs
    assert found.nearest["nearest"].iloc[-1] == last.term[0] != found.nearest["nearest"][0]
    assert [cosines[-1] for cosines in found.cosines.values()] == pytest.approx(list(last.score), abs=2e-3)
    assert trajectory(primer_space, replace(history, rows=np.setdiff1d(history.rows, [row])), row) is None
