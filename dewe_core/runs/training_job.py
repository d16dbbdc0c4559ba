"""Training in the background, at a pace that an audience can follow."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dewe_core.corpus.corpus import Corpus
from dewe_core.models.settings import Settings
from dewe_core.models.training import DivergedError, Training
from dewe_core.progress import Progress
from dewe_core.runs import side_runs, store
from dewe_core.runs.jobs import Job
from dewe_core.space.history import History
from dewe_core.space.space import Space


@dataclass(frozen=True)
class Snapshot:
    """A training after some interval. It is replaced, never changed."""

    spaces: dict[str, Space]
    """The spaces by run id. Large ones are copied less often, and may be some seconds older than the rest."""
    histories: dict[str, History]
    share: float
    epochs_done: float
    seconds_left: float | None
    """The training time that remains, without the waits that set the pace. It is None until the speed is known."""
    words_per_second: float
    """The corpus tokens that the average model reads in a second. It is zero until it is known."""


class TrainingJob(Job[list[str]]):
    """Its result is the ids of the runs that it saved. A stopped run is saved as far as it got."""

    def __init__(
        self,
        open_corpus: Callable[[Progress], Corpus],
        models: Sequence[str],
        settings: Settings,
        pace: float = 0,
        side: bool = False,
    ) -> None:
        self.models, self.settings = list(models), settings
        self.side = side
        """Whether the training serves only one page, so that other visitors are not moved to its runs."""
        self.saved: list[str] = []
        self.snapshot: Snapshot | None = None
        self.paused = False
        self.pace = pace
        """The least number of seconds that the whole run takes."""
        self._steps_allowed = 0
        self._ids: dict[str, str] = {}
        self._first: tuple[float, float] | None = None
        self._changed = threading.Condition()
        super().__init__(lambda progress: self._train(open_corpus(progress), models, progress))

    def pause(self) -> None:
        self._control(paused=True, _steps_allowed=0)

    def resume(self) -> None:
        self._control(paused=False)

    def step(self) -> None:
        """Train one more interval, and pause."""
        with self._changed:
            self._control(paused=True, _steps_allowed=self._steps_allowed + 1)

    def stop(self) -> None:
        self._control(stopping=True)

    def set_pace(self, seconds: float) -> None:
        self._control(pace=seconds)

    @property
    def status(self) -> str:
        return "The training is paused. It goes on from the Train page." if self.paused else super().status

    @property
    def seconds_left(self) -> float | None:
        now = self.snapshot
        if now is None or now.seconds_left is None:
            return None
        return max(now.seconds_left, self.pace * (1 - now.share))

    def _control(self, **state: object) -> None:
        with self._changed:
            vars(self).update(state)
            self._changed.notify_all()

    def _train(self, corpus: Corpus, models: Sequence[str], progress: Progress) -> list[str]:
        progress("Preparing the models", None)
        training = Training(corpus, models, self.settings)
        self._ids = {model: store.new_id(space.provenance) for model, space in training.snapshots().items()}
        self.stage = "Compiling the kernel for this computer, which happens once"
        try:
            self._advance_to_the_end(training)
            results = training.results()
        except DivergedError as error:
            self._keep(training, error.last_good)
            raise DivergedError(f"{error} {'The last sound state' if self.saved else 'Nothing'} was kept.") from error
        self.stage = "Saving"
        self._keep(training, results)
        training.checkpoint.discard()
        return self.saved

    def _advance_to_the_end(self, training: Training) -> None:
        while not training.finished and not self.stopping:
            started = time.monotonic()
            training.advance()
            self.stage, self.share = "Training", training.done / training.intervals
            # Copying is free if the pace leaves time to spare. The first snapshot must not show untrained weights.
            fresh = time.monotonic() < started + self.pace / training.intervals or not self.snapshot
            self._publish(training, training.snapshots() if fresh else training.latest)
            if not training.finished:
                self._wait_for_next_interval(training, started)

    def _wait_for_next_interval(self, training: Training, started: float) -> None:
        with self._changed:
            while not self.stopping:
                if self.paused and self._steps_allowed:
                    self._steps_allowed -= 1
                    return
                if self.paused:
                    self._publish(training, training.snapshots())
                    self._changed.wait()
                elif (early := started + self.pace / training.intervals - time.monotonic()) > 0:
                    self._changed.wait(early)
                else:
                    return

    def _publish(self, training: Training, spaces: dict[str, Space]) -> None:
        seconds, epochs = sum(training.seconds.values()), training.epochs_done
        # The first interval may be mostly compiling, so the speed is taken from there on.
        since_seconds, since_epochs = self._first = self._first or (seconds, epochs)
        speed = (epochs - since_epochs) / (seconds - since_seconds) if seconds > since_seconds else 0
        self.snapshot = Snapshot(
            spaces={self._ids[model]: space for model, space in spaces.items()},
            histories={self._ids[model]: history for model, history in training.histories().items()},
            share=epochs / self.settings.epochs,
            epochs_done=epochs,
            seconds_left=(self.settings.epochs - epochs) / speed if speed else None,
            words_per_second=speed * len(spaces) * len(training.vocabulary.corpus.tokens.values),
        )

    def _keep(self, training: Training, spaces: dict[str, Space]) -> None:
        """Save the models as runs, unless they have learned nothing yet."""
        if not any(space.provenance.epochs_done for space in spaces.values()):
            self.snapshot = None
            return
        self._publish(training, spaces)
        for model, space in spaces.items():
            run_id = store.add(space, self._ids[model])
            self.saved.append(side_runs.mark(run_id) if self.side else run_id)
