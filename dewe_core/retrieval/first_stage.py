"""The quick score that every entry gets, and the shortlist that goes on to the re-ranker."""

from dataclasses import dataclass

import numpy as np

from dewe_core.arrays import Floats, Ints, Mask, top
from dewe_core.retrieval.fitted import fitted
from dewe_core.retrieval.query_words import QueryWords
from dewe_core.space.space import Space
from dewe_core.space.word_index import WordIndex

LEADING_ENTRIES, LEADING_SENSES = 220, 80
_MOST_TEXTS = 12_000
"""A stem that more entries use says little and takes long, so it is left to the re-ranker."""


@dataclass(frozen=True)
class FirstStage:
    cosines: Floats
    """For each term."""
    scores: Floats
    """For each term. One without an entry has only its cosine."""
    bm25: Floats
    """For each entry."""
    shortlist: Ints
    """Entries, in rising order."""


def first_stage(space: Space, index: WordIndex, words: QueryWords, entries: Mask, senses: Mask) -> FirstStage:
    """Only the marked entries and senses can be shortlisted."""
    dictionary, weights = space.require_entries(), fitted("first-stage")
    bm25, sense_bm25 = np.zeros(len(entries), np.float32), np.zeros(len(senses), np.float32)
    for stem, weight in _stem_weights(index, words).items():
        index.entries.add(stem, weight, bm25)
        index.senses.add(stem, weight, sense_bm25)
    cosines = space.cosines(words.vector)
    by_entry = cosines[dictionary.rows] + weights["bm25"] * bm25 + space.shared(_prior)
    scores = cosines.copy()
    scores[dictionary.rows] = by_entry
    by_entry[~(entries & space.shared(_defined))] = -np.inf
    leading = top(by_entry, LEADING_ENTRIES)

    # A word's rare sense may hardly show in its one vector, so the senses nominate entries too.
    matching = np.flatnonzero((sense_bm25 > 0) & senses)
    owners = dictionary.sense_entries[matching]
    matches = weights["bm25 of a sense"] * sense_bm25[matching] + by_entry[owners]
    nominated = owners[top(matches, LEADING_SENSES)]
    return FirstStage(cosines, scores, bm25, np.union1d(leading, nominated))


def prior_features(space: Space) -> dict[str, Floats]:
    """How well known each entry is."""
    entries = space.require_entries()
    mentions = np.log1p(space.lexicon.counts[entries.rows], dtype=np.float32)
    common = np.bincount(entries.sense_entries[entries.in_first_dictionary], minlength=len(entries)) > 0
    return {
        "mentions": mentions,
        "mentions squared": mentions**2,
        "senses": np.log(np.maximum(np.diff(entries.sense_starts), 1), dtype=np.float32),
        "in the first dictionary": common.astype(np.float32),
    }


def _prior(space: Space) -> Floats:
    weights = fitted("first-stage")
    return np.sum([weights[name] * values for name, values in space.shared(prior_features).items()], axis=0)


def _defined(space: Space) -> Mask:
    return np.diff(space.require_entries().sense_starts) > 0


def _stem_weights(index: WordIndex, words: QueryWords) -> dict[int, float]:
    """A filler word is weighted down. Dividing by the IDFs' length puts long and short descriptions on one scale."""
    weights: dict[int, float] = {}
    for stems, share in zip(words.stem_numbers, words.idf / np.maximum(words.corpus_idf, 1e-6), strict=True):
        weights |= {stem: min(float(share), weights.get(stem, 1)) for stem in stems}
    length = float(np.linalg.norm(index.idf[list(weights)] * list(weights.values()))) or 1
    return {stem: weight / length for stem, weight in weights.items() if len(index.entries.texts[stem]) <= _MOST_TEXTS}
