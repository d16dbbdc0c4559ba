"""Evaluations as background jobs, and the test files that users upload for them."""

import tempfile
from collections.abc import Hashable
from pathlib import Path
from typing import TYPE_CHECKING

from dewe_core import paths
from dewe_core.errors import DeweError
from dewe_core.evaluation.tasks import TASKS
from dewe_core.runs import own_corpora
from dewe_core.space.space import Space
from dewe_core.storage import whole_file

if TYPE_CHECKING:
    import pandas as pd


def job_key(run_id: str, space: Space, task: str, pairs: Path | None) -> Hashable:
    """It changes whenever the result would."""
    from dewe_core.evaluation.descriptions import description_sets

    described = TASKS[task].own_files == "descriptions"
    files = description_sets(space.provenance.corpus).values() if described else [pairs]
    versions = [(file, file.stat().st_mtime_ns) for file in files if file]
    return "evaluate", run_id, space.provenance.started, task, *versions


def own_pairs() -> dict[str, Path]:
    return {file.stem: file for file in sorted((paths.home() / "pairs").glob("*.tsv"))}


def add_pairs(upload: own_corpora.Source) -> str:
    from dewe_core.evaluation.similarity import read_pairs

    with tempfile.TemporaryDirectory() as scratch:
        file = _placed(upload, scratch)
        return _keep(read_pairs(file), paths.home() / "pairs", file.stem)


def add_descriptions(upload: own_corpora.Source, corpus: str) -> str:
    import pandas as pd

    from dewe_core.evaluation.descriptions import own_folder, read_descriptions

    with tempfile.TemporaryDirectory() as scratch:
        read = read_descriptions(_placed(upload, scratch))
    table = pd.DataFrame({"target": read.targets, "description": read.texts})
    return _keep(table, own_folder(), f"{Path(corpus).name}-{read.name.removeprefix(f'{corpus}-')}")


def _placed(upload: own_corpora.Source, scratch: str) -> Path:
    if not (file := own_corpora.place(upload, Path(scratch))):
        raise DeweError("Upload a file first.")
    return Path(file)


def _keep(table: "pd.DataFrame", folder: Path, name: str) -> str:
    """Under a new name, if that one is taken."""
    names = (name if copy == 1 else f"{name}-{copy}" for copy in range(1, 10_000))
    name = next(name for name in names if not (folder / f"{name}.tsv").exists())
    with whole_file(folder / f"{name}.tsv") as draft:
        table.to_csv(draft, sep="\t", index=False)
    return name
