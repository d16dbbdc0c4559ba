"""How a query's words match the senses of some entries. The re-ranker's features are read off this."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

import numpy as np

from dewe_core.arrays import Floats, Ints, Mask, Ragged, renumbering, unit
from dewe_core.corpus.category_names import plain_name
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.retrieval import part_of_speech
from dewe_core.retrieval.first_stage import FirstStage
from dewe_core.retrieval.query import Query
from dewe_core.retrieval.query_words import QueryWords, stems_of
from dewe_core.space.space import Space
from dewe_core.space.word_index import Postings, WordIndex

_OPENING_WORDS = 5
_MOST_LINKS, _MOST_CATEGORIES = 16, 3
_SHARPNESS = 8


class Matching:
    """An array by entry has a row for each of `shortlist`, and one by sense has a row for each of their senses.

    An array of two dimensions has a column for each of `words`.
    """

    def __init__(
        self, space: Space, index: WordIndex, query: Query, words: QueryWords, first: FirstStage, allowed: Mask
    ) -> None:
        """`allowed` marks the senses that may be an entry's best."""
        self.space, self.index, self.query, self.words, self.first = space, index, query, words, first
        self.entries, self.shortlist = space.require_entries(), first.shortlist
        self.rows = self.entries.rows[self.shortlist]
        self.senses = self.entries.senses_of(self.shortlist)
        self.sense_words = self.entries.sense_terms.take(self.senses.values)
        self._allowed = allowed[self.senses.values]
        self._terms, self._places = np.unique(self.sense_words.values, return_inverse=True)
        self._vectors = space.learned[self._terms]
        self._cosines = np.maximum(unit(self._vectors) @ words.units.T, 0)

    @cached_property
    def word_cosines(self) -> Floats:
        """By entry."""
        return self.space.units(self.rows) @ self.words.units.T

    @cached_property
    def nearest(self) -> Floats:
        """By sense: each typed word's cosine to the nearest word of the sense."""
        return self.sense_words.reduce(np.maximum, self._cosines[self._places])

    @cached_property
    def same_stems(self) -> Floats:
        """By sense."""
        return self.bm25(self.index.senses, self.senses.values)

    @cached_property
    def sense_vectors(self) -> Floats:
        """A vector for each sense: the IDF-weighted sum of its words, at length 1."""
        from scipy import sparse

        idf = self.space.lexicon.idf[self.sense_words.values]
        shape = len(self.sense_words), len(self._terms)
        return unit(sparse.csr_array((idf, self._places, self.sense_words.starts), shape) @ self._vectors)

    @cached_property
    def sense_cosines(self) -> Floats:
        return self.sense_vectors @ self.words.vector

    @cached_property
    def coverage(self) -> Floats:
        """By sense: how much of what the sense says is also in the description."""
        idf = self.space.lexicon.idf[self.sense_words.values]
        covered = self.sense_words.reduce(np.add, idf * (self._cosines.max(axis=1) ** 2)[self._places])
        return covered / np.maximum(self.sense_words.reduce(np.add, idf), 1e-6)

    @cached_property
    def part_probabilities(self) -> Floats:
        """By sense: the probability that the description asks for its part of speech, or 1 if it has none."""
        if not self.entries.by_part_of_speech:
            return np.ones(len(self.senses.values), np.float32)
        asked = dict(zip(part_of_speech.PARTS, part_of_speech.probabilities(self.space, self.query.text), strict=True))
        parts = self.entries.parts_of_speech
        return np.array([asked.get(parts[sense], 1) for sense in self.senses.values.tolist()], np.float32)

    @cached_property
    def sense_fit(self) -> Floats:
        """By sense: the rough score that chooses each entry's best sense."""
        matches = (self.nearest + 0.3 * self.same_stems) @ self.words.weights
        prior = 0.06 * np.log(self.part_probabilities + 0.01) - 0.04 * np.log1p(self.senses.positions)
        return matches + 0.7 * self.sense_cosines + prior

    @cached_property
    def _best_first(self) -> Ints:
        return np.lexsort((-self.sense_fit, ~self._allowed, self.senses.owners))

    @property
    def main(self) -> Ints:
        """By entry: the place of its first sense in an array by sense."""
        return self.senses.starts[:-1]

    @cached_property
    def best(self) -> Ints:
        """By entry: the place of the sense that fits best."""
        return self._best_first[self.main]

    @cached_property
    def runner_up(self) -> Ints:
        """By entry: the place of the sense that fits second best, or else of its only one."""
        return self._best_first[self.main + (self.senses.lengths > 1)]

    def ranked_senses(self, place: int) -> Ints:
        """The numbers of the senses of one shortlisted entry, the best first."""
        return self.senses.values[self._best_first[self.senses.starts[place] : self.senses.starts[place + 1]]]

    def bm25(self, postings: Postings, texts: Ints) -> Floats:
        """BM25's term frequency factor in some texts, for each word."""
        factors = np.zeros((len(self.words), len(texts)), np.float32)
        for row, stems in zip(factors, self.words.stem_numbers, strict=True):
            for stem in stems:
                postings.add_among(stem, 1 / (len(stems) * max(self.index.idf[stem], 0.1)), texts, row)
        return factors.T

    @cached_property
    def _best_words(self) -> Ragged:
        return Ragged(self._places, self.sense_words.starts).take(self.best)

    def nearest_in_opening(self) -> Floats:
        """By entry. A definition opens by saying what kind of thing it is."""
        opening = self._best_words.where(self._best_words.positions < _OPENING_WORDS)
        return opening.reduce(np.maximum, self._cosines[opening.values])

    def nearest_pair(self) -> Floats:
        """By entry: how well a word and the one before it match two words that are close together in the best sense."""
        words, cosines = self._best_words, self._cosines[self._best_words.values]
        before = np.zeros_like(cosines)
        for gap in (1, 2):
            shifted = cosines[:-gap, :-1] * (words.positions[gap:, None] >= gap)
            np.maximum(before[gap:, 1:], shifted, out=before[gap:, 1:])
        return words.reduce(np.maximum, cosines * before)

    def nearest_linked(self) -> Floats:
        """By entry: each word's cosine to the nearest of the entries that it links to, such as its hypernyms."""
        links = self.entries.links.take(self.shortlist)
        links = links.where(links.positions < _MOST_LINKS)
        linked, places = np.unique(links.values, return_inverse=True)
        return links.reduce(np.maximum, (self.space.units(self.entries.rows[linked]) @ self.words.units.T)[places])

    @cached_property
    def nearest_in_category(self) -> Floats:
        """By entry: each word's cosine to the nearest word in the names of its categories."""
        terms, categories = self.space.lexicon.shared(_category_terms), self.entries.categories
        words = Ragged.of(
            [term for name in categories[entry][:_MOST_CATEGORIES] for term in terms(name)]
            for entry in self.shortlist.tolist()
        )
        different, places = np.unique(words.values, return_inverse=True)
        return words.reduce(np.maximum, (self.space.units(different) @ self.words.units.T)[places])

    def kind_asked_for(self) -> Floats:
        """By entry: how well it is the kind of thing that a question such as "which country" asks for."""
        fits = (self.nearest_in_category + self.nearest[self.main]) * self.words.is_asked_for * (self.words.idf > 0.5)
        return (fits - fits.mean(axis=0)).sum(axis=1)

    def defines_word(self) -> Floats:
        """By entry: whether each word's own definitions use it."""
        return self._of_words(lambda entry: self.entries.definition_terms[entry], self.rows)

    def related(self, relation: Ragged | None) -> Floats:
        """By entry: whether the entry of each word has this relation to it."""
        return self._of_words(lambda entry: relation[entry] if relation else [], self.shortlist)

    def _of_words(self, listed: Callable[[int], Any], sought: Ints) -> Floats:
        """Whether each of `sought` is among what is listed for the entry of each word."""
        found = np.zeros((len(sought), len(self.words)), np.float32)
        for column, term in enumerate(self.words.terms.tolist()):
            if (entry := self.entries.of_term(term)) is not None and len(values := listed(entry)):
                found[:, column] = (sought[:, None] == values).any(axis=1)
        return found

    @cached_property
    def names(self) -> list[str]:
        return [self.space.terms[row] for row in self.rows.tolist()]

    @cached_property
    def name_stems(self) -> list[list[str]]:
        return list(map(self.space.lexicon.shared(stems_of), self.names))

    @cached_property
    def name_lengths(self) -> Ints:
        return np.array([len(stems) for stems in self.name_stems])

    @cached_property
    def in_name(self) -> Floats:
        """By entry: whether its name has each word. An alias is a description of its entry, and does not name it."""
        columns: dict[str, list[int]] = {}
        for column in np.flatnonzero(~self.words.is_alias).tolist():
            for stem in self.words.stems[column]:
                columns.setdefault(stem, []).append(column)
        found = np.zeros((len(self.shortlist), len(self.words)), np.float32)
        for place, stems in enumerate(self.name_stems):
            for stem in stems:
                if stem in columns:
                    found[place, columns[stem]] = 1
        return found

    @cached_property
    def share_of_name_typed(self) -> Floats:
        words = self.words
        typed = {stem for stems, alias in zip(words.stems, words.is_alias, strict=True) if not alias for stem in stems}
        return np.array([sum(stem in typed for stem in name) / max(len(name), 1) for name in self.name_stems])

    @cached_property
    def is_typed(self) -> Mask:
        """By entry: whether it is itself one of the words, and not just another form of one."""
        return np.isin(self.rows, self.words.terms[~self.words.is_alias])

    @cached_property
    def _probabilities(self) -> Floats:
        scores = self.first.scores[self.rows] + 0.5 * self.sense_fit[self.best] - 0.3 * self.is_typed
        odds = np.exp(_SHARPNESS * (scores - scores.max()))
        return odds / odds.sum()

    def linked_probability(self) -> Floats:
        """By entry: how much of the probability so far lies on the entries that it links to or is linked from."""
        size, probabilities = len(self.shortlist), self._probabilities
        links = self.entries.links.take(self.shortlist)
        count = links.lengths + self.entries.links_to[self.shortlist]
        links = links.renumbered(renumbering(self.shortlist, len(self.entries)))
        to = np.bincount(links.owners, probabilities[links.values], size)
        back = np.bincount(links.values, probabilities[links.owners], size)
        return np.sqrt(to + back) / (1 + count) ** 0.25

    def feedback_cosines(self) -> Floats:
        """By entry: the cosine to the other likely answers, as in pseudo-relevance feedback."""
        units = self.space.units(self.rows)
        return (units @ (self._probabilities @ units) - self._probabilities) / np.maximum(1 - self._probabilities, 0.05)


def _category_terms(lexicon: Lexicon) -> Callable[[str], list[int]]:
    @cache
    def terms(category: str) -> list[int]:
        words = plain_name(category).replace(".", " ").replace("_", " ")
        return [mention.term for mention in lexicon.read(words) if mention.term >= 0]

    return terms
