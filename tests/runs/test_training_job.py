import time

import pytest

import dewe_core as dewe
from dewe_core.models.settings import Settings
from dewe_core.models.training import Training
from dewe_core.runs import store
from dewe_core.runs.jobs import Job
from dewe_core.runs.training_job import TrainingJob


def until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def test_a_job_is_paused_stepped_resumed_and_saved(primer, home):
    job = TrainingJob(lambda _: primer, ["skipgram", "dewe"], Settings(dim=8), pace=10_000)
    until(lambda: job.snapshot)
    job.pause()
    job.step()
    job.step()
    until(lambda: {space.provenance.epochs_done for space in job.snapshot.spaces.values()} == {0.25})
    assert not job.wait(0.2) and job.snapshot.epochs_done == 0.25

    job.set_pace(0)
    job.resume()
    assert job.wait(60)
    assert [run.id for run in store.listing()[0]] == job.result
    saved = dewe.load(store.folder_of(job.result[1]))
    assert saved.provenance.settings["dim"] == 8 and len(saved.history.losses) == 240


def test_a_stopped_job_keeps_what_it_learned(primer, home):
    job = TrainingJob(lambda _: primer, ["dewe"], Settings(dim=8), pace=10_000)
    until(lambda: job.snapshot)
    job.stop()
    assert job.wait(60)
    assert 0 < dewe.load(store.folder_of(job.result[0])).provenance.epochs_done < 1


def test_time_left_does_not_count_compiling(primer, home, monkeypatch):
    advance = Training.advance

    def slow_at_first(training):
        advance(training)
        training.seconds["dewe"] = 1000 + training.done

    monkeypatch.setattr(Training, "advance", slow_at_first)
    job = TrainingJob(lambda _: primer, ["dewe"], Settings(dim=8), pace=10_000)
    until(lambda: job.snapshot)
    assert job.seconds_left is None
    job.step()
    until(lambda: job.snapshot.seconds_left)
    assert job.snapshot.seconds_left == pytest.approx(118)
    job.stop()
    assert job.wait(60)


def test_a_run_that_cannot_be_saved_stays_in_memory(primer, home):
    home.mkdir()
    (home / "runs").write_text("in the way")
    job = TrainingJob(lambda _: primer, ["dewe"], Settings(dim=8, epochs=1))
    assert job.wait(60) and "Could not write" in job.error
    assert job.snapshot.share == 1


def test_a_crash_in_a_job_is_reported_without_its_details():
    job = Job(lambda _: {}["/secret/path"])
    assert job.wait(10) and "KeyError" in job.error and "secret" not in job.error
