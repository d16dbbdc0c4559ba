"""The best answer to a description: vectors, word matching and fame, added up. docs/lookup.md has the reasons."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from dewe_core.arrays import Floats, Ints, Mask, renumbering, top, unit
from dewe_core.corpus.entries import Entries
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.retrieval.query import Reading
from dewe_core.space.word_index import WordIndex

WEIGHTS = {
    "cosine": 1.0,
    "same words": 0.15,
    "similar words": 0.55,
    "one word only": -0.85,
    "sense order": -0.04,
    "linked": 0.17,
    "mentions": 0.046,
    "mentions squared": -0.007,
    "senses": 0.025,
    "named": -0.15,
}
"""One set for every corpus. benchmarks/fit_blend.py fits them."""

_SHORTLIST, _SHORTLISTED_SENSES = 250, 100
_SHARPNESS = 8


@dataclass
class Evidence:
    """What speaks for a shortlist of entries, under the names in `WEIGHTS`."""

    entries: Ints
    senses: Ints
    """The sense of each that fits the description best."""
    by_word: dict[str, Floats] = field(default_factory=dict)
    """A row for each typed word, and a column for each entry."""
    by_entry: dict[str, Floats] = field(default_factory=dict)

    def totals(self) -> dict[str, Floats]:
        return {name: shares.sum(axis=0) for name, shares in self.by_word.items()} | self.by_entry


def weigh(evidence: dict[str, Floats]) -> Floats:
    return np.sum([WEIGHTS[name] * values for name, values in evidence.items()], axis=0)


def _remembered_stems(lexicon: Lexicon) -> Callable[[str], list[str]]:
    """The same terms lead from one keystroke to the next."""
    return lru_cache(1 << 15)(lexicon.stems)


class Blend:
    """Scores every entry quickly, then looks closely at the few hundred that lead."""

    def __init__(self, lexicon: Lexicon, vectors: Floats, entries: Entries, index: WordIndex) -> None:
        self._terms, self._vectors, self._entries, self._index = lexicon.terms, vectors, entries, index
        self._stems_of = lexicon.shared(_remembered_stems)
        mentions = np.log1p(lexicon.counts[entries.rows], dtype=np.float32)
        senses = np.log(np.maximum(np.diff(entries.sense_starts), 1), dtype=np.float32)
        self._fame = {"mentions": mentions, "mentions squared": mentions**2, "senses": senses}
        self._link_counts = entries.links.lengths + entries.links_to
        self._prior = weigh(self._fame)

    def score(
        self, reading: Reading, clues: Floats, cosines: Floats, entries: Mask, senses: Mask
    ) -> tuple[Floats, Evidence]:
        """The score of every entry, and the evidence for those that lead. Only marked entries and senses may.

        `clues` has a row for each typed word, and they add up to the description's unit vector.
        """
        stems = self._stem_weights(reading)
        matches, sense_matches = np.zeros(len(entries), np.float32), np.zeros(len(senses), np.float32)
        for _, stem, weight in stems:
            self._index.entries.add(stem, weight, matches)
            self._index.senses.add(stem, weight, sense_matches)
        scores = np.where(entries, weigh({"cosine": cosines, "same words": matches}) + self._prior, -np.inf)

        # A word's rare sense may hardly show in its one vector, so the senses nominate entries too.
        owners = self._entries.sense_entries
        matching = np.flatnonzero((sense_matches > 0) & senses)
        matching = matching[entries[owners[matching]]]
        nominated = owners[matching[top(sense_matches[matching], _SHORTLISTED_SENSES)]]
        terms, weights = np.array([word.term for word in reading.words]), reading.weights("tfidf")
        typed = unit(self._vectors[terms]) * (terms >= 0)[:, None]
        evidence = self._best_senses(np.union1d(top(scores, _SHORTLIST), nominated), typed, weights, senses)

        shortlist, rows = evidence.entries, self._entries.rows[evidence.entries]
        units = unit(self._vectors[rows])
        evidence.by_word["cosine"] = clues @ units.T
        # An answer should fit the whole description. One that is just a near twin of one word is suspect.
        twins = np.maximum(typed @ units.T, 0) ** 2
        # But an alias, such as "last in first out" for stack, is a good description of its entry.
        twins[(terms[:, None] == rows) & ~np.array([*map(reading.is_spelled_out, reading.words)])[:, None]] = 0
        evidence.by_word["one word only"] = weights[:, None] * twins
        evidence.by_word["same words"] = np.zeros((len(clues), len(shortlist)), np.float32)
        for word, stem, weight in stems:
            self._index.entries.add_among(stem, weight, shortlist, evidence.by_word["same words"][word])
        evidence.by_entry |= {name: values[shortlist] for name, values in self._fame.items()}
        evidence.by_entry["named"] = self._named(reading, rows)
        scores[shortlist] = weigh(evidence.totals())
        evidence.by_entry["linked"] = self._linked(shortlist, scores[shortlist])
        scores[shortlist] = weigh(evidence.totals())
        return scores, evidence

    def _stem_weights(self, reading: Reading) -> list[tuple[int, int, float]]:
        """Each different stem: the typed word that first has it, its number, and its weight."""
        first: dict[int, int] = {}
        for place, stems in enumerate(self._stems(reading)):
            for stem in stems:
                if stem in self._index.numbers:
                    first.setdefault(self._index.numbers[stem], place)
        # Dividing by the length of the description's vector of IDFs puts long and short ones on one scale.
        weight = 1 / (float(np.linalg.norm(self._index.idf[list(first)])) or 1)
        return [(place, stem, weight) for stem, place in first.items()]

    def _stems(self, reading: Reading) -> list[list[str]]:
        """An alias is spelled out as its title, as it was in the corpus."""
        return [self._stems_of(self._terms[word.term] if word.term >= 0 else word.typed) for word in reading.words]

    def _named(self, reading: Reading, rows: Ints) -> Floats:
        """Whether the description uses every word of a term's name. An alias does not name it."""
        texts = (self._terms[word.term] if reading.is_spelled_out(word) else word.typed for word in reading.words)
        typed = {stem for text in texts for stem in self._stems_of(text)}
        names = [self._stems_of(self._terms[row]) for row in rows.tolist()]
        return np.array([bool(name) and typed.issuperset(name) for name in names], np.float32)

    def _linked(self, shortlist: Ints, scores: Floats) -> Floats:
        """How much of the belief so far rests on the entries that each one links to, or is linked from."""
        links = self._entries.links.take(shortlist).renumbered(renumbering(shortlist, len(self._entries)))
        belief = np.exp(_SHARPNESS * (scores - scores.max(initial=-np.inf)))
        belief /= belief.sum()
        to = np.bincount(links.owners, belief[links.values], len(shortlist))
        back = np.bincount(links.values, belief[links.owners], len(shortlist))
        return np.sqrt(to + back) / (1 + self._link_counts[shortlist]) ** 0.25

    def _best_senses(self, shortlist: Ints, typed: Floats, weights: Floats, allowed: Mask) -> Evidence:
        """Pair each typed word with the nearest word of each sense, and keep each entry's best sense."""
        senses = self._entries.senses_of(shortlist)
        words = self._entries.sense_terms.take(senses.values)
        different, places = np.unique(words.values, return_inverse=True)
        cosines = np.maximum(unit(self._vectors[different]) @ typed.T, 0)
        similar = words.reduce(np.maximum, cosines[places]) * weights
        order = np.log1p(senses.positions, dtype=np.float32)

        fit = weigh({"similar words": similar.sum(axis=1), "sense order": order})
        defined = senses.lengths > 0
        best = np.lexsort((-fit, ~allowed[senses.values], senses.owners))[senses.starts[:-1][defined]]
        return Evidence(
            shortlist[defined], senses.values[best], {"similar words": similar[best].T}, {"sense order": order[best]}
        )
