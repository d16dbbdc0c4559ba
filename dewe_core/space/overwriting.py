"""Which files a command may write."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from dewe_core import paths
from dewe_core.errors import DeweError
from dewe_core.io.text_files import inner_name
from dewe_core.space.saving import run_files

_DICTD = (".index", ".dict", ".dict.dz")


def require_free(files: Iterable[Path], overwrite: bool, inputs: Iterable[Path]) -> None:
    """A file that exists is replaced only with `overwrite`, and never if it is one of `inputs` or inside one."""
    files, protected = list(files), {_identity(path) for path in inputs} - {None}
    for file in files:
        real = Path(os.path.realpath(file))
        if run := next(filter(run_files, real.parents), None):
            raise DeweError(f"{file} is inside the saved run {run}. Choose a place outside it.")
        if _identity(real) is None:
            continue
        if not real.is_file():
            raise DeweError(f"{file} is {'a folder' if real.is_dir() else 'not an ordinary file'}. Name a file.")
        if protected & set(map(_identity, (real, *real.parents))):
            raise DeweError(f"{file} is one of the inputs, so it is never written over. Choose another name.")
    if not overwrite and (taken := next(filter(os.path.lexists, files), None)):
        raise DeweError(
            f"{taken} already exists. Choose another name, or replace it with --overwrite (overwrite=True in Python)."
        )


def corpus_files(origin: Mapping[str, str]) -> Iterator[Path]:
    """The files and folders that `load_corpus` reads, given these arguments."""
    for address in filter(None, (origin.get("source"), origin.get("glossary"))):
        if not (path := Path(address)).is_absolute():  # It is a name in the catalog.
            yield from (folder / address for folder in paths.data_folders())
            yield paths.SHIPPED_DATA
            continue
        yield path
        if inner_name(path).suffix in _DICTD:
            yield from map(inner_name(path).with_suffix, _DICTD)


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of a file: through links, and in any letter case on a disk that ignores it."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
