"""A sweep's one table: a row for each score of each cell, as CSV in DEWE_HOME/sweeps."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
from filelock import FileLock

from dewe_core import paths
from dewe_core.corpus.identity import Identity
from dewe_core.errors import DeweError
from dewe_core.io.spreadsheet import as_csv
from dewe_core.io.storage import whole_file
from dewe_core.runs import store

TEXT = ["run", "model", "settings", "task", "test", "metric", "variant"]
COLUMNS = [*TEXT, "seed", "value", "low", "high", "covered", "total"]
CORPUS = ["corpus", "identity"]
"""These follow `COLUMNS`: a label, and the keys of the corpus's `Identity`. A version 1 table lacks them."""


def listing() -> dict[str, Path]:
    return {file.stem: file for file in sorted((paths.home() / "sweeps").glob("*.csv"))}


def file_of(name: str) -> Path:
    """A sweep's name follows the rules for a run's."""
    return paths.home() / "sweeps" / f"{store.folder_of(name).name}.csv"


def corpus_columns(name: str, origin: Mapping[str, str], fingerprint: str) -> dict[str, str]:
    """A file is labelled with its folder too, since two may share a name."""
    source = Path(origin.get("source", ""))
    label = f"{source.parent.name}/{source.name}" if source.is_absolute() else name
    return {"corpus": label, "identity": " ".join(Identity.of(name, origin, fingerprint).keys)}


def read(file: Path) -> pd.DataFrame:
    if not file.exists():
        return pd.DataFrame(columns=COLUMNS + CORPUS)
    try:
        table = pd.read_csv(file, dtype=dict.fromkeys(TEXT + CORPUS, str), keep_default_na=False, na_values=[""])
        if "identity" not in table:
            table = table.assign(**_version_1_corpus(set(table["run"])))
        return table[COLUMNS + CORPUS].fillna(dict.fromkeys(TEXT + CORPUS, ""))
    except (OSError, ValueError, KeyError) as error:
        raise DeweError(f"{file.name} is not a sweep's table any more. Delete it, and run the sweep again.") from error


@contextmanager
def one_writer(file: Path) -> Iterator[None]:
    """Other sweeps wait while this one stores a cell, even those with other tables, which may have the same cell."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(file.with_name(".lock")):
        yield


def add_cell(file: Path, scores: pd.DataFrame) -> None:
    """Join one cell's rows to the table as it is now. The caller is the `one_writer`."""
    old, cell = read(file), scores.iloc[0]
    same_run, keys = old["run"] == cell["run"], set(cell["identity"].split())
    # The same cell under another id is from before the corpus or DEWE changed, and must not pass for another seed.
    outdated = ~same_run & old["identity"].map(lambda other: not keys.isdisjoint(other.split())).astype(bool)
    for column in ("model", "settings", "seed"):
        outdated &= old[column] == cell[column]
    old = old[~outdated & ~(same_run & old["task"].isin(scores["task"]))]
    table = pd.concat([old, scores], ignore_index=True) if len(old) else scores
    with whole_file(file) as draft:
        draft.write_bytes(as_csv(table.reindex(columns=COLUMNS + CORPUS)))


def over_seeds(table: pd.DataFrame) -> pd.DataFrame:
    """Columns: those that name a score, then its mean, its standard deviation and the number of seeds."""
    labelled = table.assign(corpus=table["identity"].map(_distinct_labels(table))).dropna(subset="value")
    groups = labelled.groupby(["corpus", "model", "settings", "task", "test", "metric", "variant"], sort=False)
    return groups["value"].agg(mean="mean", spread="std", seeds="count").reset_index()


def _distinct_labels(table: pd.DataFrame) -> dict[str, str]:
    """A distinct label for each identity. Scores from two corpora, or from two revisions of one, are never averaged."""
    labels = table.groupby("identity")["corpus"].first().replace("", "an earlier corpus")
    return {
        str(identity): f"{label} #{str(identity)[:6]}" if list(labels).count(label) > 1 else label
        for identity, label in labels.items()
    }


def _version_1_corpus(run_ids: set[str]) -> dict[str, str]:
    """The corpus of a version 1 table. It is known if all the table's runs that are still saved agree on it."""
    runs = (run.provenance for run in store.listing()[0] if run.id in run_ids)
    found = [corpus_columns(run.corpus, run.origin, run.fingerprint) for run in runs]
    return found[0] if found and all(each == found[0] for each in found) else dict.fromkeys(CORPUS, "")
