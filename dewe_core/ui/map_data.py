"""A map as the plain data that the browser draws. What is large is made once for each atlas, and fetched as a file."""

import threading
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate
from weakref import WeakKeyDictionary

import numpy as np

from dewe_core.analysis import profile
from dewe_core.arrays import Floats, Ints
from dewe_core.projection import trust
from dewe_core.projection.film import Film
from dewe_core.projection.maps import Atlas
from dewe_core.projection.regions import regions
from dewe_core.space.space import Space
from dewe_core.ui.figures import CATEGORY_COLORS, MUTED
from dewe_core.ui.map_files import DataFile

COLORINGS = ("Category", "Frequency")

_FREQUENCY_COLORS = ["#FDE725", "#5EC962", "#21918C", "#3B6FB6", "#8E44AD"]
_REGION_ANCHORS = 30
"""A region's name stands at the mean of so many of its middle points, and moves with them."""
_MOST_CHANGED = 10


@dataclass(frozen=True)
class Group:
    name: str
    color: str
    members: Ints
    """Places among the map's terms."""


@dataclass(frozen=True)
class Mark:
    """A point that is always labelled. It need not be one of the map's terms."""

    name: str
    kind: str
    """`center`, a `neighbor` that is joined to the center, a `chosen` term, or `hidden` on this side of a morph."""
    point: Floats
    trail: Floats | None = None
    """Its point in each frame of the film."""

    def as_data(self) -> dict[str, Any]:
        trail = None if self.trail is None else _whole(self.trail)
        return {"name": self.name, "kind": self.kind, "point": _whole(self.point), "trail": trail}


def _once[Owner, **Rest, Result](
    make: Callable[Concatenate[Owner, Rest], Result],
) -> Callable[Concatenate[Owner, Rest], Result]:
    """Keep a result as long as the first argument lives. Of the others, only keyword arguments tell results apart."""
    made: WeakKeyDictionary[Owner, dict[Hashable, Result]] = WeakKeyDictionary()
    lock = threading.Lock()

    @wraps(make)
    def remembered(owner: Owner, /, *arguments: Rest.args, **options: Rest.kwargs) -> Result:
        with lock:
            results, key = made.setdefault(owner, {}), tuple(options.items())
            if key not in results:
                results[key] = make(owner, *arguments, **options)
            return results[key]

    return remembered


def groups(space: Space, rows: Ints, coloring: str = "Category") -> list[Group]:
    """A space with no categories is colored by frequency, and with no counts or no `coloring` in one color."""
    names = _categories(space, rows)
    if coloring == "Category" and any(names):
        largest = [name for name, _ in Counter(filter(None, names)).most_common(len(CATEGORY_COLORS))]
        numbers = np.array([largest.index(name) if name in largest else -1 for name in names])
        found = [Group(name, CATEGORY_COLORS[at], np.flatnonzero(numbers == at)) for at, name in enumerate(largest)]
        found += [Group("other", MUTED, np.flatnonzero(numbers < 0))]
    elif coloring and space.lexicon.counts[0]:
        digits = np.digitize(space.lexicon.counts[rows], [10, 100, 1000, 10_000])
        bands = [f"{count} mentions" for count in ("under 10", "10 to 99", "100 to 999", "1,000 to 9,999", "10,000+")]
        found = [Group(name, _FREQUENCY_COLORS[at], np.flatnonzero(digits == at)) for at, name in enumerate(bands)]
    else:
        found = [Group("terms", CATEGORY_COLORS[0], np.arange(len(rows)))]
    return [group for group in found if len(group.members)]


@_once
def terms_file(atlas: Atlas, space: Space, *, coloring: str) -> DataFile:
    found = [
        {"name": group.name, "color": group.color, "faint": group.color == MUTED, "places": group.members.tolist()}
        for group in groups(space, atlas.rows[0], coloring)
    ]
    return DataFile({"terms": atlas.terms, "groups": found})


@_once
def layout_file(atlas: Atlas, space: Space, *, with_regions: bool) -> DataFile:
    """`low` and `high` are the corners of the first view, which leaves out the farthest of many points."""
    categories = _categories(space, atlas.rows[0]) if with_regions else []
    named = [regions(atlas.terms, categories, points) if with_regions else [] for points in atlas.points]
    low, high = np.quantile(np.concatenate(atlas.points), [0.001, 0.999], axis=0, method="nearest")
    return DataFile(
        {
            "points": [_whole(points) for points in atlas.points],
            "regions": [
                [{"name": region.name, "places": region.members[:_REGION_ANCHORS].tolist()} for region in of_space]
                for of_space in named
            ],
            "low": _whole(low),
            "high": _whole(high),
        }
    )


@_once
def film_file(film: Film) -> DataFile:
    return DataFile({"places": film.places.tolist(), "points": [_whole(frames) for frames in film.points]})


@_once
def neighbors_kept(atlas: Atlas, space: Space, *, which: int) -> float | None:
    return trust.neighbors_kept(space.vectors[atlas.rows[which]], atlas.points[which])


@_once
def most_changed(atlas: Atlas, spaces: Sequence[Space], *, pair: tuple[int, int]) -> list[str]:
    """Of the terms whose true neighbors change the most, those that also move the farthest on the map."""
    before, after = (spaces[which].vectors[atlas.rows[which]] for which in pair)
    changed = trust.most_changed(before, after, 4 * _MOST_CHANGED)
    travel = np.linalg.norm(atlas.points[pair[0]][changed] - atlas.points[pair[1]][changed], axis=1)
    return [atlas.terms[place] for place in changed[np.argsort(-travel)[:_MOST_CHANGED]].tolist()]


def marks(atlas: Atlas, spaces: Sequence[Space], which: int, kinds: dict[str, str], film: Film | None) -> list[Mark]:
    """Some terms on one space's map, given the kind of each. Those that it has no vector for are left out."""
    names = [name for name in kinds if spaces[which].has_vector(name)]
    rows = spaces[which].rows_of(names)
    return [
        Mark(name, kinds[name], point, film.trail(atlas, spaces, which, row) if film else None)
        for name, row, point in zip(names, rows.tolist(), atlas.points_of(spaces, which, rows), strict=True)
    ]


def _categories(space: Space, rows: Ints) -> list[str]:
    return [next(iter(profile.categories(space, row)), "").split(".")[0] for row in rows.tolist()]


def _whole(points: Floats) -> list[int]:
    """Coordinates in ten-thousandths of a map's radius, as one flat list, which is short in JSON."""
    return np.rint(points * 10_000).astype(int).ravel().tolist()
