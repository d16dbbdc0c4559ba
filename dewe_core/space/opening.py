"""A path in, a `Space` out."""

from dataclasses import replace
from pathlib import Path

from dewe_core.errors import DeweError
from dewe_core.io.storage import recover
from dewe_core.io.text_files import reading
from dewe_core.progress import Progress, silent
from dewe_core.space.exchange import projector
from dewe_core.space.exchange.importing import read_vectors
from dewe_core.space.saving import MANIFEST, open_saved
from dewe_core.space.space import Space


def open_path(path: str | Path, limit: int | None = None, *, progress: Progress = silent) -> Space:
    """Open a saved run, or vectors from another tool. Of those, `limit` reads only the first rows."""
    path = Path(path).expanduser()
    recover(path)
    with reading(path):
        if not path.exists():
            raise DeweError(f"There is no run or vector file at {path}.")
        if path.is_dir() and not (path / MANIFEST).exists():
            path = projector.in_folder(path) or path
    if path.is_file():
        space = read_vectors(path, limit, progress)
    elif limit is not None:
        raise DeweError("A limit applies only to a vector file. A saved run is opened whole.")
    else:
        space = open_saved(path)
    return replace(space, opened_from=path.resolve())
