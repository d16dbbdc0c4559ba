"""A real scheduler and two worker processes on loopback, each with a folder of its own."""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from distributed import Client

import dewe_core as dewe
from dewe_core.corpus.identity import Identity
from dewe_core.evaluation import descriptions
from dewe_core.runs import store
from dewe_core.runs.sweep import grid, running, table


@pytest.fixture
def cluster(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, shared = (
        f"tcp://127.0.0.1:{port}",
        ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"],
    )
    commands = [["scheduler", "--port", str(port)]] + [["worker", address, "--nthreads", "1", "--no-nanny"]] * 2
    with ExitStack() as stack:
        processes = []
        for number, command in enumerate(commands):
            (folder := tmp_path / f"machine{number}").mkdir()
            environment = os.environ | {"DEWE_HOME": str(folder / "home"), "DEWE_DATA": "", "TMPDIR": str(folder)}
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *command, *shared],
                env=environment,
                cwd=folder,
                stderr=subprocess.DEVNULL,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            processes.append(process)
        with Client(address, timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes[1:]


def test_a_sweep_survives_a_lost_worker_and_skips_finished_cells(cluster, primer, home, with_real_data, tmp_path):
    address, workers = cluster
    tasks, file = ["similarity", "link-prediction"], table.file_of("grid")
    cells = grid.cells(primer, ["skipgram", "dewe"], grid.parse_values(["dim=8,16", "epochs=5"]), 2, None)

    def lose_a_worker(stage, share):
        if share and workers[0].poll() is None:
            # Each worker was sent the corpus once.
            assert [len(list((tmp_path / f"machine{n}").rglob("tokens.int32"))) for n in (1, 2)] == [1, 1]
            workers[0].kill()
            workers[0].wait()

    outcome = running.sweep(primer, cells, tasks, file, address, lose_a_worker)
    assert (outcome.trained, outcome.failed, outcome.skipped_tasks) == (8, {}, {})
    assert set(table.over_seeds(table.read(file))["seeds"]) == {2}
    at_home = dewe.train(primer, "dewe", dim=16, epochs=5, seed=2, threads=1)
    assert np.array_equal(dewe.load(store.folder_of(cells[-1].run_id)).vectors, at_home.vectors)

    rows = len(table.read(file))
    store.delete(cells[0].run_id)
    again = running.sweep(primer, cells, tasks, file, address)
    assert (again.trained, again.already_done, len(table.read(file))) == (1, 7, rows)

    cells = grid.cells(primer, ["dewe"], grid.parse_values(["dim=8", "epochs=5"]), 2, "paper")
    assert running.sweep(primer, cells, tasks, file, address).trained == 2
    means = table.over_seeds(table.read(file))
    assert set(means["seeds"]) == {2} and "preset=paper, dim=8, epochs=5" in set(means["settings"])


def glossary(folder, last_definition):
    folder.mkdir(exist_ok=True)
    rows = ["term,definition", "anvil,an iron block for a hammer", f"hammer,{last_definition}"]
    (folder / "glossary.csv").write_text("\n".join(rows))
    return dewe.load_corpus(folder / "glossary.csv")


def test_sweeps_share_a_table_and_only_a_revision_replaces_rows(cluster, home, tmp_path):
    file = table.file_of("glossary")

    def sweep(corpus, dim, progress=lambda *_: None):
        cells = grid.cells(corpus, ["dewe"], {"dim": [dim], "epochs": [1]}, 1, None)
        outcome = running.sweep(corpus, cells, ["reverse-dictionary"], file, cluster[0], progress)
        assert not outcome.failed
        return cells[0].run_id, outcome

    a, b = glossary(tmp_path / "a", "an iron tool"), glossary(tmp_path / "b", "a tool for a nail")
    owners = descriptions.Owners([Identity.of(a.name, a.origin, a.digest)])
    descriptions.write_set(descriptions.own_folder() / "quiz.tsv", [("anvil", "iron block")], owners)
    meanwhile = []
    first, outcome = sweep(a, 4, lambda stage, _: stage == "Connecting" and meanwhile.append(sweep(a, 8)[0]))
    other, of_b = sweep(b, 4)
    assert set(table.read(file)["run"]) == {first, other, *meanwhile} and set(of_b.scores["run"]) == {other}
    assert ["quiz" in " ".join(each.scores["test"]) for each in (outcome, of_b)] == [True, False]

    revised, _ = sweep(glossary(tmp_path / "a", "a heavy iron tool"), 4)
    assert set(table.read(file)["run"]) == {revised, other, *meanwhile}
    means = table.over_seeds(table.read(file))
    assert set(means["seeds"]) == {1} and means["corpus"].nunique() == 3 and "b/glossary.csv" in set(means["corpus"])


def test_a_version_1_table_opens_whole_and_keeps_its_rows(home):
    (file := table.file_of("primer")).parent.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[2] / "fixtures" / "sweep-v1.csv", file)
    before = table.read(file)
    assert len(before) == len(file.read_text().splitlines()) - 1 and set(table.over_seeds(before)["seeds"]) == {2}
    table.add_cell(file, before[:1].assign(run="new", corpus="b/primer.csv", identity="abc def"))
    assert table.read(file)[:-1].equals(before)


def test_the_command_runs_a_local_cluster_and_one_bad_cell_spares_the_rest(home):
    options = "--model dewe --set learning-rate=0.05,300 --set epochs=2 --seeds 1 --task classification --json"
    run = subprocess.run(
        [sys.executable, "-m", "dewe_core", "sweep", "primer", *options.split()], capture_output=True, text=True
    )
    outcome = json.loads(run.stdout)
    assert run.returncode == 1 and "Lower learning_rate" in run.stderr.splitlines()[-1]
    assert outcome["trained"] == 1 and {row["settings"] for row in outcome["scores"]} == {
        "learning_rate=0.05, epochs=2"
    }


@pytest.mark.parametrize("assignment", ["dim", "dim=a", "dims=3", "dim=0", "center=maybe"])
def test_a_bad_grid_is_refused_before_anything_starts(primer, assignment):
    with pytest.raises(dewe.DeweError):
        grid.cells(primer, ["dewe"], grid.parse_values([assignment]), 1, None)
