"""The data sets that DEWE knows by name, from data/catalog.toml."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from dewe_core import paths
from dewe_core.errors import DeweError

NEEDS_PRETRAINED_EXTRA = "This needs the pretrained extra. In DEWE's folder, run: pip install '.[pretrained]'."


@dataclass(frozen=True)
class DataSet:
    name: str
    kind: str
    """`corpus`, `benchmark`, `vectors` or `reranker`."""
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
    dictionaries: list[str] = field(default_factory=list)
    """For a corpus that joins others: those that give its entries. The senses of an earlier one come first."""
    texts: list[str] = field(default_factory=list)
    """And those that give only running text."""
    described_as: str = ""
    """Another corpus whose sets of descriptions suit this one too."""
    hub_models: list[str] = field(default_factory=list)
    """Pretrained models on the Hugging Face Hub. Each gets a folder of its own."""
    member: str = ""
    """For vectors: the file to read in their zip."""
    limit: int | None = None
    """For vectors: how many rows are read, unless the user says otherwise."""

    @property
    def parts(self) -> list[DataSet]:
        """The sets that have its files."""
        return [catalog()[name] for name in self.dictionaries + self.texts] or [self]

    @property
    def is_here(self) -> bool:
        return all(part.locate() for part in self.parts)

    def locate(self) -> Path | None:
        if self.shipped:
            return paths.SHIPPED_DATA / self.shipped
        for folder in (root / self.name for root in paths.data_folders()):
            if any(files and all((folder / file).is_file() for file in files) for files in (self.files, self.also_as)):
                return folder
        return None

    def require(self) -> Path:
        if found := self.locate():
            return found
        raise self._absent()

    def require_here(self) -> None:
        if not self.is_here:
            raise self._absent()

    def _absent(self) -> DeweError:
        return DeweError(f"{self.name} is not on this computer. Download it with: dewe data get {self.name}")


@cache
def catalog() -> dict[str, DataSet]:
    sets = tomllib.loads((paths.SHIPPED_DATA / "catalog.toml").read_text("utf-8"))
    return {name: DataSet(name, **fields) for name, fields in sets.items()}


def data_set(name: str) -> DataSet:
    if name not in catalog():
        raise DeweError(f"No data set is called “{name}”. Choose from: {', '.join(catalog())}.")
    return catalog()[name]
