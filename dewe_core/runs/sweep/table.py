"""A sweep's one table: a row for each score of each cell, as CSV in DEWE_HOME/sweeps."""

from pathlib import Path

import pandas as pd

from dewe_core import paths
from dewe_core.errors import DeweError
from dewe_core.runs import store
from dewe_core.spreadsheet import as_csv
from dewe_core.storage import whole_file

TEXT = ["run", "model", "settings", "task", "test", "metric", "variant"]
COLUMNS = [*TEXT, "seed", "value", "low", "high", "covered", "total"]


def listing() -> dict[str, Path]:
    return {file.stem: file for file in sorted((paths.home() / "sweeps").glob("*.csv"))}


def file_of(name: str) -> Path:
    """A sweep's name follows the rules for a run's."""
    return paths.home() / "sweeps" / f"{store.folder_of(name).name}.csv"


def read(file: Path) -> pd.DataFrame:
    if not file.exists():
        return pd.DataFrame(columns=COLUMNS)
    try:
        table = pd.read_csv(file, dtype=dict.fromkeys(TEXT, str), keep_default_na=False, na_values=[""])
        return table[COLUMNS].fillna(dict.fromkeys(TEXT, ""))
    except (OSError, ValueError, KeyError) as error:
        raise DeweError(f"{file.name} is not a sweep's table any more. Delete it, and run the sweep again.") from error


def write(file: Path, table: pd.DataFrame) -> None:
    with whole_file(file) as draft:
        draft.write_bytes(as_csv(table[COLUMNS]))


def over_seeds(table: pd.DataFrame) -> pd.DataFrame:
    """Columns: those that name a score, then its mean, its standard deviation and the number of seeds."""
    groups = table.dropna(subset="value").groupby(
        ["model", "settings", "task", "test", "metric", "variant"], sort=False
    )
    return groups["value"].agg(mean="mean", spread="std", seeds="count").reset_index()
