"""The app's charts, as plotly figures. The pages draw theirs with the files beside this one.

>>> import dewe_core as dewe
>>> space = dewe.Space.from_vectors(["cat", "dog", "car"], [[1, 0], [3, 4], [-1, 0]])
>>> dewe.plot.map(space, terms=["cat", "dog"]).data[0].text
('cat', 'dog')
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dewe_core.plot.public import explanation, gain, loss, map, scores

__all__ = ["explanation", "gain", "loss", "map", "scores"]


def __getattr__(name: str) -> Any:
    """Every page imports `figures`, and must not wait for all that these five need."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return resolve_name(f"{__name__}.public:{name}")


def __dir__() -> list[str]:
    return __all__
