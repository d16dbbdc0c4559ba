import threading

import numpy as np

import dewe_core as dewe
from dewe_core.runs.jobs import Jobs


def test_a_job_cache_shares_work_forgets_the_oldest_and_retries_an_error():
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
