import sqlite3
import threading
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

import dewe_core as dewe
from dewe_core.analysis.term_study import journey
from dewe_core.corpus.edits import unedited
from dewe_core.corpus.identity import Identity
from dewe_core.models.settings import Settings
from dewe_core.models.training import Training
from dewe_core.progress import silent
from dewe_core.runs import corpora, store
from dewe_core.runs.jobs import Jobs
from dewe_core.runs.workbench import error_notes, retraining, what_if
from dewe_core.runs.workbench.error_notes import Note

QUICK = {"dim": 16, "epochs": 2, "threads": 1}
pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture(scope="module")
def space(primer):
    return dewe.train(primer, "dewe", seed=7, **QUICK)


def tried(space, term, definition, in_text=False):
    return dewe.load(store.folder_of(what_if.answer(space, term, definition, in_text, silent)))


def running_text(corpus):
    return [corpus.lexicon.terms[term] for term in corpus.tokens.values]


def test_a_noise_floor_is_the_same_run_with_the_next_seeds_and_stays_with_it(primer, space, home):
    run_id = store.add(space)
    assert retraining.reseeded(space) == []
    retraining.train_seeds([space], silent)
    store.rename(run_id, "mine")
    copies = retraining.reseeded(dewe.load(store.folder_of("mine")))
    for seed, copy in zip((8, 9, 10), copies, strict=True):
        assert (copy.vectors == dewe.train(primer, "dewe", seed=seed, **QUICK).vectors).all()
    assert [run.id for run in store.listing()[0]] == ["mine"]

    store.seeds_file(space.provenance).write_bytes(b"PK")
    with pytest.raises(dewe.DeweError, match="damaged"):
        retraining.reseeded(space)
    store.delete("mine")
    assert not list((home / "seeds").iterdir())


def test_a_run_that_was_stopped_is_retrained_only_that_far(primer):
    training = Training(primer, ["skipgram"], Settings(**QUICK))
    for _ in range(17):
        training.advance()
    stopped = training.results()["skipgram"]
    assert (retraining.retrain(stopped.provenance, primer, silent).vectors == stopped.vectors).all()


def test_a_corpus_that_changed_or_went_gives_no_noise_floor(tmp_path):
    (file := tmp_path / "text.txt").write_text("one two three two one")
    space = dewe.train(dewe.load_corpus(file), "skipgram", min_count=1, **QUICK)
    file.write_text("one two three two one one")
    with pytest.raises(dewe.DeweError, match="has changed"):
        retraining.train_seeds([space], silent)
    file.unlink()
    with pytest.raises(dewe.DeweError, match="moved, deleted"):
        retraining.train_seeds([space], silent)
    assert not retraining.has_seeds(space)


def test_following_a_term_gives_what_the_history_would_have(space):
    row, history = space.lexicon.require("violin"), space.history
    others = history.rows != row
    forgetful = replace(space, history=replace(history, rows=history.rows[others], frames=history.frames[:, others]))
    followed, recorded = retraining.follow(forgetful, row, silent), journey(space, history, row)
    nearest = space.neighbors("violin").term[0]
    assert followed.cosines[nearest] == pytest.approx(recorded.cosines[nearest], abs=2e-3)


def test_what_if_changes_one_definition_and_can_be_edited_again(primer, space):
    was = primer.entries.definitions.copy()
    after = tried(space, "VIOLIN", "A planet with rings.\n\n A  moon. ")
    copy = corpora.reopen(after.provenance, silent)
    assert after.definitions("violin") == ["A planet with rings.", "A moon."]
    assert what_if.changes(space, after) == ["violin"]
    assert running_text(copy) == running_text(primer) and copy.lexicon.aliases == primer.lexicon.aliases
    assert after.units(after.lexicon.require("violin")) @ after["planet"] > (
        space.units(space.lexicon.require("violin")) @ space["planet"]
    )
    assert dewe.load_corpus("primer").entries.definitions == was

    again = tried(after, "zorse", "A horse with stripes")
    assert set(what_if.changes(space, again)) == {"violin", "zorse"}
    assert unedited(again.provenance.corpus) == "primer"


