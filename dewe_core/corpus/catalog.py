"""The data sets that DEWE knows by name, from data/catalog.toml."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from dewe_core import paths
from dewe_core.errors import DeweError


@dataclass(frozen=True)
class DataSet:
    name: str
    kind: str
    """`corpus` or `benchmark`."""
    about: str
    credit: str
    license: str
    url: str = ""
    """The address of the folder that holds `files`."""
    files: list[str] = field(default_factory=list)
    sha256: dict[str, str] = field(default_factory=dict)
    shipped: str = ""
    """Its file in data/, if it comes with DEWE."""
    also_as: list[str] = field(default_factory=list)
    """Other files that together hold the same set."""
    debian_package: str = ""
    """A package that has `also_as`, tried first where apt exists."""
    example_term: str = ""
    example_description: str = ""
    tokens: int | None = None
    """Roughly, for a corpus so small that its default settings differ."""
    least_documents: int = 0
    """A download with fewer was cut short."""

    def locate(self) -> Path | None:
        if self.shipped:
            return paths.SHIPPED_DATA / self.shipped
        for folder in (root / self.name for root in paths.data_folders()):
            if any(files and all((folder / file).is_file() for file in files) for files in (self.files, self.also_as)):
                return folder
        return None

    def require(self) -> Path:
        found = self.locate()
        if found is None:
            raise DeweError(f"{self.name} is not on this computer. Download it with: dewe data get {self.name}")
        return found


@cache
def catalog() -> dict[str, DataSet]:
    sets = tomllib.loads((paths.SHIPPED_DATA / "catalog.toml").read_text("utf-8"))
    return {name: DataSet(name, **fields) for name, fields in sets.items()}


def data_set(name: str) -> DataSet:
    if name not in catalog():
        raise DeweError(f"No data set is called “{name}”. Choose from: {', '.join(catalog())}.")
    return catalog()[name]
