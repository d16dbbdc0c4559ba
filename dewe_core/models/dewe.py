"""DEWE (Eq. 5): skip-gram, and at each mention of an entry a step toward its definition."""

from functools import cached_property

import numpy as np

from dewe_core.arrays import Mask
from dewe_core.models.kernels.kernel import Definitions, learn_definitions
from dewe_core.models.model_settings import DeweSettings
from dewe_core.models.skipgram import SkipGram
from dewe_core.models.vocabulary import Vocabulary
from dewe_core.space.text_vectors import term_weights
from dewe_core.space.untrained import in_definitions

_STEPS_KEPT = 5
"""Batching leaves an entry about this many steps an epoch, or more."""


class Dewe(SkipGram):
    settings: DeweSettings

    def __init__(self, vocabulary: Vocabulary, settings: DeweSettings) -> None:
        super().__init__(vocabulary, settings)
        self.require_definitions()
        entries = vocabulary.entries
        by_row = np.argsort(entries.rows)
        weights = term_weights(entries.definition_terms.take(by_row), vocabulary.lexicon, settings.weighting)
        starts = weights.indptr[np.searchsorted(entries.rows[by_row], np.arange(len(vocabulary) + 1))]
        steps = np.minimum(1 + vocabulary.lexicon.counts, settings.definition_steps)
        batches = np.clip(vocabulary.lexicon.counts // _STEPS_KEPT, 1, settings.definition_batch)
        batches[np.diff(starts) == 0] = 0
        self.definitions = Definitions(
            starts.astype(np.int64),
            weights.indices.astype(np.int32),
            (weights.data * settings.definition_scale).astype(np.float32),
            batches.astype(np.int32),
        )
        defined = np.flatnonzero(batches * self.trained)
        self._extra_steps = np.repeat(defined, np.rint(steps[defined] / batches[defined]).astype(int))

    @cached_property
    def trained(self) -> Mask:
        vocabulary, entries = self.vocabulary, self.vocabulary.entries
        has_extra_steps = bool(self.settings.definition_steps and self.settings.definition_rate)
        used = (vocabulary.lexicon.counts[entries.rows] > 0) | has_extra_steps
        return vocabulary.in_context | in_definitions(entries, used, len(vocabulary))

    def advance(self, epoch: int, part: int) -> dict[str, float]:
        losses = super().advance(epoch, part)
        # Our addition. Mentions alone never reach an unmentioned entry, and a rate that is high enough
        # for the rare ones ruins the frequent ones, such as Water. So these steps stop at a cap.
        entries = self.random(epoch, 1, part).permutation(self._extra_steps[part :: self.parts])
        shares = np.array_split(entries, self.settings.threads)
        rate = float(self.rate(epoch, part)) * self.settings.definition_rate
        extra = self.on_threads(
            lambda thread: learn_definitions(
                self.words, self.definitions, shares[thread], rate, self.scratches[thread].sums
            )
        )
        if len(entries):
            losses.setdefault("definition", sum(extra) / len(entries))
        return losses
