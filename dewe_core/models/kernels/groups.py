"""Six rows handled as one value, which the compiler keeps in registers."""

from dewe_core.arrays import Floats, Ints
from dewe_core.models.kernels.primitives import add_to
from dewe_core.models.kernels.simd import LANES, Lanes, fold1, fold2, fold4, fold8, inline, load, splat, store

GROUP = 6
"""Outputs are scored this many at a time, which is the true word and the usual five negatives."""
SLOT = 8
"""The number of floats set aside to hold one number for each row of a group."""

Rows = tuple[int, int, int, int, int, int]
Group = tuple[Lanes, Lanes, Lanes, Lanes, Lanes, Lanes]


@inline
def six(table: Ints | Floats, row: int, first: int) -> Rows:
    """Six numbers that follow each other."""
    a, b, c = table[row, first], table[row, first + 1], table[row, first + 2]
    return a, b, c, table[row, first + 3], table[row, first + 4], table[row, first + 5]


@inline
def zeros() -> Group:
    return splat(0), splat(0), splat(0), splat(0), splat(0), splat(0)


@inline
def load_group(table: Floats, rows: Rows, column: int) -> Group:
    a, b, c, d, e, f = rows
    return (
        load(table, a, column), load(table, b, column), load(table, c, column),
        load(table, d, column), load(table, e, column), load(table, f, column),
    )  # fmt: skip


@inline
def add_to_group(table: Floats, rows: Rows, column: int, changes: Group) -> None:
    add_to(table, rows[0], column, changes[0])
    add_to(table, rows[1], column, changes[1])
    add_to(table, rows[2], column, changes[2])
    add_to(table, rows[3], column, changes[3])
    add_to(table, rows[4], column, changes[4])
    add_to(table, rows[5], column, changes[5])


@inline
def add_times(sums: Group, each: Group, v: Lanes) -> Group:
    """Each of the sums, plus its own factor times `v`."""
    a, b, c, d, e, f = each
    return sums[0] + a * v, sums[1] + b * v, sums[2] + c * v, sums[3] + d * v, sums[4] + e * v, sums[5] + f * v


@inline
def add_weighted(v: Lanes, weights: Group, group: Group) -> Lanes:
    """`v` plus a weighted sum of the group."""
    a, b, c, d, e, f = weights
    return (v + a * group[0] + b * group[1] + c * group[2]) + (d * group[3] + e * group[4] + f * group[5])


@inline
def store_totals(table: Floats, row: int, slot: int, first: Group, second: Group) -> None:
    """The total of each `Lanes` of two groups, in a slot each."""
    if LANES == 2 * SLOT:
        store(table, row, slot * SLOT, fold8(_folded(first), _folded(second)))
    else:
        store(table, row, slot * SLOT, _folded(first))
        store(table, row, (slot + 1) * SLOT, _folded(second))


@inline
def _folded(group: Group) -> Lanes:
    a, b, c, d, e, f = group
    last = fold1(e, f)
    return fold4(fold2(fold1(a, b), fold1(c, d)), fold2(last, last))
