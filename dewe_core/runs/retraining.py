"""A run trained again: with other seeds for a noise floor, or just as it was, to follow one more term."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from dewe_core.analysis.term_study import Trajectory, trajectory
from dewe_core.arrays import unit
from dewe_core.corpus.corpus import Corpus
from dewe_core.errors import DeweError
from dewe_core.io.storage import UNREADABLE, require_known_version, whole_file
from dewe_core.models.registry import MODELS, model_kind
from dewe_core.models.settings import Settings
from dewe_core.progress import Progress, within
from dewe_core.runs import corpora, store
from dewe_core.space.space import Provenance, Space

if TYPE_CHECKING:
    from dewe_core.models.training import Training

SEEDS = 3
FORMAT_VERSION = 1


def can_retrain(run: Provenance) -> bool:
    return bool(run.origin) and run.model in MODELS


def retrain(run: Provenance, corpus: Corpus, progress: Progress, **changes: Any) -> Space:
    *_, training = _steps(run, corpus, progress, **changes)
    return _centered_like(run, training, training.results()[run.model])


def next_seeds(run: Provenance, count: int) -> list[int]:
    return [(run.settings["seed"] + step) % 2**32 for step in range(1, count + 1)]


def has_seeds(space: Space) -> bool:
    return store.seeds_file(space.provenance).is_file()


def train_seeds(spaces: Sequence[Space], progress: Progress) -> None:
    """For each run, store its vectors under the next few seeds. All else in a space is the same."""
    reports = within(progress, SEEDS * len(spaces))
    for space in spaces:
        run, corpus = space.provenance, corpora.reopen(space.provenance, progress)
        tables: dict[str, Any] = {}
        for seed in next_seeds(run, SEEDS):
            tables[f"seed {seed}"] = _same_text(space, retrain(run, corpus, next(reports), seed=seed)).vectors
        with whole_file(store.seeds_file(space.provenance)) as draft, draft.open("wb") as stream:
            np.savez(stream, format_version=FORMAT_VERSION, **tables)


def reseeded(space: Space) -> list[Space]:
    """The copies that `train_seeds` stored, if any."""
    if not (file := store.seeds_file(space.provenance)).is_file():
        return []
    try:
        with file.open("rb") as stream, np.load(stream, allow_pickle=False) as stored:
            require_known_version(file, int(stored["format_version"]), FORMAT_VERSION)
            tables = [stored[name] for name in stored.files if name.startswith("seed")]
        # The archive checks a table's CRC-32 when its last byte is read, which a changed shape would prevent.
        if [(table.shape, table.dtype) for table in tables] != [(space.vectors.shape, space.vectors.dtype)] * SEEDS:
            raise ValueError("the copies do not match the run")
        return [replace(space, vectors=table) for table in tables]
    except UNREADABLE as error:
        raise DeweError(f"This noise floor is damaged. Delete seeds/{file.name} in DEWE_HOME.") from error


def follow(space: Space, row: int, progress: Progress) -> Trajectory | None:
    """The trajectory of a term that the history leaves out, among the history's terms and its own final neighbors."""
    run, history = space.provenance, space.require_history()
    rows = np.unique([*history.rows, row, *space.rows_of(list(space.neighbors(space.terms[row])["term"]))])
    frames = []
    for training in _steps(run, corpora.reopen(run, progress), progress):
        if training.epochs_done in history.frame_epochs:
            copy = _centered_like(run, training, training.snapshots()[run.model])
            frames.append(unit(_same_text(space, copy).vectors[rows]))
    return trajectory(space, replace(history, rows=rows, frames=np.array(frames)), row)


def _steps(run: Provenance, corpus: Corpus, progress: Progress, **changes: Any) -> Iterator[Training]:
    """Yields at the start and after each interval. A run that was stopped early is stopped at the same place."""
    from dewe_core.models.training import Training

    settings = Settings.of(**run.settings | changes)
    stage = f"Training {model_kind(run.model).label} with seed {settings.seed}"
    progress(stage, 0)
    yield (training := Training(corpus, [run.model], settings))
    while training.epochs_done < run.epochs_done:
        progress(stage, training.epochs_done / run.epochs_done)
        training.advance()
        yield training


def _centered_like(run: Provenance, training: Training, copy: Space) -> Space:
    """Version 1 centered GloVe, and a copy of such a run must differ from it only in what was changed."""
    if not run.settings.get("center") or training.models[run.model].centered:
        return copy
    mean = training.vocabulary.mean(copy.vectors)
    return replace(copy, vectors=(copy.vectors - mean) * copy.trained[:, None], mean=mean)


def _same_text(space: Space, copy: Space) -> Space:
    def text(of: Space) -> tuple[list[str], list[int], list[str]]:
        return of.terms, of.lexicon.counts.tolist(), of.entries.definitions if of.entries else []

    if text(copy) != text(space):
        raise corpora.changed(space.provenance)
    return copy
