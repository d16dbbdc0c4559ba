import json
import subprocess
import sys

import numpy as np
import pytest

import dewe_core as dewe
from dewe_core.evaluation.descriptions import DescriptionSet, description_sets, read_descriptions
from dewe_core.evaluation.reverse_dictionary import ranks
from dewe_core.pretrained import installed
from dewe_core.pretrained.reranking import Refined
from dewe_core.retrieval.best_answer import BestAnswer


@pytest.fixture
def fetched(reranker_data, monkeypatch):
    monkeypatch.setenv("DEWE_DATA", str(reranker_data))


def test_without_the_models_it_says_how_to_get_them(primer_space):
    with pytest.raises(dewe.DeweError, match="dewe data get reranker"):
        primer_space.lookup("a big animal", rerank=True)


def test_the_papers_methods_are_never_refined(primer_space):
    with pytest.raises(dewe.DeweError, match="Only the best answer"):
        primer_space.lookup("a big animal", method="cosine", rerank=True)


def test_one_pass_over_a_tree_of_names_equals_a_pass_for_each(fetched):
    import torch
    from transformers import AutoModelForCausalLM

    ours, names = installed.models().language_model, [" procrastinate", " procrastination", " cat", " cat flap"]
    context = ours.after(ours.prompt("Description:"), " to put things off", "\nWord:")
    oracle, expected = AutoModelForCausalLM.from_pretrained(installed._folders()[0], dtype=torch.float32), []
    for name in names:
        before, after = ours.tokens(["Description: to put things off\nWord:", f"{name}\n"])
        with torch.no_grad():
            following = oracle(torch.tensor([before + after])).logits[0, len(before) - 1 : -1].log_softmax(-1)
        expected.append(following[range(len(after)), after].sum().item())
    np.testing.assert_allclose(ours.log_probabilities(context, names), expected, atol=1e-2)


def test_refining_ranks_unseen_descriptions_better(fetched, primer_space):
    asked = read_descriptions(description_sets("primer")["primer-model-written"])
    asked = DescriptionSet("some", asked.targets[::2], asked.texts[::2])
    fast, refined = (1 / ranks(primer_space, asked, scorer)["rank"] for scorer in (BestAnswer(), Refined(BestAnswer())))
    assert refined.mean() > fast.mean()


def test_refining_keeps_the_filters_and_every_candidate(fetched, primer_space):
    found = primer_space.lookup("a big striped cat", 500, rerank=True, details=True, starts_with="t")
    assert set(found.term) == set(primer_space.lookup("cat", 500, starts_with="t").term)
    assert found.term[0] == "tiger" and found.score.is_monotonic_decreasing
    assert primer_space.lookup("a big striped cat", rerank=True, pattern="qq*").empty


def test_the_command_refines_by_default_and_says_so(fetched, primer_space, tmp_path):
    primer_space.save(tmp_path / "run")
    command = [sys.executable, "-m", "dewe_core", "lookup", tmp_path / "run", "it hops and has a pouch", "--json"]
    for options, rerank in ([], True), (["--no-rerank"], False):
        done = subprocess.run(command + options, capture_output=True, text=True, check=True)
        expected = primer_space.lookup("it hops and has a pouch", rerank=rerank)
        assert [row["term"] for row in json.loads(done.stdout)] == list(expected.term)
        assert ("SmolLM2-135M" in done.stderr) == rerank
