"""The arithmetic that all kernels share, over rows of padded tables."""

import numpy as np

from dewe_core.arrays import Floats
from dewe_core.models.kernels.simd import (
    LANES,
    LINE,
    Lanes,
    copysign,
    fold1,
    fold2,
    fold4,
    fold8,
    inline,
    lane,
    load,
    maximum,
    prefetch,
    splat,
    store,
)  # fmt: skip

# log(1 + x) / x on [0, 1] as a polynomial, highest power first. It is good to 1e-5.
_LOG1P = tuple(
    np.polynomial.Chebyshev.interpolate(lambda x: np.log1p(x) / x, 5, (0, 1))
    .convert(kind=np.polynomial.Polynomial)
    .coef[::-1]
)


@inline
def total(lanes: Lanes) -> float:
    lanes = fold1(lanes, lanes)
    lanes = fold2(lanes, lanes)
    lanes = fold4(lanes, lanes)
    return lane(fold8(lanes, lanes) if LANES == 16 else lanes, 0)


@inline
def dot(left: Floats, left_row: int, right: Floats, right_row: int) -> float:
    sums = splat(0)
    for column in range(0, left.shape[1], LANES):
        sums += load(left, left_row, column) * load(right, right_row, column)
    return total(sums)


@inline
def add_to(table: Floats, row: int, column: int, change: Lanes) -> None:
    store(table, row, column, load(table, row, column) + change)


@inline
def prefetch_row(table: Floats, row: int) -> None:
    for column in range(0, table.shape[1], LINE):
        prefetch(table, row, column)


@inline
def logistic(score: Lanes) -> tuple[Lanes, Lanes]:
    """The loss -log σ(score), and σ(-score), which is its negated derivative."""
    # e^-|score|, as the 32nd power of a short Taylor series.
    x = maximum(copysign(score, -1), -20) * (1 / 32)
    small = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120)))))
    for _ in range(5):
        small *= small
    log1p = splat(0)
    for coefficient in _LOG1P:
        log1p = log1p * small + coefficient
    return maximum(0 - score, 0) + log1p * small, 0.5 - copysign(1 / (1 + small) - 0.5, score)


@inline
def random_bits(seed: np.uint64, counter: int) -> np.uint64:
    """SplitMix64. It keeps no state, so a resumed run draws what it would have drawn."""
    bits = seed + np.uint64(counter) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inline
def below(bits: np.uint64, limit: int) -> np.int64:
    """A uniform integer under `limit`, from the high half of some random bits."""
    return np.int64(((bits >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32))
