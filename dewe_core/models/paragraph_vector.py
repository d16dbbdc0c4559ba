"""Paragraph Vector (Le and Mikolov 2014), in its distributed bag of words form, with word vectors trained beside it."""

from typing import Any

import numpy as np

from dewe_core.models.model import table_bytes
from dewe_core.models.model_settings import SkipGramSettings
from dewe_core.models.skipgram import SkipGram
from dewe_core.models.vocabulary import Vocabulary


class ParagraphVector(SkipGram):
    """Each entry's document has a vector that predicts its words, as one more member of every window."""

    def __init__(self, vocabulary: Vocabulary, settings: SkipGramSettings) -> None:
        super().__init__(vocabulary, settings, extra_rows=len(vocabulary.entries))
        entries, tokens = vocabulary.document_entries, vocabulary.corpus.tokens
        self.document_tags = np.where(entries >= 0, len(vocabulary) + 1 + entries, -1).astype(np.int32)
        lengths = np.concatenate([batch.renumbered(vocabulary.rows).lengths for _, batch in tokens.batches()])
        self._with_text = np.isin(np.arange(len(vocabulary.entries)), entries[lengths > 0])

    @classmethod
    def peak_bytes(cls, vocabulary: Vocabulary, settings: SkipGramSettings) -> float:
        return super().peak_bytes(vocabulary, settings) + table_bytes(3 * len(vocabulary.entries), settings.dim)

    def optional_parts(self) -> dict[str, Any]:
        documents = self.words[len(self.vocabulary) + 1 :, : self.settings.dim]
        if not len(documents):
            return super().optional_parts()
        mean = documents[self._with_text].mean(axis=0) if self.settings.center and self._with_text.any() else 0
        return super().optional_parts() | {"document_vectors": np.where(self._with_text[:, None], documents - mean, 0)}
