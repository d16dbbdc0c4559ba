"""`load`: a path in, a `Space` out."""

from pathlib import Path

from dewe_core.errors import DeweError
from dewe_core.space.saving import open_saved
from dewe_core.space.space import Space


def load(path: str | Path) -> Space:
    """Open a saved run."""
    path = Path(path).expanduser()
    if not path.exists():
        raise DeweError(f"There is no run at {path}.")
    return open_saved(path)
