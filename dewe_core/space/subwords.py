"""Vectors for character n-grams (Bojanowski, Grave, Joulin and Mikolov 2017), which give any spelling a vector."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dewe_core.arrays import Floats, Ints, Ragged, starts_of
from dewe_core.corpus.tokenizer import unmarked

_FNV_OFFSET, _FNV_PRIME = np.uint32(2166136261), np.uint32(16777619)


@dataclass(frozen=True)
class Ngrams:
    """How a word is cut into n-grams, and how they are hashed into buckets. The hash is fastText's.

    Between its boundary marks, "cat" has the trigrams <ca, cat and at>. It shares two of them with "cats":

    >>> found = Ngrams(3, 3).of_names(["cat", "cats"])
    >>> found.lengths.tolist(), len(set(found[0]) & set(found[1]))
    ([3, 4], 2)
    """

    shortest: int
    longest: int
    buckets: int = 2**32
    fold_case: bool = True

    def of_names(self, names: Sequence[str]) -> Ragged:
        """The buckets of each name. A name of several words has those of each word."""
        split = [(unmarked(name).lower() if self.fold_case else name).split() for name in names]
        by_word = self.of_words([word.encode(errors="replace") for words in split for word in words])
        return Ragged(by_word.values, by_word.starts[starts_of([len(words) for words in split])])

    def of_words(self, words: Sequence[bytes]) -> Ragged:
        """The buckets of each word, from its UTF-8. All n-grams grow together, by one character at a time."""
        data = np.frombuffer(b"".join(b"<" + word + b">" for word in words), np.int8)
        # A character starts at each byte that does not continue one.
        characters = Ragged(np.arange(len(data)), starts_of([len(word) + 2 for word in words])).where(data >= -64)
        sizes, owners = np.diff(characters.values, append=len(data)), characters.owners
        room = characters.lengths[owners] - characters.positions
        is_mark = (characters.positions == 0) | (room == 1)
        signed = data.astype(np.uint32)  # fastText extends each byte's sign.

        firsts, hashes = np.arange(len(owners)), np.full(len(owners), _FNV_OFFSET)
        found, found_in = [hashes[:0]], [owners[:0]]
        for length in range(1, min(self.longest, int(room.max(initial=0))) + 1):
            fits = room[firsts] >= length
            firsts, hashes = firsts[fits], hashes[fits]
            last = firsts + length - 1
            for byte in range(int(sizes[last].max())):
                longer = np.flatnonzero(sizes[last] > byte)
                hashes[longer] = (hashes[longer] ^ signed[characters.values[last[longer]] + byte]) * _FNV_PRIME
            if length >= self.shortest:
                counted = ~is_mark[firsts] | (length > 1)
                found.append(hashes[counted])
                found_in.append(owners[firsts[counted]])
        of_word = np.concatenate(found_in)
        values = np.concatenate(found)[np.argsort(of_word, kind="stable")].astype(np.int64) % self.buckets
        return Ragged(values, starts_of(np.bincount(of_word, minlength=len(words))))


@dataclass(frozen=True)
class Subwords:
    ngrams: Ngrams
    buckets: Ints
    """Those that have a vector, in rising order."""
    rows: Ints
    """The row of `vectors` for each of `buckets`. Several may share one."""
    vectors: Floats

    def compose(self, names: Sequence[str], mean: Floats | None = None) -> Floats:
        """The mean of each name's known n-grams, less the `mean` of a centered model. With none known, zeros."""
        known = known_rows(self.ngrams.of_names(names), self.buckets, self.rows)
        vectors = averaging(known.bags(len(self.vectors))) @ self.vectors
        return vectors if mean is None else (vectors - mean) * (known.lengths > 0)[:, None]


def known_rows(found: Ragged, buckets: Ints, rows: Ints) -> Ragged:
    """Each bucket replaced by its row, and dropped if it is not among `buckets`."""
    places = np.searchsorted(buckets, found.values)
    is_known = places < len(buckets)
    is_known[is_known] = buckets[places[is_known]] == found.values[is_known]
    known = Ragged(places, found.starts).where(is_known)
    return Ragged(rows[known.values], known.starts)


def averaging(counts: Any) -> Any:
    """A sparse matrix of counts, with each row scaled to add up to 1."""
    counts.data /= np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    return counts
