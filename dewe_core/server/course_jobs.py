"""The course's slow computations. Each is done once, in the background, and shared by all visitors."""

import weakref
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TYPE_CHECKING

from dewe_core.composition.affixes import Affix
from dewe_core.composition.phrase_functions import PhraseFunctions
from dewe_core.corpus.corpus import Corpus
from dewe_core.models.settings import Settings
from dewe_core.progress import Progress
from dewe_core.runs.jobs import Job, Jobs
from dewe_core.space.space import Space

if TYPE_CHECKING:
    import pandas as pd

    from dewe_core.models.counting.count_views import Counted, ShiftedPmi, Unreduced


class CourseJobs:
    """Count models are imported on first use, since numba would delay the server's start."""

    def __init__(self) -> None:
        # Few tables are kept, since one of Wikispeedia's counts takes a quarter of a gigabyte.
        self._counted, self._unreduced, self._shifted = Jobs(2), Jobs(3), Jobs(1)
        self._phrases, self._held_out = Jobs(6), Jobs(16)
        self.affix = lru_cache(8)(Affix)

    def counted(self, corpus: Corpus, settings: Settings) -> Job[Counted]:
        from dewe_core.models.counting.count_views import Counted

        key = corpus.folder, settings.min_count, settings.keep_entries, settings.cooccurrence, settings.window
        return _once(self._counted, key, "Counting", lambda: Counted(corpus, settings))

    def unreduced(self, counts: Counted, weighting: str) -> Job[Unreduced]:
        from dewe_core.models.counting.count_views import Unreduced

        # A strong reference in the key would keep the counts after their own cache has let go of them.
        key = weakref.ref(counts), weighting
        return _once(self._unreduced, key, "Weighting", lambda: Unreduced(counts, weighting))

    def shifted_pmi(self, skipgram: Space, corpus: Corpus) -> Job[ShiftedPmi]:
        from dewe_core.models.counting.count_views import Counted, ShiftedPmi

        settings = Settings.of(**skipgram.provenance.settings | {"cooccurrence": "window"})
        return _once(self._shifted, skipgram, "Counting", lambda: ShiftedPmi(skipgram, Counted(corpus, settings)))

    def phrase_functions(self, space: Space, corpus: Corpus) -> Job[PhraseFunctions]:
        return _once(self._phrases, space, "Observing phrases in the corpus", lambda: PhraseFunctions(space, corpus))

    def held_out(self, score: Callable[..., pd.DataFrame], *arguments: str) -> Job[pd.DataFrame]:
        return _once(self._held_out, (score, arguments), "Testing on held-out examples", lambda: score(*arguments))


def _once[Result](jobs: Jobs, key: Hashable, stage: str, compute: Callable[[], Result]) -> Job[Result]:
    def work(progress: Progress) -> Result:
        progress(stage, None)
        return compute()

    return jobs.once(key, work)
