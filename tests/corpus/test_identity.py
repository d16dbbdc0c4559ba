"""A corpus is known by its content, and its name is only a label."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

import dewe_core as dewe
from dewe_core.evaluation.descriptions import description_sets
from dewe_core.evaluation.tasks import evaluate
from dewe_core.progress import silent
from dewe_core.runs import error_notes, evaluations, store, what_if
from dewe_core.runs.error_notes import Note

ROWS = ["leaf,it is green and flat", "stem,it holds a leaf", "root,it drinks water", "seed,it grows in soil"]
QUIZ = SimpleNamespace(name="quiz.csv", getvalue=lambda: b"target,description\nleaf,green and flat\n")


@pytest.fixture
def run_on(home, tmp_path):
    def train(path, rows=ROWS):
        (file := tmp_path / path).parent.mkdir(exist_ok=True)
        file.write_text("\n".join(["term,definition", *rows]))
        return dewe.train(dewe.load_corpus(file), "dewe", dim=8, epochs=2, threads=1)

    return train


def sets_of(space):
    return list(description_sets(space.provenance.identity))


def test_a_set_that_is_named_for_a_longer_name_is_not_borrowed(home, run_on):
    short, long = run_on("bio.csv"), run_on("bio-2024.csv", ROWS[:3])
    store.add(long)
    (home / "descriptions").mkdir()
    for name in ("bio-first-week", "bio-2024-quiz"):
        (home / "descriptions" / f"{name}.tsv").write_text("leaf\tgreen\n")
    assert (sets_of(short), sets_of(long)) == (["bio-first-week"], ["bio-2024-quiz"])


def test_sets_and_notes_follow_a_move_a_revision_and_an_edit_but_not_a_name(run_on):
    space = run_on("a/bio.csv")
    evaluations.add_descriptions([QUIZ], [space])
    error_notes.write(space.provenance.identity, "leaf", "green", Note(["tag"], "mine"))
    edit = dewe.load(store.folder_of(what_if.answer(space, "leaf", "it holds water", True, silent)))
    for other in (edit, run_on("moved/plants.csv"), run_on("a/bio.csv", ROWS[:3])):
        assert (
            sets_of(other) == ["bio-quiz"]
            and error_notes.read(other.provenance.identity)["leaf", "green"].text == "mine"
        )
    namesake = run_on("b/bio.csv", ROWS[:2])
    assert not sets_of(namesake) and not error_notes.read(namesake.provenance.identity)


def test_a_version_1_note_is_found_by_its_label_until_it_is_rewritten(run_on):
    corpus = run_on("bio.csv").provenance.identity
    error_notes.write("bio", "leaf", "green", Note([], "old"))
    assert error_notes.read(corpus)["leaf", "green"].text == "old"
    error_notes.write(corpus, "leaf", "green", Note([], "new"))
    assert error_notes.read(corpus)["leaf", "green"].text == "new"


def test_an_upload_scores_every_shown_run_and_can_be_removed(run_on):
    spaces = [run_on("bio.csv"), run_on("botany.csv", ROWS[:3])]
    name = evaluations.add_descriptions([QUIZ], spaces)
    own = evaluations.questions(spaces, "reverse-dictionary", None)
    for space in spaces:
        assert {score.test for score in evaluate(space, "reverse-dictionary", own, spaces).scores} == {name}
        assert sets_of(space) == [name]
    evaluations.remove_set(evaluations.own_sets("reverse-dictionary", spaces)[name])
    assert not sets_of(spaces[0])
    with pytest.raises(dewe.DeweError, match="not a test set of your own"):
        evaluations.remove_set(description_sets("primer")["primer-model-written"])


@pytest.mark.parametrize("version_1", [False, True])
def test_what_if_refuses_a_source_that_has_changed(run_on, version_1):
    space = run_on("bio.csv")
    if version_1:
        space = replace(space, provenance=replace(space.provenance, fingerprint=""))
    what_if.answer(space, "leaf", "it holds water", True, silent)
    run_on("bio.csv", ROWS[:2])
    with pytest.raises(dewe.DeweError, match="has changed since"):
        what_if.answer(space, "leaf", "it holds water", True, silent)
