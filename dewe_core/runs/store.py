"""The saved runs in DEWE_HOME. A run is one model's `Space`, and its id is the name of its folder."""

import hashlib
import re
import shutil
import uuid
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from dewe_core import paths
from dewe_core.errors import DeweError
from dewe_core.io.storage import draft_beside, recover_all
from dewe_core.models.registry import MODELS
from dewe_core.space.saving import MANIFEST, read_manifest
from dewe_core.space.space import Provenance, Space

_ID = re.compile(r"\w[\w .-]*")


@dataclass(frozen=True)
class Run:
    id: str
    provenance: Provenance

    @property
    def model_label(self) -> str:
        model = self.provenance.model
        return MODELS[model].label if model in MODELS else self.provenance.title

    @property
    def started(self) -> str:
        """When it was started, in local time."""
        started = self.provenance.started
        return f"{datetime.fromisoformat(started).astimezone():%d %b %H:%M:%S}".lstrip("0") if started else ""


def new_id(provenance: Provenance, mark: str = "") -> str:
    return f"{slug(provenance.corpus)}-{provenance.model}-{mark or uuid.uuid4().hex[:6]}"


def slug(name: str) -> str:
    return re.sub(r"\W+", "-", name)[:40].strip("-").lower() or "corpus"


def folder_of(run_id: str) -> Path:
    """Ids also come from URLs, so one must never lead out of the store."""
    if not _ID.fullmatch(run_id) or len(run_id.encode()) > 200:
        raise DeweError(f"“{run_id}” cannot name a run. Use letters, digits, spaces, dots and hyphens.")
    return paths.home() / "runs" / run_id


def seeds_file(run: Provenance) -> Path:
    """A run's noise floor. It is named for the training, so a run that is renamed or copied keeps it."""
    training = f"{run.model} {run.corpus} {run.started} {run.epochs_done}"
    if run.fingerprint:  # Two cells of a sweep can start in the same millisecond. Version 1 names lack this part.
        training += f" {run.fingerprint} {sorted(run.settings.items())}"
    return paths.home() / "seeds" / f"{hashlib.sha256(training.encode(errors='replace')).hexdigest()[:16]}.npz"


def add(space: Space, run_id: str | None = None) -> str:
    run_id = run_id or new_id(space.provenance)
    space.save(folder_of(run_id))
    return run_id


def rename(run_id: str, name: str) -> None:
    folder, renamed = folder_of(run_id), folder_of(name)
    try:
        if renamed.exists() and not renamed.samefile(folder):
            raise DeweError(f"There is already a run called “{name}”.")
        folder.rename(renamed)
    except OSError as error:
        raise DeweError(f"Could not rename {run_id}: {error.strerror}.") from error


def delete(run_id: str) -> None:
    folder = folder_of(run_id)
    seeds = {run.id: seeds_file(run.provenance) for run in listing()[0]}
    try:
        # Hidden first, so that a half-deleted run is never listed.
        shutil.rmtree(folder.rename(draft_beside(folder)))
    except OSError as error:
        raise DeweError(f"Could not delete {run_id}: {error.strerror}.") from error
    if (own := seeds.pop(run_id, None)) and own not in seeds.values():
        with suppress(OSError):
            own.unlink()


def listing() -> tuple[list[Run], dict[str, str]]:
    """The runs that can be opened, newest first, and an error message for each that cannot."""
    runs, errors = [], {}
    recover_all(paths.home() / "runs")
    for folder in (paths.home() / "runs").glob("*/"):
        if _ID.fullmatch(folder.name):
            try:
                runs.append(Run(folder.name, read_manifest(folder).provenance))
            except DeweError as error:
                errors[folder.name] = str(error)
    order = {model: place for place, model in enumerate(MODELS)}
    runs.sort(key=lambda run: (run.provenance.started, -order.get(run.provenance.model, 0)), reverse=True)
    return runs, errors


def is_run(name: str) -> bool:
    """Whether a name is a saved run's id or folder."""
    return (Path(name) / MANIFEST).exists() or folder_of(name).exists()


def saved_as(run_id: str) -> Path | None:
    with suppress(DeweError):
        if folder_of(run_id).exists():
            return folder_of(run_id)
    return None
