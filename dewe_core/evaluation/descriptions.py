"""Sets of descriptions that a model has never seen, each with the term that it describes."""

import csv
import itertools
import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from dewe_core import paths
from dewe_core.corpus.catalog import catalog
from dewe_core.corpus.identity import Identity
from dewe_core.errors import DeweError
from dewe_core.io.storage import UNREADABLE, whole_file
from dewe_core.io.tables import DATA_FRAME, Row, find_header, is_frame, read_table, rows_of
from dewe_core.space.saving import read_manifest

HEADINGS = {
    "target": {"target", "targets", "term", "word", "answer", "entry", "title"},
    "description": {"description", "descriptions", "definition", "query", "clue", "text"},
}


@dataclass(frozen=True)
class DescriptionSet:
    name: str
    targets: list[str]
    """`a|b` means that either is right."""
    texts: list[str]


class Owners(NamedTuple):
    """The corpora that a set belongs to. This is stored beside each set that DEWE writes."""

    corpora: list[Identity]
    from_game: bool = False


def own_folder() -> Path:
    return paths.home() / "descriptions"


def description_sets(*corpora: Identity | str) -> dict[str, Path]:
    """The sets of any of some corpora, by name: those that come with DEWE, then DEWE_DATA's, then the user's.

    A set belongs to its recorded `Owners`, or else to the corpus that its name CORPUS-NAME.tsv starts with.
    """
    wanted = [Identity(corpus) if isinstance(corpus, str) else corpus for corpus in corpora]
    listed = (catalog().get(corpus.label) for corpus in wanted)
    wanted += [Identity(each.described_as) for each in listed if each and each.described_as]
    folders = [folder / "descriptions" for folder in (paths.SHIPPED_DATA, *paths.data_folders())] + [own_folder()]
    files = [file for folder in folders for file in sorted(folder.glob("*.tsv"))]
    return {file.stem: file for file in files if any(_belongs(file, corpus) for corpus in wanted)}


def owners_of(file: Path) -> Owners | None:
    with suppress(*UNREADABLE):
        record = json.loads(owners_file(file).read_bytes())
        return Owners([Identity.parse(corpus) for corpus in record["corpora"]], record["from_game"])
    return None


def owners_file(file: Path) -> Path:
    return file.with_suffix(".owners.json")


def free_file(folder: Path, name: str) -> Path:
    """NAME.tsv, or NAME-2.tsv and so on if that is taken."""
    files = (folder / (f"{name}.tsv" if copy == 1 else f"{name}-{copy}.tsv") for copy in itertools.count(1))
    return next(file for file in files if not file.exists())


def write_set(file: Path, rows: Iterable[tuple[str, str]], owners: Owners) -> None:
    """`rows` has a target and a description each."""
    with whole_file(owners_file(file)) as draft:
        draft.write_text(json.dumps(owners._asdict()))
    with whole_file(file) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter="\t", lineterminator="\n").writerows([("target", "description"), *rows])


def delete_set(file: Path) -> None:
    try:
        file.unlink(missing_ok=True)
        owners_file(file).unlink(missing_ok=True)
    except OSError as error:
        raise DeweError(f"Could not delete {file.stem}: {error.strerror}.") from error


def _belongs(file: Path, corpus: Identity) -> bool:
    if owners := owners_of(file):
        return any(map(corpus.matches, owners.corpora))
    if not file.stem.startswith(f"{corpus.label}-"):
        return False
    # bio-2024-quiz.tsv is for the corpus bio-2024 if there is one, and only otherwise for bio.
    longer = [
        file.stem[: hyphen.start()] for hyphen in re.finditer("-", file.stem) if hyphen.start() > len(corpus.label)
    ]
    return file.is_relative_to(paths.SHIPPED_DATA) or not longer or _known_labels().isdisjoint(longer)


def _known_labels() -> set[str]:
    labels = set(catalog())
    for folder in (paths.home() / "runs").glob("*/"):
        with suppress(DeweError):
            if (run := read_manifest(folder).provenance).origin:
                labels.add(run.corpus)
    return labels


def read_descriptions(path: Path) -> DescriptionSet:
    """A table with a target and a description on each row. With no header, they are its first two columns."""
    return _from_rows(read_table(path), path.name, path.stem)


def as_descriptions(source: Any) -> DescriptionSet:
    """From a file, a DataFrame, or a list of pairs of a target and a description."""
    if isinstance(source, DescriptionSet):
        return source
    if isinstance(source, str | os.PathLike):
        return read_descriptions(Path(source).expanduser())
    if isinstance(source, list | tuple) and all(isinstance(row, list | tuple) and len(row) == 2 for row in source):
        import pandas as pd

        source = pd.DataFrame(source, columns=list(HEADINGS))
    if not is_frame(source):
        raise DeweError(
            "Descriptions are read from a file, a DataFrame or a list of (target, description), "
            f"not from {type(source).__name__}."
        )
    rows = rows_of(source)
    if len(find_header(rows[:1], HEADINGS)[1]) < 2:
        rows = rows[1:]  # Its columns' names are never data.
    return _from_rows(rows, DATA_FRAME, "descriptions")


def _from_rows(rows: list[Row], where: str, name: str) -> DescriptionSet:
    header, columns = find_header(rows, HEADINGS)
    if len(columns) < 2:
        header, columns = -1, {"target": [0], "description": [1]}
    rows = rows[header + 1 :]
    if not rows or len(rows[0].cells) < 2 or (header < 0 and len(rows[0].cells) > 2):
        raise DeweError(f"{where} needs rows under two columns that are headed target and description.")
    target, description = columns["target"][0], columns["description"][0]
    for line, cells in rows:
        if not (cells[target] and cells[description]):
            raise DeweError(f"{where}, line {line}: the {'description' if cells[target] else 'target'} is empty.")
    return DescriptionSet(name, [row.cells[target] for row in rows], [row.cells[description] for row in rows])
