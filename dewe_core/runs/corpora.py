"""The corpora that the app offers to train on."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dewe_core.corpus.catalog import DataSet, catalog
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.loading import load_corpus
from dewe_core.errors import DeweError
from dewe_core.models.settings import suited_to
from dewe_core.progress import Progress
from dewe_core.runs import own_corpora
from dewe_core.runs.store import Run
from dewe_core.space.space import Provenance


@dataclass(frozen=True)
class CorpusChoice:
    name: str
    origin: dict[str, str]
    """The arguments for `load_corpus`."""
    settings: dict[str, Any] = field(default_factory=dict)
    """What suits it better than the defaults."""


def available(runs: list[Run]) -> dict[str, CorpusChoice]:
    """By name: the catalog's corpora that are on this computer, the user's own, then those of earlier runs."""
    choices = {
        name: CorpusChoice(name, {"source": name}, suited_to(data_set.tokens))
        for name, data_set in catalog().items()
        if data_set.kind == "corpus" and data_set.locate()
    }
    for name, own in own_corpora.listing().items():
        if all(own.origin != choice.origin for choice in choices.values()):
            name = f"{name} (yours)" if name in choices else name
            choices[name] = CorpusChoice(name, own.origin, suited_to(own.tokens))
    for run in runs:
        name, origin = run.provenance.corpus, run.provenance.origin
        if origin and Path(origin["source"]).is_absolute() and Path(origin["source"]).exists():
            choices.setdefault(name, CorpusChoice(name, origin))
    return choices


def reopen(run: Provenance, progress: Progress) -> Corpus:
    """The corpus that a run was trained on, as it is now."""
    if not run.origin:
        raise DeweError("This needs the run's corpus, and these vectors came without one.")
    try:
        return load_corpus(**run.origin, progress=progress)
    except DeweError as error:
        raise DeweError(f"This needs the corpus {run.corpus}, which has been moved, deleted or damaged.") from error


def first_choice() -> CorpusChoice:
    """What a newcomer sees."""
    choices = available([])
    return choices.get("foldoc", choices["primer"])


def missing() -> list[DataSet]:
    return [data_set for data_set in catalog().values() if data_set.kind == "corpus" and not data_set.locate()]
