"""An affix as a function from a stem to a derived word (Lazaridou et al. 2013)."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from dewe_core.alignment.linear_map import Examples, require_examples, scorecard
from dewe_core.arrays import Floats
from dewe_core.corpus.catalog import data_set
from dewe_core.corpus.tokenizer import unmarked
from dewe_core.errors import DeweError
from dewe_core.io.tables import read_table
from dewe_core.space.space import Space

if TYPE_CHECKING:
    import pandas as pd

_SHORTEST_STEM = 4
"""This keeps `read` from being split into `re` and `ad`."""
_MOST_PAIRS = 1000


class Affix:
    """`re-` is a prefix, and `-ness` a suffix.

    >>> import dewe_core as dewe
    >>> corpus = dewe.load_corpus("primer")
    >>> space = dewe.train(corpus, "skipgram", dim=8, epochs=1)
    >>> dewe.Affix(space, "-s").apply("violin").shape
    (8,)
    """

    def __init__(self, space: Space, affix: str) -> None:
        self.space, self.affix = space, space.lexicon.fold(affix.strip())
        self._letters, self._is_prefix = self.affix.strip("-"), self.affix.endswith("-")
        if not self._letters.isalpha() or len(self.affix) != len(self._letters) + 1:
            raise DeweError(f"Write an affix with a hyphen where the stem goes, as in re- or -ness, not “{affix}”.")
        self.stems, self.derived = np.array(self._pairs()[:_MOST_PAIRS], np.int64).reshape(-1, 2).T
        require_examples(len(self.stems), f"a stem and its form with {self.affix}")
        stems = space.units(self.stems)
        self._examples = Examples(stems, stems, space.units(self.derived))

    def apply(self, stem: str) -> Floats:
        """The stem asked for is never among the examples."""
        row = self.space.require_trained(stem)
        vector = self.space.units(row)
        return self._examples.fit(np.flatnonzero(self.stems != row))(vector, vector)

    def scores(self) -> pd.DataFrame:
        """How well each method finds a held-out derived word among all the terms except its stem."""
        answers = {"Affix function": self._examples.held_out(), "Bare stem": self._examples.baselines}
        return scorecard(answers, self.space.units(), self.derived, barred=self.stems)

    def _pairs(self) -> list[tuple[int, int]]:
        """The morphology set decides for the words that it lists, if it is here. Spelling decides for the rest."""
        folder, words = data_set("morphology").locate(), dict[str, int]()
        listed = read_segmentations(folder / data_set("morphology").files[0]) if folder else {}
        lexicon = self.space.lexicon
        for row in np.flatnonzero((lexicon.counts >= lexicon.min_count) & self.space.trained).tolist():
            words.setdefault(lexicon.fold(unmarked(lexicon.terms[row])), row)
        pairs = []
        for word, row in words.items():
            if word.startswith(self._letters) if self._is_prefix else word.endswith(self._letters):
                stems = self._listed_stems(listed[word]) if word in listed else self._spelled_stems(word)
                pairs += [(words[stem], row) for stem in stems if stem in words and stem != word][:1]
        return pairs

    def _listed_stems(self, morphemes: list[str]) -> list[str]:
        affix, *rest = morphemes if self._is_prefix else morphemes[::-1]
        if affix != self._letters or not rest:
            return []
        return rest if len(rest) == 1 else self._spelled_stems("".join(morphemes))

    def _spelled_stems(self, word: str) -> list[str]:
        """English may drop an e, double a consonant or turn y into i before a suffix."""
        stem = word.removeprefix(self._letters) if self._is_prefix else word.removesuffix(self._letters)
        stems = [stem]
        if not self._is_prefix and stem:
            stems += [stem[:-1] + "y"] * (stem[-1] == "i")
            if self._letters[0] in "aeiouy":
                stems = [*stems, stem[:-1]] if stem[-2:] == 2 * stem[-1] else [stem + "e", *stems]
        return [stem for stem in stems if len(stem) >= _SHORTEST_STEM and stem.isalpha()]


@lru_cache(1)
def read_segmentations(file: Path) -> dict[str, list[str]]:
    """SIGMORPHON's format: a word, a tab, and its morphemes joined by ` @@`."""
    return {cells[0]: cells[1].split(" @@") for _, cells in read_table(file) if len(cells) > 1}
