"""Which runs a visitor finds first: those of the newest training, and never an import or a side experiment."""

from collections.abc import Sequence
from contextlib import suppress

from dewe_core.corpus.edits import unedited
from dewe_core.models.registry import MODELS
from dewe_core.runs import store
from dewe_core.runs.store import Run

_MARK = ".side"
"""An empty file in the run's folder, so that it follows a renaming."""


def mark(run_id: str) -> str:
    with suppress(OSError):  # The run is saved, and that matters more.
        (store.folder_of(run_id) / _MARK).touch()
    return run_id


def is_side(run: Run) -> bool:
    made = run.provenance
    return (
        made.model not in MODELS or unedited(made.corpus) != made.corpus or (store.folder_of(run.id) / _MARK).exists()
    )


def trainings(runs: Sequence[Run]) -> dict[str, list[Run]]:
    """The runs that were trained together, under the id of the first. An imported copy stands apart from them."""
    groups: dict[tuple[str, bool], list[Run]] = {}
    for run in runs:
        groups.setdefault((run.provenance.started or run.id, is_side(run)), []).append(run)
    return {group[0].id: group for group in groups.values()}


def default_runs(runs: Sequence[Run]) -> list[Run]:
    """The runs to show first, given all of them with the newest first.

    If all are side runs, this is the oldest, so that a new one does not displace it.
    """
    groups = list(trainings(runs).values())
    return next((group for group in groups if not is_side(group[0])), groups[-1] if groups else [])
