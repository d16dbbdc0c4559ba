"""What the re-ranker knows of a query and a shortlisted entry. docs/lookup.md describes the groups."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from dewe_core.arrays import Floats
from dewe_core.retrieval.first_stage import prior_features
from dewe_core.retrieval.matching import Matching
from dewe_core.retrieval.scoring import OF_A_WORD


class Group(StrEnum):
    """How an explanation names some features. Those of a single word are shown under that word."""

    WORD = OF_A_WORD
    MEANING = "the whole description"
    PART_OF_SPEECH = "its part of speech"
    PRIOR = "being well known"
    NAME = "its name"
    RELATED = "related answers"


@dataclass(frozen=True)
class Feature:
    name: str
    group: Group
    compute: Callable[[Matching], Any]


def _features(group: Group, **computations: Callable[[Matching], Any]) -> list[Feature]:
    return [Feature(name, group, compute) for name, compute in computations.items()]


def _behind_leader(values: Floats) -> Floats:
    return values - values.max()


def _prior(name: str) -> Callable[[Matching], Floats]:
    return lambda m: m.space.shared(prior_features)[name][m.shortlist]


WORD_FEATURES = _features(
    Group.WORD,
    idf=lambda m: m.words.idf,
    corpus_idf=lambda m: m.words.corpus_idf,
    weight=lambda m: m.words.idf / (m.words.idf.sum() or 1),
    vector_length=lambda m: np.log(m.words.lengths / m.words.lengths.mean()),
    cosine_to_query=lambda m: m.words.units @ m.words.vector,
    weight_before=lambda m: np.cumsum(m.words.weights) - m.words.weights,
    has_vector=lambda m: m.words.terms >= 0,
    is_phrase=lambda m: m.words.is_phrase,
    is_part_of_phrase=lambda m: m.words.is_part,
    is_negated=lambda m: m.words.is_negated,
    is_asked_for=lambda m: m.words.is_asked_for,
)
"""Each gives a number for each word."""

PAIR_FEATURES = _features(
    Group.WORD,
    cosine=lambda m: m.word_cosines,
    bm25=lambda m: m.bm25(m.index.entries, m.shortlist),
    nearest_in_best_sense=lambda m: m.nearest[m.best],
    nearest_in_first_sense=lambda m: m.nearest[m.main],
    nearest_in_any_sense=lambda m: m.senses.reduce(np.maximum, m.nearest),
    nearest_in_opening=Matching.nearest_in_opening,
    nearest_pair=Matching.nearest_pair,
    nearest_linked=Matching.nearest_linked,
    stem_in_best_sense=lambda m: m.same_stems[m.best],
    stem_in_any_sense=lambda m: m.senses.reduce(np.maximum, m.same_stems),
    cosine_to_best_sense=lambda m: m.sense_vectors[m.best] @ m.words.units.T,
    nearest_in_category=lambda m: m.nearest_in_category,
    defines_word=Matching.defines_word,
    is_name=lambda m: m.in_name * (m.name_lengths == 1)[:, None],
    in_longer_name=lambda m: m.in_name * (m.name_lengths > 1)[:, None],
    links_to_entry=lambda m: m.related(m.entries.links),
    is_antonym=lambda m: m.related(m.entries.antonyms),
)
"""Each gives a number for each entry and word."""

ENTRY_FEATURES = [
    *_features(
        Group.MEANING,
        cosine=lambda m: m.first.cosines[m.rows],
        cosine_behind_leader=lambda m: _behind_leader(m.first.cosines[m.rows]),
        bm25=lambda m: m.first.bm25[m.shortlist],
        bm25_behind_leader=lambda m: _behind_leader(m.first.bm25[m.shortlist]),
        best_sense_cosine=lambda m: m.sense_cosines[m.best],
        first_sense_cosine=lambda m: m.sense_cosines[m.main],
        second_best_sense_cosine=lambda m: m.sense_cosines[m.runner_up],
        best_sense_behind_leader=lambda m: _behind_leader(m.sense_fit[m.best]),
        lead_over_second_best_sense=lambda m: m.sense_fit[m.best] - m.sense_fit[m.runner_up],
        best_sense_covered=lambda m: m.coverage[m.best],
        most_covered_sense=lambda m: m.senses.reduce(np.maximum, m.coverage),
        best_sense_length=lambda m: np.log1p(m.sense_words.lengths[m.best]),
        kind_asked_for=Matching.kind_asked_for,
        query_length=lambda m: np.full(len(m.rows), np.log(len(m.words))),
    ),
    *_features(
        Group.PART_OF_SPEECH,
        best_sense_part=lambda m: np.log(m.part_probabilities[m.best] + 0.01),
        first_sense_part=lambda m: np.log(m.part_probabilities[m.main] + 0.01),
    ),
    *_features(
        Group.PRIOR,
        mentions=_prior("mentions"),
        senses=_prior("senses"),
        in_first_dictionary=_prior("in the first dictionary"),
        best_sense_in_first_dictionary=lambda m: m.entries.in_first_dictionary[m.senses.values[m.best]],
        sense_order=lambda m: np.log1p(m.best - m.main),
        links_to=lambda m: np.log1p(m.entries.links_to[m.shortlist]),
        dictionary_size=lambda m: np.full(len(m.rows), np.log(len(m.entries))),
        mean_mentions=lambda m: np.full(len(m.rows), _prior("mentions")(m).mean()),
        has_vector=lambda m: m.space.trained[m.rows],
    ),
    *_features(
        Group.NAME,
        is_typed=lambda m: m.is_typed,
        part_of_name_typed=lambda m: m.share_of_name_typed * (m.share_of_name_typed < 1),
        is_named_word=lambda m: (m.share_of_name_typed == 1) & (m.name_lengths == 1),
        is_named_phrase=lambda m: (m.share_of_name_typed == 1) & (m.name_lengths > 1),
        is_capitalized=lambda m: [name[:1].isupper() for name in m.names],
        name_words=lambda m: np.log1p(m.name_lengths),
    ),
    *_features(Group.RELATED, linked=Matching.linked_probability, feedback=Matching.feedback_cosines),
]
"""Each gives a number for each entry."""


class Inputs(NamedTuple):
    """The last axis of each has the features."""

    words: Any
    pairs: Any
    entries: Any


FEATURES = Inputs(WORD_FEATURES, PAIR_FEATURES, ENTRY_FEATURES)


def inputs(matching: Matching) -> Inputs:
    def stacked(features: Sequence[Feature]) -> Floats:
        return np.stack([np.asarray(feature.compute(matching), np.float32) for feature in features], axis=-1)

    return Inputs(*map(stacked, FEATURES))
