"""The runs that serve as reverse dictionaries: preparing one from the catalog, and remembering the last one used."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from dewe_core import paths
from dewe_core.corpus.catalog import DataSet, catalog
from dewe_core.corpus.loading import load_corpus
from dewe_core.errors import DeweError
from dewe_core.io.storage import UNREADABLE, whole_file
from dewe_core.models.registry import DEFAULT_MODEL
from dewe_core.progress import Progress
from dewe_core.runs import side_runs, store
from dewe_core.runs.jobs import Job
from dewe_core.runs.store import Run
from dewe_core.space.space import Space

EVERYDAY, OFFLINE = "english", "plain-words"
_DRAFT: dict[str, Any] = {"epochs": 1}
_JOINED: dict[str, Any] = {"epochs": 4, "max_batches": 1500}
"""Settings for a dictionary that someone is waiting for. Its running text is large, and need not be read ten times."""


def ready(name: str, runs: Sequence[Run]) -> Run | None:
    """The newest finished run of the default model on one of the catalog's corpora."""
    for run in runs:
        made = run.provenance
        if (made.origin, made.model) == ({"source": name}, DEFAULT_MODEL) and made.epochs_done == made.settings[
            "epochs"
        ]:
            return run
    return None


def prepare(data_set: DataSet, progress: Progress, on_draft: Callable[[Space], None]) -> str:
    """Fetch a corpus, train on it, and return the saved run's id.

    If it joins several dictionaries, the first is trained briefly at the start, so that there are answers meanwhile.
    """
    from dewe_core.corpus.download import download
    from dewe_core.models.training import train

    if data_set.dictionaries:

        def drafting(_: str, share: float | None) -> None:
            progress(f"Preparing first answers from {data_set.dictionaries[0]}", share)

        corpus = load_corpus(data_set.dictionaries[0], progress=drafting)
        on_draft(train(corpus, progress=drafting, **_DRAFT))
    try:
        download(data_set, progress)
    except DeweError as error:
        raise DeweError(f"{error} The dictionary {OFFLINE} needs no download.") from error
    corpus = load_corpus(data_set.name, progress=progress)
    space = train(corpus, progress=progress, **(_JOINED if data_set.texts else {}))
    progress("Indexing and saving", None)
    return side_runs.mark(store.add(space))


class Preparation(Job[str]):
    def __init__(self, name: str) -> None:
        self.name = name
        self.draft: Space | None = None
        super().__init__(lambda progress: prepare(catalog()[name], progress, self._keep))

    def _keep(self, draft: Space) -> None:
        self.draft = draft


def by_corpus(runs: Sequence[Run]) -> dict[str, list[str]]:
    """For each corpus, the ids of its newest training's runs. The two English dictionaries are always listed."""
    found: dict[str, list[str]] = {}
    for group in side_runs.trainings(runs).values():
        found.setdefault(group[0].provenance.corpus, [run.id for run in group])
    return found | {name: [] for name in (EVERYDAY, OFFLINE) if name not in found}


def remember(run_ids: Sequence[str]) -> None:
    with suppress(DeweError), whole_file(_last_used_file()) as draft:
        draft.write_text(json.dumps({"runs": list(run_ids), "at": datetime.now(UTC).isoformat()}))


def last_used(runs: Sequence[Run], default: Sequence[Run]) -> list[str]:
    """Empty if the default runs were trained since, for then those are what the user has come to see."""
    with suppress(*UNREADABLE):
        record = json.loads(_last_used_file().read_bytes())
        if all(run.provenance.started < record["at"] for run in default):
            return [run_id for run_id in record["runs"] if any(run.id == run_id for run in runs)]
    return []


def _last_used_file() -> Path:
    return paths.home() / "last-dictionary.json"
