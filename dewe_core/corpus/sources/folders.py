"""Whether a folder or an archive is a set of notes, or one corpus file with its documentation."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from dewe_core.corpus.sources import jsonl, notes
from dewe_core.errors import DeweError
from dewe_core.io import tables
from dewe_core.io.text_files import inner_name

_DATA = (*jsonl.SUFFIXES, *tables.SUFFIXES, ".xml")
ENDINGS = (*notes.ENDINGS, *(suffix + packed for suffix in (*_DATA, ".txt") for packed in ("", ".gz", ".bz2", ".xz")))

_DOCUMENTATION = re.compile(
    r"(?:read[-_ ]?me|licen[cs]e|copying|notice|change(?:log|s)|citation|authors|credits|contributing|requirements"
    r"|data_?(?:card|sheet)|dataset_(?:infos?|card))(?:[-_.].*)?",
    re.IGNORECASE,
)
_USUAL_NAMES = ("corpus", "glossary")


def is_data(path: PurePosixPath) -> bool:
    """Whether a file is a table or JSON Lines. Other JSON and XML in a folder are mostly settings."""
    return inner_name(Path(path.name.lower())).suffix in set(_DATA) - {".json", ".xml"}


def corpus_files(paths: Iterable[PurePosixPath], holder: str) -> list[PurePosixPath]:
    """The file that is the corpus, or its parts as tables or JSON Lines. Empty if there are notes, or nothing."""
    found: list[tuple[Path, PurePosixPath]] = []
    texts: list[tuple[Path, PurePosixPath]] = []
    for path in paths:
        name = inner_name(Path(path.name.lower()))
        if not path.name.lower().endswith(ENDINGS) or _DOCUMENTATION.fullmatch(name.stem) or path.name[:2] == "~$":
            continue
        if name.suffix in _DATA or name.name != path.name.lower():
            found.append((name, path))
        elif texts or name.suffix != ".txt":
            return []
        else:
            texts.append((name, path))
    if any(name.stem not in _USUAL_NAMES for name, _ in texts) and not found:
        return []
    # A .json file beside another kind is usually its metadata.
    found = [(name, path) for name, path in found + texts if name.suffix != ".json"] or found
    found = [(name, path) for name, path in found if name.stem == "corpus"] or found
    if len(found) > 1 and not all(is_data(path) for _, path in found):
        listed = ", ".join(str(path) for _, path in found[:5])
        raise DeweError(f"{holder} holds several files that could be the corpus ({listed}). Name the file itself.")
    return sorted(path for _, path in found)
