"""Everything that a page can start, change or delete. This is the one place where permission is checked."""

from collections.abc import Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dewe_core.classroom import game_export
from dewe_core.classroom.game_store import Judge, Round
from dewe_core.corpus.catalog import data_set
from dewe_core.corpus.identity import Identity
from dewe_core.errors import DeweError
from dewe_core.models import checkpoint
from dewe_core.models.registry import SIDE_BY_SIDE, model_kind
from dewe_core.models.settings import Settings
from dewe_core.progress import Progress
from dewe_core.runs import corpora, dictionaries, error_notes, evaluations, own_corpora, store, transfers
from dewe_core.runs.jobs import Job
from dewe_core.server.studio import Studio
from dewe_core.space.space import Space

if TYPE_CHECKING:
    from dewe_core.evaluation.task import OwnFiles
    from dewe_core.runs.training_job import TrainingJob

DEMO_PACE = 30
READ_CORPUS, CRAWL, IMPORT_VECTORS = "read corpus", "crawl", "import vectors"
TRAIN_SEEDS, WHAT_IF = "train seeds", "what if"
"""The keys of those jobs."""


class Actions:
    """Only the owner can have one, so no action can be left unguarded."""

    def __init__(self, studio: Studio, is_owner: bool) -> None:
        if not is_owner:
            raise DeweError("Only the teacher can do that.")
        self._studio = studio

    def train(
        self, origin: dict[str, Any], models: Sequence[str], settings: Settings, pace: float = 0, side: bool = False
    ) -> None:
        """`origin` has the arguments for `load_corpus`. A side job leaves everyone with the runs that they have."""
        from dewe_core.corpus.loading import load_corpus
        from dewe_core.runs.training_job import TrainingJob

        if not [model_kind(model) for model in models]:
            raise DeweError("Choose at least one model to train.")
        with self._studio.lock:
            if self._studio.is_training:
                raise DeweError("A training is already running. Stop it first.")
            open_corpus = partial(load_corpus, **origin)
            self._studio.training = TrainingJob(
                lambda progress: open_corpus(progress=progress), models, settings, pace, side
            )

    def train_on_first_visit(self) -> None:
        """A server that has nothing to show starts a training when its owner first arrives, and at no other time."""
        with self._studio.lock:
            is_first, self._studio.owner_has_visited = not self._studio.owner_has_visited, True
            if is_first and self._studio.training is None and not self._studio.runs() and not checkpoint.interrupted():
                self.train_with_defaults(corpora.first_choice())

    def train_with_defaults(self, corpus: corpora.CorpusChoice) -> None:
        self.train(corpus.origin, SIDE_BY_SIDE, Settings.of(**corpus.settings), DEMO_PACE)

    def resume_interrupted(self, training: checkpoint.Interrupted) -> None:
        self.train(training.origin, training.models, Settings.of(**training.settings))

    def forget_interrupted(self) -> None:
        checkpoint.forget_all()

    def pause(self) -> None:
        self._training.pause()

    def resume(self) -> None:
        self._training.resume()

    def step(self) -> None:
        self._training.step()

    def stop(self) -> None:
        self._training.stop()

    def set_pace(self, seconds: float) -> None:
        self._training.set_pace(seconds)

    def download(self, name: str) -> None:
        """The job's key is `("download", name)`."""
        from dewe_core.corpus.download import download

        self._studio.jobs.start(("download", name), partial(download, data_set(name)))

    def prepare_dictionary(self, name: str) -> None:
        with self._studio.lock:
            if not ((job := self._studio.preparation) and job.running):
                self._studio.preparation = dictionaries.Preparation(data_set(name).name)
            elif job.name != name:
                raise DeweError(f"The dictionary {job.name} is being prepared. Choose {name} when that is done.")

    def remember_dictionary(self, run_ids: Sequence[str]) -> None:
        dictionaries.remember(run_ids)

    def read_corpus(
        self, key: Hashable, source: own_corpora.Source, glossary: own_corpora.Source, **options: str
    ) -> None:
        """The job's result is the corpus, or else an error that a choice of columns can settle."""
        from dewe_core.corpus.sources.glossary import UnclearColumnsError

        def work(progress: Progress) -> object:
            try:
                return own_corpora.add(source, glossary, options, progress)
            except UnclearColumnsError as error:
                return error

        self._studio.jobs.start(key, work)

    def crawl(self, category: str, site: str, depth: int, contact: str) -> None:
        """The job's result is the corpus."""
        from dewe_core.corpus.loading import load_corpus
        from dewe_core.corpus.sources.mediawiki.crawl import crawl

        fetch = partial(crawl, category, site=site, depth=depth, contact=contact)
        self._studio.jobs.start(CRAWL, lambda progress: load_corpus(fetch(progress=progress), progress=progress))

    def import_vectors(
        self,
        source: own_corpora.Source,
        limit: int | None,
        about: Hashable = None,
        dictionary: dict[str, str] | None = None,
    ) -> None:
        """The job's result is the new run."""
        work = partial(transfers.import_vectors, source, limit, dictionary=dictionary)
        self._studio.jobs.start(IMPORT_VECTORS, work, about)

    def evaluate(self, key: Hashable, space: Space, task: str, own: OwnFiles, among: Sequence[Space]) -> None:
        from dewe_core.evaluation.tasks import evaluate

        self._studio.jobs.start(key, lambda progress: evaluate(space, task, own, among))

    def add_pairs(self, upload: own_corpora.Source) -> str:
        return evaluations.add_pairs(upload)

    def add_descriptions(self, upload: own_corpora.Source, spaces: Sequence[Space]) -> str:
        return evaluations.add_descriptions(upload, spaces)

    def remove_test_set(self, file: Path) -> None:
        evaluations.remove_set(file)

    def train_seeds(self, run_ids: Sequence[str]) -> None:
        from dewe_core.runs.retraining import train_seeds

        self._studio.jobs.start(
            TRAIN_SEEDS, partial(train_seeds, [self._studio.space(run_id) for run_id in run_ids]), about=tuple(run_ids)
        )

    def follow_term(self, run_id: str, term: str) -> None:
        """The job's key is `("follow", run_id, term)`."""
        from dewe_core.runs.retraining import follow

        space = self._studio.space(run_id)
        self._studio.jobs.start(("follow", run_id, term), partial(follow, space, space.lexicon.require(term)))

    def what_if(self, run_id: str, term: str, definition: str, in_text: bool) -> Job[str]:
        """The job's result is the new run's id."""
        from dewe_core.runs.what_if import answer

        with self._studio.lock:
            if self._studio.jobs.is_running(WHAT_IF):
                raise DeweError("Another definition is being tried. Stop it first, or let it finish.")
            work = partial(answer, self._studio.space(run_id), term, definition, in_text)
            return self._studio.jobs.start(WHAT_IF, work, about=(run_id, term))

    def save_note(self, corpus: Identity | str, target: str, description: str, note: error_notes.Note) -> None:
        error_notes.write(corpus, target, description, note)

    def stop_job(self, key: Hashable) -> None:
        if job := self._studio.jobs.get(key):
            job.stop()

    def remove_corpus(self, corpus_id: str) -> None:
        own_corpora.remove(corpus_id)

    def download_run(self, run_id: str, format: str) -> bytes:
        return transfers.download(run_id, format)

    def rename_run(self, run_id: str, name: str) -> None:
        store.rename(run_id, name)

    def delete_run(self, run_id: str) -> None:
        store.delete(run_id)

    def deal(self, terms: Sequence[str], judges: list[Judge]) -> None:
        self._studio.game.deal(terms, judges)

    def remove_from_game(self, played: Round, submission_ids: list[int] | None) -> None:
        game_export.remove(played, submission_ids)

    def export_game(self, corpus: Identity) -> tuple[str, int]:
        return game_export.export(corpus)

    @property
    def _training(self) -> TrainingJob:
        if self._studio.training is None:
            raise DeweError("Nothing is training.")
        return self._studio.training
