from dataclasses import replace

import pytest

import dewe_core as dewe
from dewe_core.analysis.term_study import trajectory
from dewe_core.models.settings import Settings
from dewe_core.models.training import Training
from dewe_core.progress import silent
from dewe_core.runs import retraining, store

QUICK = {"dim": 16, "epochs": 2, "threads": 1}
pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture(scope="module")
def space(primer):
    return dewe.train(primer, "dewe", seed=7, **QUICK)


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
    followed, recorded = retraining.follow(forgetful, row, silent), trajectory(space, history, row)
    nearest = space.neighbors("violin").term[0]
    assert followed.cosines[nearest] == pytest.approx(recorded.cosines[nearest], abs=2e-3)
