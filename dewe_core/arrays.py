"""Array types, and rows of uneven length."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Answer = TypeVar("Answer")


def safe_lengths(vectors: Floats) -> Floats:
    """Along the last axis, for dividing by. A zero vector gets 1, so its cosines are 0 and not NaN."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return lengths + (lengths == 0)


def unit(vectors: Floats) -> Floats:
    return vectors / safe_lengths(vectors)[..., None]


def top(scores: Floats, k: int) -> Ints:
    """The places of the k highest scores, best first, with ties in their order. Minus infinity is left out."""
    # The kth best of a sample is a bar that the k best of all must clear, and it is much quicker to find.
    sample = scores[:: max(int((len(scores) / max(k, 1)) ** 0.5 / 2), 1)]
    bar = np.partition(sample, -k)[-k] if k < len(sample) else -np.inf
    best = np.flatnonzero(scores >= bar if bar > -np.inf else scores > bar)
    return best[np.argsort(-scores[best], kind="stable")[:k]]


def starts_of(lengths: Sequence[int] | Ints) -> Ints:
    """Where each of some consecutive runs starts, followed by where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def renumbering(kept: Ints, size: int) -> Ints:
    """For each of `size` old numbers, its place in `kept`, or -1. A spare last cell maps -1 to -1."""
    places = np.full(size + 1, -1, np.int32)
    places[kept] = np.arange(len(kept))
    return places


@dataclass(frozen=True)
class Ragged:
    """Rows of integers stored end to end: row i is `values[starts[i]:starts[i + 1]]`."""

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

    def where(self, keep: Mask) -> "Ragged":
        """The same rows with only the marked values."""
        kept = np.flatnonzero(keep)
        return Ragged(self.values[kept], np.searchsorted(kept, self.starts))

    def renumbered(self, numbers: Ints) -> "Ragged":
        """Each value replaced by `numbers[value]`, and dropped if that is -1."""
        values = numbers[self.values]
        return Ragged(values, self.starts).where(values >= 0)

    def take(self, rows: Ints) -> "Ragged":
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

    def batches(self, size: int = 1 << 20) -> Iterator[tuple[slice, "Ragged"]]:
        """Whole rows, about `size` values at a time, each batch with the rows that it covers."""
        first = 0
        while first < len(self):
            last = min(int(np.searchsorted(self.starts, self.starts[first] + size)), len(self))
            starts = self.starts[first : last + 1]
            yield (
                slice(first, last),
                Ragged(np.asarray(self.values[starts[0] : starts[-1]]), starts - starts[0]),
            )
            first = last

    def map_batches(self, work: Callable[[slice, "Ragged"], Answer]) -> Iterator[Answer]:
        """`work` on each of `batches`, in order. Threads share it, since numpy lets go of the GIL."""
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
            yield from pool.map(lambda batch: work(*batch), self.batches())

    def bags(self, width: int) -> Any:
        """A sparse matrix that counts each value in each row."""
        from scipy import sparse

        ones = np.ones(len(self.values), np.float32)
        bags = sparse.csr_array((ones, np.array(self.values), np.array(self.starts)), shape=(len(self), width))
        bags.sum_duplicates()
        return bags
