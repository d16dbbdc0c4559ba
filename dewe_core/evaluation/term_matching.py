"""Finding the words of a test in a space.

A word that is out of the vocabulary is left out of every score, and lowers the coverage. An untrained term is wrong in
a task that has right answers. A correlation has no wrong answer, so there its pair is left out.
"""

from collections.abc import Sequence

import numpy as np

from dewe_core.arrays import Ints
from dewe_core.space.space import Space


def known_rows(space: Space, words: Sequence[str], prefer_same_case: bool = False) -> Ints:
    """The row of each word, or -1 if this run lacks it, or if another run in the comparison does.

    By default a word takes the most frequent of its cases, as in gensim, so that benchmark scores are comparable.
    """
    rows = space.lexicon.match(words, prefer_same_case)
    return rows if space.compared is None else np.where(space.compared[rows], rows, -1)


def trained_rows(space: Space, words: Sequence[str], prefer_same_case: bool = False) -> Ints:
    """As `known_rows`, but an untrained term also gives -1."""
    rows = known_rows(space, words, prefer_same_case)
    return np.where(space.trained[rows], rows, -1)
