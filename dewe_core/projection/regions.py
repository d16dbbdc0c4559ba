"""Names for the regions of a map, to be read when it is zoomed out."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dewe_core.arrays import Floats, Ints

_MOST_REGIONS = 14
_FEWEST_TERMS = 40
"""In the average region. A smaller one is better read from its terms' own labels."""
_CATEGORY_SHARE = 0.25
_LONGEST_NAME = 22


@dataclass(frozen=True)
class Region:
    name: str
    members: Ints
    """Places among the map's terms, from the region's middle outward."""


def regions(terms: Sequence[str], categories: Sequence[str], points: Floats) -> list[Region]:
    """The k-means clusters of the points, largest first. The terms must come in order of prominence.

    A category that has a quarter of a cluster names it, unless it has more of another. Any other cluster is named
    for the most prominent terms of its inner half.
    """
    from scipy.cluster.vq import kmeans2

    count = min(len(points) // _FEWEST_TERMS, _MOST_REGIONS)
    if count < 2:
        return []
    with warnings.catch_warnings(action="ignore"):  # Points that coincide leave a cluster empty.
        centers, numbers = kmeans2(points.astype(float), count, minit="++", rng=0)
    inner_first = np.argsort(np.linalg.norm(points - centers[numbers], axis=1), kind="stable")
    clusters = [inner_first[numbers[inner_first] == number] for number in np.unique(numbers)]
    clusters.sort(key=len, reverse=True)

    claims = [
        (size / len(members), number, category)
        for number, members in enumerate(clusters)
        for category, size in Counter(filter(None, (categories[place] for place in members.tolist()))).most_common(1)
    ]
    names: dict[int, str] = {}
    for share, number, category in sorted(claims, reverse=True):
        if share >= _CATEGORY_SHARE and category not in names.values():
            names[number] = category
    return [Region(names.get(number) or _by_terms(terms, members), members) for number, members in enumerate(clusters)]


def _by_terms(terms: Sequence[str], members: Ints) -> str:
    inner = [terms[place] for place in np.sort(members[: len(members) // 2 + 1])[:5].tolist()]
    best = [term for term in inner if len(term) <= _LONGEST_NAME][:2] or inner[:1]
    return both if len(both := " · ".join(best)) <= _LONGEST_NAME else best[0]
