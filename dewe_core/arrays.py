"""Array types, and rows of uneven length."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def safe_lengths(vectors: Floats) -> Floats:
    """Euclidean norms along the last axis. A zero vector gets 1, so that its cosines are 0 and not NaN."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return lengths + (lengths == 0)


def unit(vectors: Floats) -> Floats:
    return vectors / safe_lengths(vectors)[..., None]


def top(scores: Floats, k: int) -> Ints:
    """The indices of the k highest scores, best first. Ties keep their order, and minus infinity is left out."""
    # The k best scores are all at least the kth best of a sample, and that threshold is much quicker to find.
    sample = scores[:: max(int((len(scores) / max(k, 1)) ** 0.5 / 2), 1)]
    threshold = np.partition(sample, -k)[-k] if k < len(sample) else -np.inf
    best = np.flatnonzero(scores >= threshold if threshold > -np.inf else scores > threshold)
    return best[np.argsort(-scores[best], kind="stable")[:k]]


def starts_of(lengths: Sequence[int] | Ints) -> Ints:
    """Where each of some consecutive runs starts, followed by where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def renumbering(kept: Ints, size: int) -> Ints:
    """A lookup table from each of `size` old numbers to its position in `kept`, or to -1 if it is not kept.

    The table has one more cell at the end, so that looking up -1 gives -1.

    >>> new = renumbering(np.array([3, 0]), size=4)
    >>> new.tolist()
    [1, -1, -1, 0, -1]
    >>> new[[0, 3, 2, -1]].tolist()
    [1, 0, -1, -1]
    """
    places = np.full(size + 1, -1, np.int32)
    places[kept] = np.arange(len(kept))
    return places


@dataclass(frozen=True)
class Ragged:
    """Rows of integers stored end to end: row i is `values[starts[i]:starts[i + 1]]`.

    This is the layout of a CSR matrix. With a row for each document, it holds the tokens of a whole corpus.

    >>> rows = Ragged.of([[7, 8], [], [9, 7, 5]])
    >>> rows.values.tolist(), rows.starts.tolist()
    ([7, 8, 9, 7, 5], [0, 2, 2, 5])
    >>> rows[2].tolist()
    [9, 7, 5]
    >>> rows.owners.tolist(), rows.positions.tolist()
    ([0, 0, 2, 2, 2], [0, 1, 0, 1, 2])
    >>> without_sevens = rows.where(rows.values != 7)
    >>> [without_sevens[row].tolist() for row in range(3)]
    [[8], [], [9, 5]]
    """

    values: Ints
    starts: Ints

    @classmethod
    def of(cls, rows: Iterable[Sequence[int]]) -> Self:
        rows = list(rows)
        return cls(np.fromiter(chain.from_iterable(rows), np.int32), starts_of([len(row) for row in rows]))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> Ints:
        return self.values[self.starts[row] : self.starts[row + 1]]

    @property
    def lengths(self) -> Ints:
        return np.diff(self.starts)

    @property
    def owners(self) -> Ints:
        """The row of each value."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @property
    def positions(self) -> Ints:
        """The place of each value within its row."""
        return np.arange(len(self.values)) - np.repeat(self.starts[:-1], self.lengths)

    def where(self, keep: Mask) -> Ragged:
        """The same rows with only the values for which `keep` is true."""
        kept = np.flatnonzero(keep)
        return Ragged(self.values[kept], np.searchsorted(kept, self.starts))

    def renumbered(self, numbers: Ints) -> Ragged:
        """Each value replaced by `numbers[value]`, and dropped if that is -1."""
        values = numbers[self.values]
        return Ragged(values, self.starts).where(values >= 0)

    def take(self, rows: Ints) -> Ragged:
        lengths = self.starts[rows + 1] - self.starts[rows]
        starts = starts_of(lengths)
        places = np.arange(starts[-1]) + np.repeat(self.starts[rows] - starts[:-1], lengths)
        return Ragged(self.values[places], starts)

    def reduce(self, operation: np.ufunc, items: Floats) -> Floats:
        """Combine, row by row, some items that line up with `values`. An empty row gives zero."""
        filled = self.lengths > 0
        result = np.zeros((len(self), *items.shape[1:]), items.dtype)
        result[filled] = operation.reduceat(items, self.starts[:-1][filled])
        return result

    def batches(self, size: int = 1 << 20) -> Iterator[tuple[slice, Ragged]]:
        """Yield batches of whole rows with about `size` values, each with the slice of the rows that it covers."""
        first = 0
        while first < len(self):
            last = min(int(np.searchsorted(self.starts, self.starts[first] + size)), len(self))
            starts = self.starts[first : last + 1]
            yield (
                slice(first, last),
                Ragged(np.asarray(self.values[starts[0] : starts[-1]]), starts - starts[0]),
            )
            first = last

    def map_batches[Answer](self, work: Callable[[slice, Ragged], Answer]) -> Iterator[Answer]:
        """Yield the result of `work` for each batch, in order. Threads help here, because numpy releases the GIL."""
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
            yield from pool.map(lambda batch: work(*batch), self.batches())

    def bags(self, width: int) -> Any:
        """The rows as bags of words: a sparse matrix that counts each value in each row."""
        from scipy import sparse

        ones = np.ones(len(self.values), np.float32)
        bags = sparse.csr_array((ones, np.array(self.values), np.array(self.starts)), shape=(len(self), width))
        bags.sum_duplicates()
        return bags
