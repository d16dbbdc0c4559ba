"""The corpora that the app offers to train on."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from dewe_core.corpus.catalog import DataSet, catalog
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.loading import load_corpus
from dewe_core.errors import DeweError
from dewe_core.models.settings import SMALL_CORPUS, Settings, suited_to
from dewe_core.models.vocabulary import Vocabulary
from dewe_core.progress import Progress, silent
from dewe_core.runs import own_corpora
from dewe_core.runs.store import Run
from dewe_core.space.space import Provenance, Space
from dewe_core.version import AS_IN_VERSION_1, __version__


@dataclass(frozen=True)
class CorpusChoice:
    name: str
    origin: dict[str, str]
    """The arguments for `load_corpus`."""
    tokens: int | None = None
    """Its number of tokens, if that is known without reading it."""
    added: str = ""
    """When the user brought it, in ISO 8601."""

    @property
    def about(self) -> str:
        """What it is, in a line."""
        if data_set := catalog().get(self.origin["source"]):
            return data_set.about
        size = f": {self.tokens:,} words" if self.tokens else ""
        return f"Your own corpus, from {Path(self.origin['source']).name}{size}"

    @property
    def settings(self) -> dict[str, Any]:
        """The settings that suit this corpus better than the defaults, as `train` would choose them."""
        return suited_to(self.tokens or len(load_corpus(**self.origin, progress=silent).tokens.values))


def available(runs: list[Run]) -> dict[str, CorpusChoice]:
    """By label: the catalog's corpora that are on this computer, the user's own, then those of earlier runs."""
    offers = [
        CorpusChoice(name, {"source": name}, data_set.tokens or SMALL_CORPUS)
        for name, data_set in catalog().items()
        if data_set.kind == "corpus" and data_set.is_here
    ]
    offers += [CorpusChoice(own.label, own.origin, own.tokens, own.added) for own in own_corpora.listing()]
    for run in (run.provenance for run in runs):
        if run.origin and (source := Path(run.origin["source"])).is_absolute() and source.exists():
            offers.append(CorpusChoice(run.corpus, run.origin))
    choices: dict[str, CorpusChoice] = {}
    for offer in offers:
        if not any(_same_files(offer.origin, choice.origin) for choice in choices.values()):
            name = (
                f"{offer.name} (yours)"
                if offer.name in catalog() and offer.origin["source"] != offer.name
                else offer.name
            )
            name = f"{offer.name} ({offer.origin['source']})" if name in choices else name
            choices[name] = replace(offer, name=name)
    return choices


def preselected(choices: dict[str, CorpusChoice], shown: Provenance | None) -> str:
    """A corpus that was brought since the shown run was trained, or else that run's own."""
    newest = max(choices.values(), key=lambda choice: choice.added)
    if newest.added > (shown.started if shown else ""):
        return newest.name
    own = [name for name, choice in choices.items() if shown and _same_files(choice.origin, shown.origin)]
    return own[0] if own else first_choice().name


def reopen(run: Provenance, progress: Progress) -> Corpus:
    """The corpus that a run was trained on, decoded and tokenized as it was then."""
    if not run.origin:
        raise DeweError("This needs the run's corpus, and these vectors came without one.")
    rules = {} if run.fingerprint else {"encoding": AS_IN_VERSION_1, "language": AS_IN_VERSION_1}
    try:
        corpus = load_corpus(**rules | run.origin, progress=progress)
    except DeweError as error:
        raise DeweError(f"This needs the corpus {run.corpus}, which has been moved, deleted or damaged.") from error
    if run.fingerprint not in ("", corpus.digest):
        raise changed(run)
    return corpus


def reopen_for(space: Space, progress: Progress) -> Corpus:
    """As `reopen`. A version 1 run has no fingerprint, so its counts and definitions stand in for one."""
    run = space.provenance
    corpus = reopen(run, progress)
    if not run.fingerprint:
        vocabulary = Vocabulary(corpus, Settings.of(**run.settings))
        same_counts = np.array_equal(vocabulary.lexicon.counts, space.lexicon.counts)
        if not same_counts or vocabulary.entries.definitions != (space.entries.definitions if space.entries else []):
            raise changed(run)
    return corpus


def cost_of_removing(corpus: own_corpora.OwnCorpus, runs: list[Run]) -> str:
    if not corpus.is_copy:
        return "It leaves this list. Your own file stays where it is, and its runs lose nothing."
    count = sum(_same_files(run.provenance.origin, corpus.origin) for run in runs)
    if not count:
        return "DEWE's copy of it is deleted. No run was trained on it."
    return (
        f"DEWE's copy of it is deleted. {'Its run keeps' if count == 1 else f'Its {count} runs keep'} answering, but "
        "will lose all that needs the text: a term's contexts, What if, following a term through training, "
        "a new noise floor, Counts and Compose."
    )


def _same_files(first: dict[str, str], second: dict[str, str]) -> bool:
    return all(first.get(part) == second.get(part) for part in ("source", "glossary"))


def changed(run: Provenance) -> DeweError:
    cause = "" if run.dewe_version == __version__ else ", or this version of DEWE reads it differently"
    return DeweError(f"{run.corpus} has changed since this run was trained{cause}. Train a new run on it.")


def first_choice() -> CorpusChoice:
    """The corpus that the app trains on at the first visit."""
    choices = available([])
    return choices.get("foldoc", choices["primer"])


def missing() -> list[DataSet]:
    return [data_set for data_set in catalog().values() if data_set.kind == "corpus" and not data_set.is_here]
