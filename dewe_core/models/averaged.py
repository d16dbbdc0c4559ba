"""The control that the paper lacks: no new objective, just skip-gram with each entry averaged with its definition."""

from typing import Any

import numpy as np

from dewe_core.arrays import Floats, unit
from dewe_core.models.settings import Settings
from dewe_core.models.skipgram import SkipGram
from dewe_core.models.vocabulary import Vocabulary
from dewe_core.space.composition import term_weights


class Averaged(SkipGram):
    def __init__(self, vocabulary: Vocabulary, settings: Settings) -> None:
        super().__init__(vocabulary, settings)
        self.require_definitions()
        self._weights = term_weights(vocabulary.entries.definition_terms, vocabulary.lexicon, settings.weighting)

    def vectors(self) -> Floats:
        """Each entry keeps its length, and turns halfway toward its definition."""
        raw, rows = super().vectors(), self.vocabulary.entries.rows
        mean = self.vocabulary.mean(raw) * self.settings.center
        vectors = raw - mean
        halfway = unit(unit(vectors[rows]) + unit(self._weights @ vectors))
        vectors[rows] = halfway * np.linalg.norm(vectors[rows], axis=1, keepdims=True)
        return vectors + mean

    def optional_parts(self) -> dict[str, Any]:
        return {}  # Skip-gram's context vectors do not pair with the averaged entries.
