"""Finding multi-word names in a stream of words, for a whole corpus and for one query alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from dewe_core.arrays import Ints, Mask, Ragged

_FILTER_SIZE = 1 << 20


@dataclass(frozen=True)
class Phrases:
    """A trie over word numbers. Its first nodes are the words themselves, and the others are longer sequences.

    Node `words + i` is reached by edge i, and an edge is `node * words + next word`. Nodes are
    numbered by length and then by edge, which keeps the edges sorted for binary search.

    With new = 0, york = 1 and times = 2, "new york" is node 3, and "new york times" is node 4:

    >>> phrases, nodes = Phrases.of([[0, 1], [0, 1, 2]], words=3)
    >>> nodes.tolist(), phrases.edges.tolist()  # 0 * 3 + york, and 3 * 3 + times
    ([3, 4], [1, 11])

    Let nodes 0 to 4 mean terms 10 to 14, in a language with one case. In "new york times new york new",
    the longest name wins each time:

    >>> meanings, cases = np.array([[10], [11], [12], [13], [14]]), np.zeros(6, int)
    >>> terms, lengths = phrases.segment(Ragged.of([[0, 1, 2, 0, 1, 0]]), cases, meanings)
    >>> terms.tolist(), lengths.tolist()
    ([14, -1, -1, 13, -1, 10], [3, 0, 0, 2, 0, 1])
    """

    words: int
    edges: Ints

    @classmethod
    def of(cls, sequences: Sequence[Sequence[int]] | Ragged, words: int) -> tuple[Self, Ints]:
        """The trie that holds some non-empty sequences, and the node of each."""
        rows = sequences if isinstance(sequences, Ragged) else Ragged.of(sequences)
        lengths = rows.lengths
        nodes = rows.values[rows.starts[:-1]].astype(np.int64)
        levels = [np.empty(0, np.int64)]
        known = words
        for depth in range(1, int(lengths.max(initial=1))):
            longer = np.flatnonzero(lengths > depth)
            steps = nodes[longer] * words + rows.values[rows.starts[longer] + depth]
            level, places = np.unique(steps, return_inverse=True)
            nodes[longer] = known + places
            known += len(level)
            levels.append(level)
        return cls(words, np.concatenate(levels)), nodes

    @property
    def nodes(self) -> int:
        return self.words + len(self.edges)

    def widened(self, words: int) -> Phrases:
        """The same trie with room for more words, whose nodes come before those of the longer sequences."""
        nodes, following = np.divmod(self.edges, max(self.words, 1))
        return Phrases(words, (nodes + (words - self.words) * (nodes >= self.words)) * words + following)

    def matches(self, text: Ragged) -> Iterator[tuple[Ints, Ints, Ints]]:
        """Every occurrence of a node, shortest first: first positions, last positions and nodes.

        An unknown word is -1. No match runs from one row into the next.
        """
        first = last = np.flatnonzero(text.values >= 0)
        nodes = text.values[first].astype(np.int64)
        yield first, last, nodes
        continues = np.append(text.values, -1)
        continues[text.starts] = -1
        while len(first) and len(self.edges):
            following = continues[last + 1]
            steps = nodes * self.words + following
            likely = np.flatnonzero(self._edge_filter[steps & _FILTER_SIZE - 1] & (following >= 0))
            places = np.minimum(np.searchsorted(self.edges, steps[likely]), len(self.edges) - 1)
            real = self.edges[places] == steps[likely]
            first, last, nodes = first[likely[real]], last[likely[real]] + 1, self.words + places[real]
            yield first, last, nodes

    @cached_property
    def _edge_filter(self) -> Mask:
        """A Bloom filter with one hash, the low bits. Most pairs of words are no edge, and skip the binary search."""
        present = np.zeros(_FILTER_SIZE, bool)
        present[self.edges & _FILTER_SIZE - 1] = True
        return present

    def segment(self, text: Ragged, cases: Ints, meanings: Ints) -> tuple[Ints, Ints]:
        """Read left to right, taking the longest name each time.

        `meanings[node, case of its last word]` is a term, or -1. Returns, for each position, the term
        that starts there or -1, and the number of tokens that start there (0 inside a phrase).
        """
        terms = np.full(len(text.values), -1, np.int32)
        lengths = np.ones(len(text.values), np.int32)
        for first, last, nodes in self.matches(text):
            meant = meanings[nodes, cases[last]]
            named = meant >= 0
            terms[first[named]] = meant[named]
            lengths[first[named]] = (last - first + 1)[named]

        starts = np.flatnonzero(lengths > 1)
        reached = 0
        for start, length in zip(starts.tolist(), lengths[starts].tolist(), strict=True):
            if start >= reached:
                reached = start + length
                lengths[start + 1 : reached] = 0
        terms[lengths == 0] = -1
        return terms, lengths
