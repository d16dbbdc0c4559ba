"""Handing a sweep's cells to Dask, and keeping what comes back."""

import logging
import os
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from dewe_core.corpus.corpus import Corpus
from dewe_core.errors import DeweError
from dewe_core.io.storage import require_writable, whole_folder
from dewe_core.progress import Progress, silent
from dewe_core.runs import store
from dewe_core.runs.sweep import table
from dewe_core.runs.sweep.grid import Cell
from dewe_core.space.saving import require_replaceable


@dataclass
class Outcome:
    scores: pd.DataFrame
    """The rows of the table that are from this corpus."""
    trained: int = 0
    already_done: int = 0
    skipped_tasks: dict[str, str] = field(default_factory=dict)
    failed: dict[str, str] = field(default_factory=dict)
    """The error of each failed cell, by run id. These cells are tried again next time."""


def sweep(
    corpus: Corpus,
    cells: Sequence[Cell],
    tasks: Sequence[str],
    file: Path,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Outcome:
    """Each cell's run joins the saved runs and its scores join the table as soon as it ends."""
    require_writable(file.parent)
    outcome = Outcome(_scores_of(corpus, file))
    saved, scored = {run.id for run in store.listing()[0]}, set(outcome.scores[["run", "task"]].itertuples(index=False))
    waiting = [cell for cell in cells if cell.run_id not in saved or any((cell.run_id, t) not in scored for t in tasks)]
    outcome.already_done = len(cells) - len(waiting)
    if not waiting:
        return outcome

    progress("Connecting", None)
    with _client(scheduler, min(len(waiting), max((os.cpu_count() or 1) // waiting[0].settings.threads, 1))) as client:
        from distributed import as_completed

        from dewe_core.runs.sweep.worker import Supplies, run_cell

        progress("Sending the corpus", None)
        client.register_plugin(Supplies(corpus, tasks), name=(plugin := f"dewe-{uuid.uuid4().hex}"))
        try:
            pending = {client.submit(run_cell, cell, tasks, plugin): cell for cell in waiting}
            progress("Training and scoring", 0)
            for future in as_completed(list(pending)):
                cell = pending.pop(future)
                try:
                    files, scores, skipped = future.result()
                except Exception as error:  # A cell that diverges, or that kills its workers, must not stop the others.
                    outcome.failed[cell.run_id] = str(error)
                else:
                    _keep(corpus, cell, files, scores, skipped, file)
                    outcome.trained += 1
                    outcome.skipped_tasks |= skipped
                future.release()
                progress("Training and scoring", 1 - len(pending) / len(waiting))
        finally:
            if client.status == "running":
                client.unregister_worker_plugin(plugin)
    outcome.scores = _scores_of(corpus, file)
    return outcome


def _keep(
    corpus: Corpus, cell: Cell, files: dict[str, bytes], scores: pd.DataFrame, skipped: dict[str, str], file: Path
) -> None:
    # A task that gave no score gets an empty row, or the cell would never count as finished.
    scores = pd.concat([scores, pd.DataFrame({"task": list(skipped), "test": "", "metric": "", "variant": ""})])
    scores = scores.assign(run=cell.run_id, model=cell.model, settings=cell.label, seed=cell.settings.seed)
    with table.one_writer(file):
        require_replaceable(folder := store.folder_of(cell.run_id))
        with whole_folder(folder) as draft:
            for name, content in files.items():
                (draft / Path(name).name).write_bytes(content)
        table.add_cell(file, scores.assign(**table.corpus_columns(corpus.name, corpus.origin, corpus.digest)))


def _scores_of(corpus: Corpus, file: Path) -> pd.DataFrame:
    scores = table.read(file)
    return scores[scores["identity"].str.startswith(corpus.digest)]


@contextmanager
def _client(scheduler: str | None, workers: int) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError as error:
        raise DeweError("A sweep needs Dask. Install it with: pip install 'dask[distributed]'") from error

    # Given no host, Dask probes an outside address to learn its own.
    local = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": workers, "threads_per_worker": 1}
    try:
        client = Client(scheduler, timeout=15) if scheduler else Client(**local, silence_logs=logging.ERROR)
    except (OSError, ValueError) as error:
        raise DeweError(f"Could not reach a Dask scheduler at {scheduler or '127.0.0.1'}: {error}.") from error
    with client:
        try:
            yield client
        except ImportError as error:
            raise DeweError(f"The scheduler and every worker need DEWE installed ({error}).") from error
