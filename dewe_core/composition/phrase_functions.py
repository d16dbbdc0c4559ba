"""Functions learned from observed phrases: composition, decomposition and plausibility."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from dewe_core.alignment.linear_map import Examples, LinearMap, require_examples, scorecard
from dewe_core.arrays import Floats, Ints, top, unit
from dewe_core.composition.observed_phrases import observe
from dewe_core.corpus.corpus import Corpus
from dewe_core.space.space import Space

if TYPE_CHECKING:
    import pandas as pd

_DECOMPOSED, _JUDGED, _NEIGHBORS = 5000, 300, 10


class PhraseFunctions:
    """The constructor reads the corpus. Each map is learned when it is first needed.

    >>> import dewe_core as dewe
    >>> corpus = dewe.load_corpus("primer")
    >>> space = dewe.train(corpus, "skipgram", dim=8, epochs=1)
    >>> len(dewe.PhraseFunctions(space, corpus).modifiers(k=1))
    1
    """

    def __init__(self, space: Space, corpus: Corpus) -> None:
        self.space = space
        self.observed = observe(space, corpus)
        require_examples(len(self.observed.heads), "repeated two-word phrases")

    def modifiers(self, k: int = 10) -> list[str]:
        """The k modifiers that have the most examples."""
        counts = np.bincount(self.observed.modifiers, minlength=1)
        return [self.space.terms[row] for row in top(np.where(counts > 0, counts, -np.inf), k)]

    def heads(self, modifier: str) -> list[str]:
        return [self.space.terms[row] for row in self.observed.heads[self._phrases_of(modifier)]]

    def observed_vector(self, modifier: str, head: str) -> Floats | None:
        place = self.observed.find(*map(self.space.require_trained, (modifier, head)))
        return None if place is None else self.observed.vectors[place]

    def apply(self, modifier: str, head: str) -> Floats:
        """The modifier as a matrix (Baroni and Zamparelli 2010). The phrase asked for is never among its examples."""
        rows = [self.space.require_trained(name) for name in (modifier, head)]
        others = np.flatnonzero(self.observed.heads[self._phrases_of(modifier)] != rows[1])
        function = self._modifier_examples(modifier).fit(others)
        return function(self.space.units(rows[1]), unit(self.space.units(rows).sum(axis=0)))

    def modifier_scores(self, modifier: str) -> pd.DataFrame:
        """How well each method picks a held-out phrase's observed vector out from those of all the phrases."""
        examples = self._modifier_examples(modifier)
        answers = {"Lexical function": examples.held_out(), "Addition": examples.baselines}
        return scorecard(answers, self.observed.vectors, self._phrases_of(modifier))

    def _modifier_examples(self, modifier: str) -> Examples:
        phrases = self._phrases_of(modifier)
        require_examples(len(phrases), f"“{modifier}” before another word")
        heads = self.space.units(self.observed.heads[phrases])
        sums = unit(heads + self.space.units(self.space.require_trained(modifier)))
        return Examples(heads, sums, self.observed.vectors[phrases])

    def _phrases_of(self, modifier: str) -> Ints:
        return np.flatnonzero(self.observed.modifiers == self.space.require_trained(modifier))

    def decompose(self, vector: Floats, k: int = 10, without: Sequence[str] = ()) -> pd.DataFrame:
        """Two-word phrases for a vector (Dinu and Baroni 2014). Columns: modifier, head, the mean of their cosines."""
        import pandas as pd

        halves = np.split(self._decomposition(unit(vector), np.tile(unit(vector), 2)), 2)
        choices, barred = [], {name.casefold() for name in without}
        for half, seen in zip(halves, (self.observed.modifiers, self.observed.heads), strict=True):
            rows = [row for row in np.unique(seen).tolist() if self.space.terms[row].casefold() not in barred]
            scores = self.space.units(rows) @ unit(half)
            choices.append([(self.space.terms[rows[place]], float(scores[place])) for place in top(scores, k + 1)])
        pairs = [(first, second, (a + b) / 2) for first, a in choices[0] for second, b in choices[1] if first != second]
        return pd.DataFrame(sorted(pairs, key=lambda pair: -pair[2])[:k], columns=["modifier", "head", "score"])

    def decomposition_scores(self) -> pd.DataFrame:
        """How well each word of a held-out phrase is recovered. Addition can only offer the phrase's own neighbors."""
        import pandas as pd

        examples, cards = self._decomposition_examples, []
        sides = {"Modifier": self.observed.modifiers, "Head": self.observed.heads}
        for (side, seen), learned in zip(sides.items(), np.split(examples.held_out(), 2, axis=1), strict=True):
            rows, right = np.unique(seen, return_inverse=True)
            answers = {f"{side}, learned": learned, f"{side}, addition": examples.inputs}
            cards.append(scorecard(answers, self.space.units(rows), right[: len(learned)]))
        return pd.concat(cards, ignore_index=True)

    @cached_property
    def _decomposition(self) -> LinearMap:
        return self._decomposition_examples.fit()

    @cached_property
    def _decomposition_examples(self) -> Examples:
        seen, units = self.observed, self.space.units
        phrases = seen.vectors[:_DECOMPOSED]
        words = np.hstack([units(seen.modifiers[:_DECOMPOSED]), units(seen.heads[:_DECOMPOSED])])
        return Examples(phrases, np.tile(phrases, 2), words)

    def density(self, modifiers: Ints, heads: Ints) -> Floats:
        """The mean cosine of each sum to its ten nearest other terms. Nonsense tends to land where few words are."""
        scores = self.space.cosines(self.space.units(modifiers) + self.space.units(heads))
        for own in (modifiers, heads):
            scores[np.arange(len(own)), own] = -1
        k = min(_NEIGHBORS, len(self.space) - 2)
        scores.partition(-k, axis=1)
        return scores[:, -k:].mean(axis=1)

    def plausibility(self, modifier: str, head: str) -> tuple[float, float]:
        """A phrase's neighborhood density (Vecchi et al. 2011), and the share of attested phrases with a lower one."""
        density = self.density(*(np.array([self.space.require_trained(name)]) for name in (modifier, head)))[0]
        return float(density), float((self.densities["attested"] < density).mean())

    @cached_property
    def densities(self) -> dict[str, Floats]:
        """The densities of some attested phrases, and of the same words paired at random."""
        seen, random = self.observed, np.random.default_rng(0)
        some = random.permutation(len(seen.heads))[:_JUDGED]
        modifiers, heads = seen.modifiers[some], seen.heads[some]
        return {"attested": self.density(modifiers, heads), "shuffled": self.density(modifiers, np.roll(heads, 1))}

    @property
    def plausibility_score(self) -> float:
        """How often an attested phrase is denser than a shuffled one. Chance is 0.5."""
        differences = self.densities["attested"][:, None] - self.densities["shuffled"]
        return float((np.sign(differences).mean() + 1) / 2)
