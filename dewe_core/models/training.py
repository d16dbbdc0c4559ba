"""Training one model, or several in step, an interval at a time."""

import copy
import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import numpy as np

from dewe_core.arrays import Floats, Ints
from dewe_core.corpus.corpus import Corpus
from dewe_core.errors import DeweError
from dewe_core.memory import require_memory
from dewe_core.models.checkpoint import Checkpoint, Saved
from dewe_core.models.indexing import LazyWordIndex, index_bytes
from dewe_core.models.model import intervals_per_epoch
from dewe_core.models.registry import DEFAULT_MODEL, model_kind, require_settable
from dewe_core.models.settings import Settings
from dewe_core.models.vocabulary import Vocabulary
from dewe_core.notebook import shows_progress
from dewe_core.progress import Progress, silent
from dewe_core.space.history import FOLLOWED_TERMS, FRAMES, History, Recorder
from dewe_core.space.space import Provenance, Space
from dewe_core.version import __version__

_LARGEST_LOSS = 1e6
_COMPILER_BYTES = 150e6
_SNAPSHOT_SECONDS = 0.25
_SNAPSHOT_SHARE = 0.02
"""The most of training's time that copying vectors may take."""


class DivergedError(DeweError):
    """The weights overflowed. `last_good` has the last snapshot of each model whose weights were finite."""

    def __init__(self, message: str, last_good: dict[str, Space] | None = None) -> None:
        super().__init__(message)
        self.last_good = last_good or {}


