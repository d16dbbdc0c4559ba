import shutil
from pathlib import Path

import numpy as np
import pytest

import dewe_core as dewe
from dewe_core.models.registry import MODELS
from dewe_core.models.settings import Settings
from dewe_core.models.training import Training

FIXTURES = Path(__file__).parents[1] / "fixtures"
RECORDS = [
    {"title": "cat", "text": "a small pet that chases a mouse"},
    {"title": "mouse", "text": "a small animal that a cat chases"},
    {"title": "horse", "text": "a large animal"},
    {"title": "Hund", "text": "dog"},
    {"title": "blank", "text": ""},
    {"text": "solitary"},
]
FROM_CONTEXTS = {"horse", "Hund", "dog", "blank", "solitary"}
UNTRAINED = {
    **dict.fromkeys(["skipgram", "cbow", "glove", "paragraph-vector", "counts"], FROM_CONTEXTS),
    **dict.fromkeys(["dewe", "dewe-plus"], frozenset({"blank", "solitary"})),
    **dict.fromkeys(["lsa", "plsa", "lda"], frozenset({"horse", "Hund", "blank"})),
    "subword": FROM_CONTEXTS - {"horse"},  # It ends as mouse does.
    "averaged": FROM_CONTEXTS - {"horse"},
}


def untrained(space):
    return {space.terms[row] for row in np.flatnonzero(~space.trained)}


@pytest.mark.parametrize("model", MODELS)
def test_a_term_that_was_never_trained_is_zero_throughout(corpus_from, model):
    training = Training(corpus_from(*RECORDS), [model], Settings(dim=8, min_count=1, subsample=0, threads=1))
    first, last = training.snapshots()[model], training.run()[model]
    assert untrained(first) == untrained(last) == UNTRAINED[model]
    assert not last.history.frames[:, ~last.trained[last.history.rows]].any()


def test_without_its_extra_steps_dewe_cannot_reach_an_unmentioned_entry(corpus_from):
    assert untrained(dewe.train(corpus_from(*RECORDS), "dewe", definition_steps=0)) == FROM_CONTEXTS


def test_an_empty_document_has_no_paragraph_vector(corpus_from):
    space = dewe.train(corpus_from(*RECORDS), "paragraph-vector")
    assert space.document_vectors.any(axis=1).tolist() == [True, True, True, True, False]


def test_the_control_gives_an_unmentioned_entry_its_definition_and_no_noise(corpus_from):
    space = dewe.train(corpus_from(*RECORDS), "averaged", weighting="equal", center=False)
    np.testing.assert_allclose(space["horse"], (space["a"] + space["large"] + space["animal"]) / 3, atol=1e-6)


@pytest.mark.parametrize("model", ["skipgram", "glove", "dewe"])
def test_a_version_1_run_keeps_its_vectors_and_marks_the_untrained(tmp_path, model):
    shutil.unpack_archive(FIXTURES / "untrained-v1.zip", tmp_path)
    space = dewe.load(run := tmp_path / model)
    space.save(tmp_path / "again")
    for opened in (space, dewe.load(tmp_path / "again")):
        assert opened.vectors.tobytes() == np.load(run / "vectors.npy").tobytes()
        assert untrained(opened) == UNTRAINED[model]
