"""How far a map can be trusted, and which terms two spaces really disagree on. Both compare nearest neighbors."""

import numpy as np

from dewe_core.arrays import Floats, Ints, unit

NEIGHBORS = 10
SAMPLE = 500
_BATCH = 50


def neighbors_kept(vectors: Floats, points: Floats, places: Ints | None = None) -> float | None:
    """The share of a term's 10 nearest by cosine that are also its 10 nearest on the map, among the mapped terms.

    It is the mean over `places`, by default up to 500 evenly spaced ones. It is None for a map so small that any
    layout would keep most neighbors.
    """
    if len(points) <= 2 * NEIGHBORS:
        return None
    if places is None:
        places = np.linspace(0, len(points) - 1, min(len(points), SAMPLE)).astype(int)
    return float(_shared(_nearest(unit(vectors), places), _nearest(points, places)).mean() / NEIGHBORS)


def most_changed(before: Floats, after: Floats, count: int, among: int = 300) -> Ints:
    """Of the first `among` terms, those that keep the fewest of their 10 neighbors from one space to the other.

    This is measured in all the dimensions, since a point may also move for no reason but the projection.
    """
    places = np.arange(min(len(before), among) if len(before) > NEIGHBORS + 1 else 0)
    if not len(places):
        return places
    kept = _shared(_nearest(unit(before), places), _nearest(unit(after), places))
    changed = np.argsort(kept, kind="stable")[:count]
    return changed[kept[changed] < NEIGHBORS]


def _nearest(points: Floats, places: Ints) -> Ints:
    """By Euclidean distance, which ranks unit vectors as their cosine does."""
    found, half_squares = [], np.einsum("ij,ij->i", points, points) / 2
    for batch in np.split(places, range(_BATCH, len(places), _BATCH)):
        farness = half_squares - points[batch] @ points.T
        farness[np.arange(len(batch)), batch] = np.inf
        found.append(np.argpartition(farness, NEIGHBORS)[:, :NEIGHBORS].copy())
    return np.concatenate(found)


def _shared(these: Ints, those: Ints) -> Ints:
    return (these[:, :, None] == those[:, None, :]).sum(axis=(1, 2))
