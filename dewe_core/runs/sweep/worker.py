"""What a worker does. It shares no disk with the sweep's owner: files come and go as bytes."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from distributed import WorkerPlugin, get_worker

from dewe_core.corpus.catalog import data_set
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.identity import Identity
from dewe_core.evaluation.descriptions import description_sets, owners_file
from dewe_core.evaluation.scorecard import run_tasks, score_table
from dewe_core.evaluation.tasks import TASKS
from dewe_core.models.training import Training
from dewe_core.runs.sweep.grid import Cell


class Supplies(WorkerPlugin):
    """The corpus and the benchmarks. Dask gives a plugin to each worker once, and to any that joins later."""

    def __init__(self, corpus: Corpus, tasks: Sequence[str]) -> None:
        self._corpus = corpus.folder.name, corpus.name, corpus.origin
        files = {f"{corpus.folder.name}/{file.name}": file for file in corpus.folder.iterdir()}
        for each in description_sets(Identity.of(corpus.name, corpus.origin, corpus.digest)).values():
            files |= {f"descriptions/{file.name}": file for file in (each, owners_file(each)) if file.exists()}
        for benchmark in (data_set(TASKS[task].data_set) for task in tasks if TASKS[task].data_set):
            if folder := benchmark.locate():
                files |= {f"{benchmark.name}/{name}": folder / name for name in benchmark.files}
        self._files = {name: file.read_bytes() for name, file in files.items()}

    def setup(self, worker: Any) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="dewe-", dir=worker.local_directory))
        while self._files:
            name, content = self._files.popitem()
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_bytes(content)
        folder, name, origin = self._corpus
        self.corpus = Corpus(self.folder / folder, name, origin)

    def teardown(self, worker: Any) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def run_cell(cell: Cell, tasks: Sequence[str], plugin: str) -> tuple[dict[str, bytes], pd.DataFrame, dict[str, str]]:
    """The saved run's files, its scores, and the reason for each task that gave none."""
    supplies: Any = get_worker().plugins[plugin]
    os.environ["DEWE_DATA"] = os.environ["DEWE_HOME"] = str(supplies.folder)
    space = Training(supplies.corpus, [cell.model], cell.settings).run()[cell.model]
    results, skipped = run_tasks(space, tasks)
    with tempfile.TemporaryDirectory(dir=supplies.folder) as scratch:
        space.save(run := Path(scratch) / "run")
        return {file.name: file.read_bytes() for file in run.iterdir()}, score_table(results), skipped
