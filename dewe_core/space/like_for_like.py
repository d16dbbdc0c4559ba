"""Making runs comparable, so that a comparison shows only how their vectors differ."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from dewe_core.arrays import Floats, Ints, Mask, renumbering
from dewe_core.space.space import Space


def shared_rows(a: Space, b: Space) -> tuple[Ints, Ints]:
    """The terms that two spaces have in common, paired one to one, in the order of `a`.

    `cell wall` pairs with `cell_wall`. If `a` has `Apple` and `apple`, and `b` only `apple`, the exact one pairs.
    """
    rows = np.arange(len(a))
    in_b = a.rows_in(b, rows)
    rows = rows[in_b >= 0]
    rows = rows[b.rows_in(a, in_b[rows]) == rows]
    return rows, in_b[rows]


def with_dictionary_of(space: Space, lender: Space) -> Space:
    """A space's vectors under another's terms, entries and IDF.

    An entry that it lacks is untrained, unless its subwords or its encoder give it a vector.
    """
    in_space = lender.rows_in(space, np.arange(len(lender)))
    kept = in_space >= 0
    if lender.entries:
        kept[lender.entries.rows] = True
    rows = np.flatnonzero(kept)
    vectors, lacking = space.learned[in_space[rows]], in_space[rows] < 0
    compose = space.shared(_remembering) if space.encoder else space.compose_unseen
    vectors[lacking] = compose(tuple(lender.terms[row] for row in rows[lacking].tolist()))
    return Space(
        lender.lexicon.keep(rows, lender.lexicon.min_count),
        vectors,
        space.provenance,
        space.mean,
        subwords=space.subwords,
        encoder=space.encoder,
        entries=lender.entries and lender.entries.renumbered(renumbering(rows, len(lender))),
        word_index=lender.word_index,
    )


def for_lookups(spaces: Sequence[Space]) -> list[Space]:
    """The runs with the same weighting and the same candidates, for answering descriptions side by side.

    A run without entries, such as imported vectors, borrows those of the first run that has some. If no run has
    entries, a run without counts borrows the IDF of the first that has counts.
    """
    lender = max(spaces, key=_has)
    lent = [with_dictionary_of(space, lender) if _has(space) < _has(lender) else space for space in spaces]
    # A run that can give any name a vector has every entry that it was lent.
    having = [new if old.subwords or old.encoder else old for old, new in zip(spaces, lent, strict=True)]
    candidates = [_in_all(space, having) & _entry_in_all(space, lent) for space in lent]
    return [
        space if compared.all() else replace(space, compared=compared)
        for space, compared in zip(lent, candidates, strict=True)
    ]


def for_documents(spaces: Sequence[Space]) -> list[Space]:
    """The runs over one set of entries, which is that of the first run that has some."""
    lender = max(spaces, key=_has)
    return [
        space if not lender.entries or _titles(space) == _titles(lender) else with_dictionary_of(space, lender)
        for space in spaces
    ]


def for_words(spaces: Sequence[Space]) -> list[Space]:
    """The runs with only the terms that all have a vector for, so that each is asked about the same pairs."""
    shared = [_in_all(space, spaces, trained=True) for space in spaces]
    return [
        space if (known == space.trained).all() else replace(space, untrained=~known)
        for space, known in zip(spaces, shared, strict=True)
    ]


def for_questions(spaces: Sequence[Space]) -> list[Space]:
    """The runs with only the terms that all have. A term that one of them left untrained is a miss for that one."""
    return [replace(space, compared=_in_all(space, spaces)) for space in spaces]


def _remembering(space: Space) -> Callable[[tuple[str, ...]], Floats]:
    """An encoder takes seconds over a dictionary's titles, and every task and page asks for the same ones."""
    return lru_cache(1)(space.compose_unseen)


def _has(space: Space) -> tuple[bool, bool]:
    return bool(space.entries), bool(space.lexicon.counts.any())


def _titles(space: Space) -> list[str]:
    return [space.terms[row] for row in space.entries.rows.tolist()] if space.entries else []


def _in_all(space: Space, others: Sequence[Space], *, trained: bool = False) -> Mask:
    found = np.ones(len(space), bool)
    for other in others:
        rows = space.rows_in(other, np.arange(len(space)))
        found &= (rows >= 0) & (other.trained[rows] if trained else True)
    return found


def _entry_in_all(space: Space, others: Sequence[Space]) -> Mask:
    """False for an entry of this space that is only an ordinary word in another."""
    found = np.ones(len(space), bool)
    for other in others:
        if space.entries and other.entries:
            found[space.entries.rows] &= np.isin(space.rows_in(other, space.entries.rows), other.entries.rows)
    return found
