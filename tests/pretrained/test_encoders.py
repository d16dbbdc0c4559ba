import json
import pickle
import shutil

import numpy as np
import pytest

import dewe_core as dewe
from dewe_core.space.like_for_like import for_lookups

GLOSSARY = [
    dewe.Document(title="volcano", text="A mountain that erupts."),
    dewe.Document(title="violin", text="An instrument with four strings."),
    dewe.Document(title="Zorch", text="A large grey animal with a trunk."),
]


@pytest.fixture(scope="module")
def folder(reranker_data):
    return reranker_data / "reranker-small" / "all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def space(folder):
    return dewe.load(folder, corpus=GLOSSARY)


def test_it_gives_the_cosines_in_sentence_transformers_docs(space):
    first, *others = space.embed(["The weather is lovely today.", "It's so sunny outside!", "He drove to the stadium."])
    assert [first @ other for other in others] == pytest.approx([0.6660, 0.1046], abs=1e-3)


def test_a_description_is_read_whole_even_if_the_corpus_lacks_its_words(space, tmp_path):
    space.save(tmp_path / "run")
    for opened in (space, dewe.load(tmp_path / "run"), pickle.loads(pickle.dumps(space))):
        term, score = opened.lookup("spews molten lava", method="cosine").iloc[0]
        assert term == "volcano" and score == pytest.approx(space.similarity("spews molten lava", "volcano"), abs=1e-5)
    assert space.lookup("spews molten lava")["term"][0] == "volcano"
    assert space.provenance.title == "all-MiniLM-L6-v2 (pretrained)"


def test_definitions_can_be_embedded_too(space, folder):
    defined = dewe.load(folder, corpus=GLOSSARY, definitions=True)
    assert defined.similarity("Zorch", "elephant") > space.similarity("Zorch", "elephant") + 0.1


def test_beside_a_run_it_embeds_all_of_that_runs_entries(folder, primer_space):
    bare = dewe.load(folder, limit=50)
    assert "the" in bare.terms and not bare.entries
    lent, own = for_lookups([bare, primer_space])
    assert lent.trained[lent.entries.rows].all() and own.compared[own.entries.rows].all()
    scores = dewe.evaluate({"MiniLM": bare, "DEWE": primer_space}, "reverse-dictionary")
    assert scores["value"][0] > 0.8


def test_pooling_is_the_models_own(space, folder, tmp_path):
    for mode in ("cls_token", "max_tokens"):
        (shutil.copytree(folder, tmp_path / mode) / "1_Pooling").mkdir()
        (tmp_path / mode / "1_Pooling" / "config.json").write_text(json.dumps({f"pooling_mode_{mode}": True}))
    assert not np.allclose(dewe.load(tmp_path / "cls_token", limit=1)["a hot day"], space["a hot day"], atol=0.01)
    with pytest.raises(dewe.DeweError, match="mean or CLS pooling"):
        dewe.load(tmp_path / "max_tokens")
