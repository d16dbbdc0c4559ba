"""Synonyms and antonyms, as far as a dictionary's own entries give them."""

import numpy as np

from dewe_core.arrays import unit
from dewe_core.corpus.entries import Entries
from dewe_core.space.space import Space
from dewe_core.space.text_vectors import compose

_SAME_SENSE = 0.5
"""The least cosine between two definitions of one word that say the same."""


def synonyms(entries: Entries, sense: int) -> list[int]:
    """The linked entries that have the very same definition, as the words of a WordNet synset do."""
    definition = entries.definitions[sense]
    linked = entries.links[entries.sense_entries[sense]].tolist()
    return [entry for entry in linked if definition in entries.senses(entry)]


def shown_synonyms(space: Space, sense: int) -> list[str]:
    """The most frequent first. A sense of the first of several dictionaries has those of its like in a later one."""
    entries = space.require_entries()
    like = _same_sense_later(space, sense) if entries.in_first_dictionary[sense] else sense
    found = [] if like is None else synonyms(entries, like)
    return [space.terms[row] for row in sorted(entries.rows[found].tolist())]


def _same_sense_later(space: Space, sense: int) -> int | None:
    entries = space.require_entries()
    entry, parts = entries.sense_entries[sense], entries.parts_of_speech
    later = [
        other
        for other in entries.sense_numbers(entry)
        if not entries.in_first_dictionary[other] and parts[other] == parts[sense]
    ]
    vectors = unit(compose(entries.sense_terms.take(np.array([sense, *later])), space.lexicon, space.learned))
    cosines = vectors[1:] @ vectors[0]
    return later[cosines.argmax()] if cosines.max(initial=0) >= _SAME_SENSE else None


def all_synonyms(entries: Entries, entry: int) -> dict[int, float]:
    """Each with a weight, which is 1 for the commonest sense that has any, and falls for later ones."""
    groups = [synonyms(entries, sense) for sense in entries.sense_numbers(entry)]
    weights: dict[int, float] = {}
    for order, group in enumerate(filter(None, groups)):
        weights = dict.fromkeys(group, 1 / (1 + order)) | weights
    return weights


def antonyms(entries: Entries, entry: int) -> dict[int, float]:
    """Each with a weight, which falls for later ones. A word with none, such as "huge", takes those of "large"."""
    if (opposites := entries.antonyms) is None:
        return {}
    found = opposites[entry].tolist()
    if not found:
        parts = {entries.parts_of_speech[sense] for sense in entries.sense_numbers(entry)}
        similar = entries.links[entry].tolist() if "adjective" in parts else list(all_synonyms(entries, entry))
        found = next((opposites[other].tolist() for other in similar if len(opposites[other])), [])
    return {other: 1 / (1 + order) for order, other in enumerate(found)}
