"""What a run in format version 1 means today. This describes old data, so it does not follow changes to the models."""

from dataclasses import replace

import numpy as np

from dewe_core.arrays import Floats, Mask
from dewe_core.space.space import Space
from dewe_core.space.untrained import defined_by, in_definitions

_RANDOM_TABLES: dict[str, list[tuple[int, ...]]] = {
    **{model: [(0,)] for model in ("skipgram", "cbow", "paragraph-vector", "averaged", "dewe", "dewe-plus")},
    "glove": [(0,), (2, 0, 2)],
}
"""For each model, the tables whose sum it started from, as the numbers that followed the seed in their generators."""
_RENAMED_LOSSES = {"riddle": "contrastive"}


def upgraded(space: Space) -> Space:
    """The vectors stay as they were stored. Those that training never reached are marked."""
    if history := space.history:
        losses = [(epoch, _RENAMED_LOSSES.get(name, name), loss) for epoch, name, loss in history.losses]
        space = replace(space, history=replace(history, losses=losses))
    if space.provenance.model not in _RANDOM_TABLES or space.mean is None:
        return space
    untrained = ~_trained(space, space.mean)
    return replace(space, untrained=untrained if untrained.any() else None)


def _trained(space: Space, mean: Floats) -> Mask:
    model, settings, entries = space.provenance.model, space.provenance.settings, space.entries
    seen, moved = space.lexicon.counts > 0, _moved(space, mean)
    if entries is None or model not in ("averaged", "dewe", "dewe-plus"):
        return seen & moved
    if model == "averaged":
        return (seen & moved) | defined_by(entries, seen & moved)
    reaches_all = model == "dewe-plus" or (settings["definition_steps"] and settings["definition_rate"])
    return (seen | in_definitions(entries, seen[entries.rows] | bool(reaches_all), len(space))) & moved


def _moved(space: Space, mean: Floats) -> Mask:
    """Which vectors training changed.

    A word that only ever stood alone has a count, but still has its random first vector.
    """
    dim, seed = space.vectors.shape[1], space.provenance.settings["seed"]
    generators = [np.random.default_rng([seed, *rest]) for rest in _RANDOM_TABLES[space.provenance.model]]
    moved = []
    for some in np.array_split(space.vectors, space.vectors.size // 2**18 + 1):
        first = sum((random.random(some.shape, np.float32) - 0.5) * (2 / dim) for random in generators)
        moved.append(np.abs(some + np.asarray(space.mean) - first).max(axis=1) > 1e-6)
    return np.concatenate(moved)
