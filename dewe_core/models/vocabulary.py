"""A corpus as the models see it: only the terms that are frequent enough."""

from functools import cached_property

import numpy as np

from dewe_core.arrays import Floats, Mask, Ragged, renumbering, starts_of
from dewe_core.corpus.corpus import Corpus
from dewe_core.errors import DeweError
from dewe_core.models.model_settings import ModelSettings
from dewe_core.space.untrained import in_definitions

MOST_WEIGHTS = 1_000_000_000
"""The limit on terms times dimensions, which is 4 GB for one table."""
_MOST_MENTIONS = 1000


class Vocabulary:
    """The terms that training uses. Models that train together share one vocabulary."""

    def __init__(self, corpus: Corpus, settings: ModelSettings) -> None:
        counts = corpus.lexicon.counts
        keep = counts >= settings.min_count
        keep[corpus.entries.rows] |= settings.keep_entries
        kept = np.flatnonzero(keep)
        if np.count_nonzero(counts[kept]) < 2:
            fix = "Lower min_count." if np.count_nonzero(counts) > 1 else "Give it more text."
            raise DeweError(
                f"{corpus.name} has fewer than two different words to learn from at min_count "
                f"{settings.min_count}. {fix}"
            )
        if len(kept) * settings.dim > MOST_WEIGHTS:
            raise DeweError(
                f"{len(kept):,} terms of {settings.dim} dimensions are over the limit of {MOST_WEIGHTS:,} "
                "weights. Lower dim or raise min_count."
            )
        self.corpus = corpus
        self.rows = renumbering(kept, len(counts))
        """The row of each corpus term, or -1."""
        self.lexicon = corpus.lexicon.keep(kept, settings.min_count)
        self.entries = corpus.entries.renumbered(self.rows)
        self.kept_entries = np.flatnonzero(keep[corpus.entries.rows])
        self.document_entries = renumbering(self.kept_entries, len(corpus.entries))[corpus.document_entries]
        """The entry that each document defines, or -1."""

    def __len__(self) -> int:
        return len(self.lexicon.terms)

    def mean(self, vectors: Floats) -> Floats:
        """The frequency-weighted mean vector, which centering subtracts."""
        # einsum, since BLAS would leave threads spinning on the cores that training needs.
        return np.einsum("i,ij->j", self.shares, vectors)

    @cached_property
    def shares(self) -> Floats:
        """Each term's relative frequency in the text."""
        return (self.lexicon.counts / self.lexicon.counts.sum()).astype(np.float32)

    @cached_property
    def stems(self) -> tuple[list[str], Ragged]:
        """The distinct stems, and for each term the indices of its stems."""
        return self.lexicon.number_stems()

    @cached_property
    def in_context(self) -> Mask:
        """The terms that share a document with another token.

        A model that learns from contexts cannot learn the others.
        """
        alone = np.zeros(len(self), np.int64)
        for _, batch in self.corpus.tokens.batches():
            kept = batch.renumbered(self.rows)
            np.add.at(alone, kept.values[kept.starts[:-1][kept.lengths == 1]], 1)
        return self.lexicon.counts > alone

    @cached_property
    def in_context_or_definition(self) -> Mask:
        return self.in_context | in_definitions(self.entries, np.ones(len(self.entries), bool), len(self))

    @cached_property
    def mentions(self) -> Ragged:
        """Places among the corpus's tokens where each entry is mentioned: all, or an even sample of about 1,000."""
        entry_of_term = renumbering(self.entries.rows, len(self))[self.rows]
        chances = _MOST_MENTIONS / np.maximum(self.lexicon.counts[self.entries.rows], 1)
        random, tokens, found = np.random.default_rng(0), self.corpus.tokens, []
        for documents, batch in tokens.batches():
            entries = entry_of_term[batch.values]
            places = np.flatnonzero(entries >= 0)
            found.append(places[random.random(len(places)) < chances[entries[places]]] + tokens.starts[documents.start])
        places = np.concatenate(found)
        entries = entry_of_term[tokens.values[places]]
        return Ragged(
            places[np.argsort(entries, kind="stable")], starts_of(np.bincount(entries, minlength=len(chances)))
        )
