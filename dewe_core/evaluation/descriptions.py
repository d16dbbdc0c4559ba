"""Sets of descriptions that a model has never seen, each with the term that it describes."""

import glob
from dataclasses import dataclass
from pathlib import Path

from dewe_core import paths
from dewe_core.corpus.edits import unedited
from dewe_core.errors import DeweError
from dewe_core.tables import find_header, read_table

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


def own_folder() -> Path:
    return paths.home() / "descriptions"


def description_sets(corpus_name: str) -> dict[str, Path]:
    """The files named CORPUS-NAME.tsv, by name: those that come with DEWE, then DEWE_DATA's, then the user's."""
    folders = [folder / "descriptions" for folder in (paths.SHIPPED_DATA, *paths.data_folders())] + [own_folder()]
    files = [
        file
        for folder in folders
        for file in sorted(folder.glob(f"{glob.escape(Path(unedited(corpus_name)).name)}-*.tsv"))
    ]
    return {file.stem: file for file in files}


def read_descriptions(path: Path) -> DescriptionSet:
    """A table with a target and a description on each row. With no header, they are its first two columns."""
    rows = read_table(path)
    header, columns = find_header(rows, HEADINGS)
    if len(columns) < 2:
        header, columns = -1, {"target": [0], "description": [1]}
    rows = rows[header + 1 :]
    if not rows or len(rows[0].cells) < 2 or (header < 0 and len(rows[0].cells) > 2):
        raise DeweError(f"{path.name} needs rows under two columns that are headed target and description.")
    target, description = columns["target"][0], columns["description"][0]
    for line, cells in rows:
        if not (cells[target] and cells[description]):
            raise DeweError(f"{path.name}, line {line}: the {'description' if cells[target] else 'target'} is empty.")
    return DescriptionSet(path.stem, [row.cells[target] for row in rows], [row.cells[description] for row in rows])
