"""Evaluations as background jobs, and the test files that users upload for them."""

import tempfile
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from dewe_core import paths
from dewe_core.errors import DeweError
from dewe_core.evaluation import descriptions
from dewe_core.evaluation.tasks import TASKS
from dewe_core.io.storage import whole_file
from dewe_core.runs import own_corpora
from dewe_core.space.space import Space

if TYPE_CHECKING:
    from dewe_core.evaluation.task import OwnFiles


def questions(spaces: Sequence[Space], task: str, pairs: Path | None) -> OwnFiles:
    """The tests that are given to all the runs that stand side by side."""
    from dewe_core.evaluation.task import OwnFiles

    if TASKS[task].own_files != "descriptions":
        return OwnFiles(pairs=(pairs,) if pairs else ())
    sets = descriptions.description_sets(*(space.provenance.identity for space in spaces))
    return OwnFiles(descriptions=tuple(sets.values()), seen_too=of_one_corpus(spaces))


def of_one_corpus(spaces: Sequence[Space]) -> bool:
    """Whether the runs share a corpus. Runs without entries do not count, since they borrow those of the others."""
    corpora = [space.provenance.identity for space in spaces if space.entries]
    return all(corpus.matches(corpora[0]) for corpus in corpora)


def job_key(place: int, spaces: Sequence[Space], task: str, own: OwnFiles) -> Hashable:
    """The key of the job that scores one of these runs. It changes whenever the result would."""
    versions = [(file, file.stat().st_mtime_ns) for file in (*own.pairs, *own.descriptions) if isinstance(file, Path)]
    return "evaluate", place, *(repr(space.provenance) for space in spaces), task, *versions


def own_sets(task: str, spaces: Sequence[Space]) -> dict[str, Path]:
    """The test sets that the user has added for a task and these runs."""
    if TASKS[task].own_files == "pairs":
        return {file.stem: file for file in sorted(_pairs_folder().glob("*.tsv"))}
    files = descriptions.description_sets(*(space.provenance.identity for space in spaces)).values()
    return {file.stem: file for file in files if file.parent == descriptions.own_folder()}


def add_pairs(upload: own_corpora.Source) -> str:
    from dewe_core.evaluation.word_pairs import read_pairs

    with tempfile.TemporaryDirectory() as scratch:
        pairs = read_pairs(placed := _placed(upload, scratch))
    with whole_file(file := descriptions.free_file(_pairs_folder(), placed.stem)) as draft:
        pairs.to_csv(draft, sep="\t", index=False)
    return file.stem


def add_descriptions(upload: own_corpora.Source, spaces: Sequence[Space]) -> str:
    """The set then belongs to the corpus of each of these runs."""
    with tempfile.TemporaryDirectory() as scratch:
        read = descriptions.read_descriptions(_placed(upload, scratch))
    corpora = list(dict.fromkeys(space.provenance.identity for space in spaces))
    label = Path(corpora[0].label).name
    name = f"{label}-{read.name.removeprefix(f'{label}-')}"
    # Neither the game's export nor a set that comes with DEWE may lose its name to an upload.
    if name == f"{label}-class" or name in descriptions.description_sets(*corpora):
        name += "-uploaded"
    file = descriptions.free_file(descriptions.own_folder(), name)
    descriptions.write_set(file, zip(read.targets, read.texts, strict=True), descriptions.Owners(corpora))
    return file.stem


def remove_set(file: Path) -> None:
    if file.parent not in (_pairs_folder(), descriptions.own_folder()):
        raise DeweError(f"{file.stem} is not a test set of your own.")
    descriptions.delete_set(file)


def _pairs_folder() -> Path:
    return paths.home() / "pairs"


def _placed(upload: own_corpora.Source, scratch: str) -> Path:
    if not (file := own_corpora.place(upload, Path(scratch))):
        raise DeweError("Upload a file first.")
    return Path(file)
