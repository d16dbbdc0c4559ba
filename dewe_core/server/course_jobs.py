"""The course's slow questions. Each is worked out once, in the background, and shared by all visitors."""

import weakref
from collections.abc import Callable, Hashable
from functools import lru_cache

import pandas as pd

from dewe_core.composition.affixes import Affix
from dewe_core.composition.phrase_functions import PhraseFunctions
from dewe_core.corpus.corpus import Corpus
from dewe_core.models.counting.count_views import Counted, ShiftedPmi, Unreduced
from dewe_core.models.settings import Settings
from dewe_core.progress import Progress
from dewe_core.runs.jobs import Job, Jobs
from dewe_core.space.space import Space

# A table of Wikispeedia's counts takes a quarter of a gigabyte.
_counted, _unreduced, _shifted = Jobs(2), Jobs(3), Jobs(1)
_phrases, _held_out = Jobs(6), Jobs(16)

affix = lru_cache(8)(Affix)


def counted(corpus: Corpus, settings: Settings) -> Job[Counted]:
    key = corpus.folder, settings.min_count, settings.keep_entries, settings.cooccurrence, settings.window
    return _ask(_counted, key, "Counting", lambda: Counted(corpus, settings))


def unreduced(counts: Counted, weighting: str) -> Job[Unreduced]:
    # A strong reference in the key would keep the counts after their own cache has let go of them.
    return _ask(_unreduced, (weakref.ref(counts), weighting), "Weighing", lambda: Unreduced(counts, weighting))


def shifted_pmi(skipgram: Space, corpus: Corpus) -> Job[ShiftedPmi]:
    settings = Settings.of(**skipgram.provenance.settings | {"cooccurrence": "window"})
    return _ask(_shifted, skipgram, "Counting", lambda: ShiftedPmi(skipgram, Counted(corpus, settings)))


def phrase_functions(space: Space, corpus: Corpus) -> Job[PhraseFunctions]:
    return _ask(_phrases, space, "Observing phrases in the corpus", lambda: PhraseFunctions(space, corpus))


def held_out(score: Callable[..., pd.DataFrame], *arguments: str) -> Job[pd.DataFrame]:
    return _ask(_held_out, (score, arguments), "Testing on held-out examples", lambda: score(*arguments))


def _ask[Result](jobs: Jobs, key: Hashable, stage: str, answer: Callable[[], Result]) -> Job[Result]:
    def work(progress: Progress) -> Result:
        progress(stage, None)
        return answer()

    return jobs.once(key, work)