def test_an_ordinary_word_that_gets_a_definition_keeps_its_mentions(space):
    after = tried(space, "of", "A word for belonging to something")
    assert after.definitions("of") == ["A word for belonging to something"]
    assert after.lexicon.counts[after.lexicon.require("of")] == space.lexicon.counts[space.lexicon.require("of")]


def test_an_entry_in_several_documents_loses_all_its_old_senses_and_no_text(corpus_from):
    corpus = corpus_from(
        {"title": "bank", "text": "keeps money", "categories": ["trade"]},
        {"title": "bank", "text": "edge of a river", "categories": ["land"], "aliases": ["shore"]},
    )
    copy = what_if.edited(corpus, "bank", ["a row of keys"], False, silent)
    assert (copy.entries.definitions, copy.entries.categories) == (["a row of keys"], [["trade", "land"]])
    assert running_text(copy) == running_text(corpus) and "shore" in copy.lexicon.aliases


def test_a_definition_changes_in_the_running_text_only_where_it_stood(corpus_from):
    corpus = corpus_from(
        {
            "title": "bank",
            "text": "keeps\nmoney; edge of water; old word",
            "definitions": ["keeps money", "edge of water"],
        },
        {"title": "safe", "text": "thieves came", "definitions": ["keeps money"]},
    )
    copy = what_if.edited(corpus, "bank", ["edge of water", "row of keys"], True, silent)
    assert " ".join(running_text(copy)) == "row of keys edge of water old word thieves came"
    assert running_text(what_if.edited(corpus, "safe", ["strong box"], True, silent)) == running_text(corpus)


def test_a_definition_that_could_change_nothing_is_refused(space):
    for definition, cause in [(" ", "one word"), ("qqqq", "one word"), (space.definitions("violin")[0], "already")]:
        with pytest.raises(dewe.DeweError, match=cause):
            what_if.answer(space, "violin", definition, True, silent)


def test_notes_are_kept_as_text_for_a_corpus_and_its_edited_copies(home):
    assert error_notes.read("primer") == {}
    error_notes.write("primer", "it's", "a'); --", Note(["old"], "first"))
    error_notes.write(
        Identity.of("primer-edit-0a1b2c", {}, "any"),
        "it's",
        "a'); --",
        Note([" rare  word", "rare word", ""], "=1+1 ✓"),
    )
    assert error_notes.read("primer") == {("it's", "a'); --"): Note(["rare word"], "=1+1 ✓")}
    assert error_notes.read("foldoc") == {}
    with pytest.raises(dewe.DeweError, match="at most 5,000"):
        error_notes.write("primer", "a", "b", Note([], "x" * 5001))
    with closing(sqlite3.connect(home / "notes.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(dewe.DeweError, match="Upgrade DEWE"):
        error_notes.read("primer")


def test_a_job_cache_shares_work_forgets_the_oldest_and_retries_a_fault():
    cache, release = Jobs(2), threading.Event()
    first, second = (cache.once(key, lambda progress: release.wait()) for key in "ab")
    assert cache.once("a", np.sum) is first

    def fail(progress):
        raise dewe.DeweError("no")

    cache.once("c", fail).wait()
    assert second.stopping and not first.stopping
    release.set()
    assert cache.once("c", fail).error == "no"
    assert (job := cache.once("c", lambda progress: 5)).wait() and job.result == 5


def test_a_task_is_not_started_twice_nor_forgotten_while_it_runs():
    jobs, release = Jobs(1), threading.Event()
    long = jobs.start("long", lambda progress: release.wait())
    for key in "abc":
        jobs.start(key, lambda progress: 1).wait()
    assert jobs.start("long", np.sum) is long and jobs.is_running("long") and jobs.get("a") is None
    release.set()
    assert long.wait() and jobs.start("long", lambda progress: 2) is not long
