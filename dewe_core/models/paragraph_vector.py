"""Paragraph Vector (Le and Mikolov 2014), in its distributed bag of words form, with word vectors trained beside it."""

from typing import Any

import numpy as np

from dewe_core.models.settings import Settings
from dewe_core.models.skipgram import SkipGram
from dewe_core.models.vocabulary import Vocabulary


class ParagraphVector(SkipGram):
    """Each entry's document has a vector that predicts its words, as one more member of every window."""

    def __init__(self, vocabulary: Vocabulary, settings: Settings) -> None:
        super().__init__(vocabulary, settings, extra_rows=len(vocabulary.entries))
        entries = vocabulary.document_entries
        self.document_tags = np.where(entries >= 0, len(vocabulary) + 1 + entries, -1).astype(np.int32)

    def optional_parts(self) -> dict[str, Any]:
        documents = self.words[len(self.vocabulary) + 1 :, : self.settings.dim]
        if not len(documents):
            return super().optional_parts()
        centered = documents - documents.mean(axis=0) if self.settings.center else documents
        return super().optional_parts() | {"document_vectors": centered}
