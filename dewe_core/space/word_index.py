"""Which entries use which words: BM25 over stems, for the part of a lookup that matches words exactly."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from dewe_core.arrays import Floats, Ints, Ragged

K1, B, DELTA = 0.8, 0.5, 0.3
"""The parameters of BM25+ (Lv and Zhai 2011). Delta is what a word is worth for being there at all."""
FIELDS = {"text": 1.0, "around its mentions": 0.5, "names of linked entries": 0.3, "openings that link to it": 0.3}
"""Where an entry's words come from, and what each place is worth."""
_LEAST_SCORE = 0.1
"""Scores under this, such as those of "the", are left out."""


@dataclass(frozen=True)
class Postings:
    """For each stem, the texts that hold it and its score in each."""

    texts: Ragged
    scores: Floats

    @classmethod
    def of(cls, scores: Any) -> Self:
        """From a sparse matrix with a row for each text."""
        by_stem = scores.tocsc()
        by_stem.data[by_stem.data < _LEAST_SCORE] = 0
        by_stem.eliminate_zeros()
        by_stem.sort_indices()
        return cls(Ragged(by_stem.indices.astype(np.int32), by_stem.indptr), by_stem.data.astype(np.float16))

    def add(self, stem: int, weight: float, totals: Floats) -> None:
        span = slice(self.texts.starts[stem], self.texts.starts[stem + 1])
        totals[self.texts.values[span]] += np.float32(weight) * self.scores[span]

    def add_among(self, stem: int, weight: float, some: Ints, totals: Floats) -> None:
        """As `add`, where `totals` is for only some texts."""
        if len(texts := self.texts[stem]):
            places = np.searchsorted(texts, some).clip(max=len(texts) - 1)
            totals += np.float32(weight) * self.scores[self.texts.starts[stem] + places] * (texts[places] == some)


@dataclass(frozen=True)
class WordIndex:
    stems: list[str]
    """Of every word in the corpus: the rarest words, which get no vector, say the most."""
    idf: Floats
    entries: Postings
    senses: Postings

    @classmethod
    def of(cls, stems: list[str], fields: Mapping[str, Any], senses: Any) -> Self:
        """From sparse counts of the stems: for each entry in each of `FIELDS`, and for each sense."""
        texts = fields["text"]
        idf = np.log((texts.shape[0] + 1) / (texts.count_nonzero(axis=0) + 0.5)).astype(np.float32)
        entries = sum(weight * bm25(fields[name], idf) for name, weight in FIELDS.items())
        return cls(stems, idf, Postings.of(entries), Postings.of(bm25(senses, idf)))

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.stems, range(len(self.stems)), strict=True))


def bm25(counts: Any, idf: Floats) -> Any:
    """Each stem's score in each text, from their sparse counts. As in Lucene, the factor k1 + 1 is left out."""
    scores = counts.tocsr().astype(np.float32)
    lengths: Ints = scores.sum(axis=1)
    mean = lengths.sum() / max(int(np.count_nonzero(lengths)), 1) or 1
    damping = K1 * (1 - B + B * lengths / mean)
    scores.data /= scores.data + np.repeat(damping, np.diff(scores.indptr))
    scores.data = (scores.data + DELTA) * idf[scores.indices]
    return scores
