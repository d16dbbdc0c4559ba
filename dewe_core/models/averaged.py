"""The control that the paper lacks: no new objective, just skip-gram with each entry averaged with its definition."""

from functools import cached_property
from typing import Any

import numpy as np

from dewe_core.arrays import Floats, Mask, unit
from dewe_core.models.model import table_bytes
from dewe_core.models.model_settings import AveragedSettings, SkipGramSettings
from dewe_core.models.skipgram import SkipGram
from dewe_core.models.vocabulary import Vocabulary
from dewe_core.space.text_vectors import term_weights
from dewe_core.space.untrained import defined_by


class Averaged(SkipGram):
    settings: AveragedSettings

    def __init__(self, vocabulary: Vocabulary, settings: AveragedSettings) -> None:
        super().__init__(vocabulary, settings)
        self.require_definitions()
        self._weights = term_weights(vocabulary.entries.definition_terms, vocabulary.lexicon, settings.weighting)

    @classmethod
    def peak_bytes(cls, vocabulary: Vocabulary, settings: SkipGramSettings) -> float:
        return super().peak_bytes(vocabulary, settings) + table_bytes(
            len(vocabulary) + 4 * len(vocabulary.entries), settings.dim
        )

    @cached_property
    def trained(self) -> Mask:
        return self.vocabulary.in_context | defined_by(self.vocabulary.entries, self.vocabulary.in_context)

    def vectors(self) -> Floats:
        """Each entry's vector is averaged with its definition's.

        An entry that the text never mentions takes its definition's vector.
        """
        raw, rows = super().vectors(), self.vocabulary.entries.rows
        mean = self.vocabulary.mean(raw) * self.settings.center
        vectors = raw - mean
        vectors[~self.vocabulary.in_context] = 0
        own, defined = vectors[rows], self._weights @ vectors
        halfway = unit(unit(own) + unit(defined)) * np.linalg.norm(own, axis=1, keepdims=True)
        vectors[rows] = np.where(self.vocabulary.in_context[rows, None], halfway, defined)
        return vectors + mean

    def optional_parts(self) -> dict[str, Any]:
        return {}  # Skip-gram's context vectors do not pair with the averaged entries.
