"""Identical vectors score alike, however they arrived."""

import numpy as np
import pytest

import dewe_core as dewe
from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.evaluation.contrast import Contrast
from dewe_core.evaluation.descriptions import description_sets, read_descriptions
from dewe_core.evaluation.task import OwnFiles
from dewe_core.evaluation.tasks import evaluate
from dewe_core.space.like_for_like import for_lookups, shared_rows
from dewe_core.space.space import Provenance

SET = description_sets("primer")["primer-model-written"]


@pytest.fixture(scope="module", params=["dewe", "skipgram"])
def twins(request, primer, tmp_path_factory):
    space = dewe.train(primer, request.param, dim=24, epochs=5, threads=1)
    (file,) = space.export(tmp_path_factory.mktemp("twins") / "vectors.bin")
    return [space, dewe.load(file)]


def bare(**vectors):
    return dewe.Space(bare_lexicon(list(vectors)), np.float32(list(vectors.values())), Provenance("imported", "x"))


@pytest.mark.parametrize("method", ["cosine", "best"])
@pytest.mark.parametrize("order", [1, -1])
def test_an_export_ranks_as_its_run_does(twins, method, order):
    table = Contrast(*twins[::order], read_descriptions(SET), method).table
    assert table["rank A"].equals(table["rank B"]) and table["rank A"].notna().sum() > 25


@pytest.mark.parametrize("task", ["reverse-dictionary", "link-prediction", "classification"])
def test_an_export_scores_as_its_run_does(twins, task):
    first, second = (evaluate(space, task, OwnFiles(descriptions=[SET], seen_too=True), twins) for space in twins)
    assert first.scores == second.scores and first.scores


def test_an_export_has_its_runs_neighbors_for_names_of_several_words_too(twins):
    table = dewe.compare(*twins)
    assert len(table) == twins[0].trained.sum() and (table["overlap"] == 1).all()
    assert table["term"].str.contains(" ").any() and len(dewe.compare(*twins, limit=50)) == 50


def test_only_pairs_that_every_run_knows_are_asked(tmp_path):
    (pairs := tmp_path / "pairs.csv").write_text("a,b,1\na,c,2\nb,c,3\na,d,4\n")
    few = {"a": [1, 0], "b": [0, 1], "c": [1, 2]}
    spaces = [bare(**few, d=[-1, 0]), bare(**few)]
    first, second = (evaluate(space, "similarity", OwnFiles([pairs]), spaces).scores[0] for space in spaces)
    assert first == second and (first.covered, first.value) == (3, pytest.approx(1))


def test_a_candidate_that_one_run_lacks_competes_in_neither():
    few = {"clue": [1, 0], "target": [1, 1]}
    spaces = for_lookups([bare(**few, rival=[1, 0.1]), bare(**few)])
    assert [list(space.lookup("clue", method="cosine")["term"]) for space in spaces] == [["clue", "target"]] * 2


def test_terms_pair_one_to_one_and_an_exact_spelling_wins():
    a, b = bare(**{"Apple": [1], "apple": [1], "cell wall": [1]}), bare(cell_wall=[1], apple=[1], pear=[1])
    assert [rows.tolist() for rows in shared_rows(a, b)] == [[1, 2], [1, 0]]
