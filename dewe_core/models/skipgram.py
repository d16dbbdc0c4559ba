"""Skip-gram with negative sampling (Eq. 3)."""

from typing import Any

import numpy as np

from dewe_core.arrays import Floats, Ints, Ragged, starts_of
from dewe_core.models.kernels.kernel import empty_scratch, learn_text, no_definitions
from dewe_core.models.kernels.sampling import BLOCK, Blocks, empty_draw, sampler
from dewe_core.models.kernels.simd import table
from dewe_core.models.model import Model, table_bytes
from dewe_core.models.model_settings import SkipGramSettings
from dewe_core.models.vocabulary import Vocabulary


class SkipGram(Model):
    settings: SkipGramSettings

    def __init__(self, vocabulary: Vocabulary, settings: SkipGramSettings, extra_rows: int = 0) -> None:
        super().__init__(vocabulary, settings)
        size, dim = len(vocabulary), settings.dim
        # Each table has a spare row, which pads a group of outputs and never changes.
        self.words = self.initial_table(size + 1 + extra_rows)
        self.contexts = table(size + 1, dim)
        self.definitions = no_definitions(size)
        self.document_tags: Ints = np.full(len(vocabulary.document_entries), -1, np.int32)
        self.sampler = sampler(vocabulary.lexicon.counts, vocabulary.rows, settings)
        self.draws = [empty_draw(settings.negatives, size) for _ in range(settings.threads)]
        self.scratches = [empty_scratch(settings.window, len(draw.signs), dim) for draw in self.draws]
        self._starts, self._stops, self._documents = _cut(vocabulary.corpus.tokens)
        self._shuffled: tuple[int, Ints, Floats] | None = None

    @classmethod
    def peak_bytes(cls, vocabulary: Vocabulary, settings: SkipGramSettings) -> float:
        return table_bytes(4 * len(vocabulary), settings.dim)  # Words, contexts and the two snapshots.

    @property
    def centered(self) -> bool:
        return self.settings.center

    def advance(self, epoch: int, part: int) -> dict[str, float]:
        blocks = self.blocks(epoch, part)
        sums = np.sum(self.on_threads(lambda thread: self.learn(blocks[thread], thread)), axis=0)
        components = {"context": sums[:2], "definition": sums[2:]}
        return {name: float(loss / examples) for name, (loss, examples) in components.items() if examples}

    def learn(self, blocks: Blocks, thread: int) -> tuple[float, int, float, int]:
        tokens, draw, scratch = (
            self.vocabulary.corpus.tokens.values,
            self.draws[thread],
            self.scratches[thread],
        )
        return learn_text(self.words, self.contexts, self.definitions, tokens, blocks, self.sampler, draw, scratch)

    def vectors(self) -> Floats:
        return self.words[: len(self.vocabulary), : self.settings.dim]

    def optional_parts(self) -> dict[str, Floats]:
        return {"context_vectors": self.contexts[: len(self.vocabulary), : self.settings.dim]}

    def state(self) -> dict[str, Floats]:
        return {"words": self.words, "contexts": self.contexts}

    def rate(self, epoch: int, part: float | Floats) -> Any:
        """The learning rate, which decays linearly through training."""
        done = (epoch + part / self.parts) / self.settings.epochs
        return self.settings.learning_rate * np.maximum(1 - done, 1e-4)

    def blocks(self, epoch: int, part: int) -> list[Blocks]:
        """Each thread's share of an interval.

        Blocks are shuffled, or the loss would follow the dictionary's alphabetical order.
        """
        if self._shuffled is None or self._shuffled[0] != epoch:
            order: Ints = self.random(epoch).permutation(len(self._starts))
            read = starts_of((self._stops - self._starts)[order])
            self._shuffled = epoch, order, read[:-1] * self.parts / read[-1]
        _, order, parts = self._shuffled
        cuts = np.searchsorted(parts, np.linspace(part, part + 1, self.settings.threads + 1))
        seed = self.random(epoch, 0).integers(2**64, dtype=np.uint64)
        return [
            Blocks(
                self._starts[order[share]],
                self._stops[order[share]],
                self.rate(epoch, parts[share]).astype(np.float32),
                self.document_tags[self._documents[order[share]]],
                seed,
            )
            for share in map(slice, cuts[:-1], cuts[1:], strict=True)
        ]


def _cut(tokens: Ragged) -> tuple[Ints, Ints, Ints]:
    """The start, the stop and the document of each block. No window crosses from one into the next."""
    counts = -(-tokens.lengths // BLOCK)
    blocks = Ragged(np.empty(counts.sum(), np.int8), starts_of(counts))
    documents = blocks.owners
    lengths, pieces = tokens.lengths[documents], counts[documents]
    starts, stops = (tokens.starts[documents] + lengths * (blocks.positions + end) // pieces for end in (0, 1))
    return starts, stops, documents