@shows_progress
def train(
    corpus: Corpus,
    model: str = DEFAULT_MODEL,
    *,
    preset: str | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Space:
    """Train a model. The settings are the fields of `Settings`, and they override the preset's.

    >>> import dewe_core as dewe
    >>> dewe.train(dewe.load_corpus("primer"), "skipgram", dim=16, epochs=1)["moon"].shape
    (16,)
    """
    if not isinstance(corpus, Corpus):
        raise DeweError(f"Training needs a Corpus, not {type(corpus).__name__}. Call load_corpus first.")
    require_settable(model, settings)
    return Training(corpus, [model], Settings.of(preset, len(corpus.tokens.values), **settings)).run(progress)[model]


def peak_bytes(vocabulary: Vocabulary, models: Sequence[str], settings: Settings) -> float:
    """An estimate of the most memory that training and saving these models will take."""
    own = sum(kind.load().peak_bytes(vocabulary, kind.own(settings)) for kind in map(model_kind, models))
    # Frames are kept in half precision, and making one takes two copies in single precision.
    frames = (2 * FRAMES * len(models) + 8) * min(len(vocabulary), FOLLOWED_TERMS) * settings.dim
    return _COMPILER_BYTES + own + frames + index_bytes(vocabulary)


class Training:
    """Models that start from the same weights, see the same examples and advance together.

    If the same training was once cut off, it goes on from its `Checkpoint`.
    """

    def __init__(self, corpus: Corpus, models: Sequence[str], settings: Settings) -> None:
        kinds = {name: model_kind(name) for name in models}
        if not kinds:
            raise DeweError("Choose at least one model to train.")
        self.settings = settings
        self.vocabulary = Vocabulary(corpus, settings)
        require_memory(
            peak_bytes(self.vocabulary, models, settings),
            f"Training {len(self.vocabulary):,} terms of {settings.dim} dimensions",
            "Lower dim or raise min_count" + (", or train fewer models at once." if len(kinds) > 1 else "."),
        )
        self.models = {name: kind.load()(self.vocabulary, kind.own(settings)) for name, kind in kinds.items()}
        self._word_index = LazyWordIndex(self.vocabulary) if self.vocabulary.entries else None
        self.intervals = settings.epochs * intervals_per_epoch(settings)
        self.done = 0
        self._started = datetime.now(UTC).isoformat(timespec="milliseconds")
        self.seconds = dict.fromkeys(kinds, 0.0)
        self._recorders = {
            name: Recorder(self.vocabulary.lexicon, self.vocabulary.entries, self.intervals) for name in kinds
        }
        self.latest: dict[str, Space] = {}
        """The last result of `snapshots`. `advance` renews it as often as it can at little cost."""
        self._snapshot_due = 0.0
        self.checkpoint = Checkpoint(corpus, self.models, settings)
        self._record_frame()
        if saved := self.checkpoint.restore():
            self.done, self.seconds = saved.done, saved.seconds
            for name, history in saved.histories.items():
                self._recorders[name].restore(history)
        self.snapshots()

    @property
    def finished(self) -> bool:
        return self.done == self.intervals

    @property
    def epochs_done(self) -> float:
        return self.settings.epochs * self.done / self.intervals

    def run(self, progress: Progress = silent) -> dict[str, Space]:
        stage = f"Training, resumed after epoch {self.epochs_done:.0f}" if self.done else "Training"
        while not self.finished:
            progress(stage, self.done / self.intervals)
            self.advance()
        return self.results()

    def advance(self) -> None:
        """Train every model for one interval."""
        losses = {}
        for name, model in self.models.items():
            start = time.perf_counter()
            losses[name] = model.advance(*divmod(self.done, model.parts))
            self.seconds[name] += time.perf_counter() - start
            if not all(abs(loss) < _LARGEST_LOSS for loss in losses[name].values()):
                raise self._diverged(name)
        self.done += 1
        for name, recorder in self._recorders.items():
            recorder.add_losses(self.epochs_done, losses[name])
        if any(recorder.frame_is_due(self.done) for recorder in self._recorders.values()):
            self._record_frame()
        if self.finished:
            self.checkpoint.discard()
        elif self.epochs_done.is_integer() and self.checkpoint.is_due:
            self.snapshots()  # This raises an error if the weights have diverged.
            self.checkpoint.write(Saved(self.done, self.seconds, self.histories()))
        elif time.monotonic() >= self._snapshot_due:
            self.snapshots()

    def histories(self) -> dict[str, History]:
        return {name: recorder.history() for name, recorder in self._recorders.items()}

    def snapshots(self) -> dict[str, Space]:
        """Each model as it is now: an immutable copy that further training leaves alone."""
        if not self.latest or any(space.provenance.epochs_done != self.epochs_done for space in self.latest.values()):
            started = time.monotonic()
            self.latest = {name: self._snapshot(name) for name in self.models}
            self._snapshot_due = started + max(_SNAPSHOT_SECONDS, (time.monotonic() - started) / _SNAPSHOT_SHARE)
        return self.latest

    def results(self) -> dict[str, Space]:
        """As `snapshots`, with the optional parts that only a finished or stopped run carries."""
        return {
            name: replace(space, **copy.deepcopy(self.models[name].optional_parts()))
            for name, space in self.snapshots().items()
        }

    @np.errstate(all="ignore")
    def _record_frame(self) -> None:
        for name, recorder in self._recorders.items():
            vectors, _ = self._centered(name, *self.models[name].rows_and_mean(recorder.rows), recorder.rows)
            recorder.add_frame(self.epochs_done, vectors)

    def _centered(self, name: str, raw: Floats, mean: Floats, rows: Ints | slice) -> tuple[Floats, Floats]:
        """A centered copy of some rows' vectors, and the mean that was subtracted. An untrained term gets zeros."""
        mean = mean if self.models[name].centered else np.zeros_like(mean)
        vectors = raw - mean
        vectors[~self.models[name].trained[rows]] = 0
        if not np.isfinite(np.einsum("ij,ij->", vectors, vectors)):
            raise self._diverged(name)
        return vectors, mean

    @np.errstate(all="ignore")
    def _snapshot(self, name: str) -> Space:
        raw, vocabulary = self.models[name].vectors(), self.vocabulary
        vectors, mean = self._centered(name, raw, vocabulary.mean(raw), slice(None))
        provenance = Provenance(
            model=name,
            corpus=vocabulary.corpus.name,
            origin=vocabulary.corpus.origin,
            settings=self.models[name].settings.in_use(),
            started=self._started,
            epochs_done=self.epochs_done,
            seconds=self.seconds[name],
            fingerprint=vocabulary.corpus.digest,
            dewe_version=__version__,
        )
        lexicon, entries, history = vocabulary.lexicon, vocabulary.entries, self._recorders[name].history()
        return Space(lexicon, vectors, provenance, mean, entries, history, word_index=self._word_index)

    def _diverged(self, name: str) -> DivergedError:
        self.checkpoint.discard()
        return DivergedError(
            f"{model_kind(name).label} diverged in epoch {int(self.epochs_done) + 1}: its numbers grew without "
            f"bound. Lower learning_rate, which was {self.settings.learning_rate:g}.",
            self.latest,
        )
