"""The Streamlit component that shows maps side by side. Its scripts are in `map_browser`, and they only draw."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import streamlit as st

from dewe_core.projection.film import Film
from dewe_core.projection.maps import Atlas
from dewe_core.space.space import Space
from dewe_core.ui import map_data, map_files, url
from dewe_core.ui.figures import ACCENT
from dewe_core.ui.map_data import Mark

VIEW = ("zoom", "turn", "epoch", "share")
"""What the map's own controls keep in the URL."""
_LONGEST_VALUE = 40

_mount = map_files.component("map", css=(map_files.SCRIPTS / "map.css").read_text("utf-8"))


@dataclass(frozen=True)
class Panel:
    title: str
    color: str
    spaces: tuple[int, int]
    """Which space it shows at each end of a morph. With no morph, they are the same."""
    note: str = ""
    """It holds for the end of training, and is hidden in a replay."""


@dataclass(frozen=True)
class Scene:
    atlas: Atlas
    colored_by: Space
    """The atlas's first space."""
    panels: Sequence[Panel]
    marks: Sequence[Sequence[Mark]] = ()
    """For each space."""
    coloring: str = "Category"
    selected: Sequence[int] = ()
    arrows: Sequence[tuple[int, int]] | None = None
    """Given for a map of the user's own words, on which every term is labelled."""
    epochs: Sequence[str] = ()
    """The stops of the replay, as the URL spells them."""
    film: Film | None = None
    live: bool = False
    """Whether the points keep moving, so that each glide should last until the next."""
    status: str = ""
    tools: Sequence[str] = ()
    """Any of `zoom`, `lasso` and `save`."""


def draw(scene: Scene, key: str, on_pick: Callable[[list[str]], None] | None, height: int | None = None) -> None:
    """`on_pick` takes the terms of a click or a lasso. With no height, the maps fill the rest of the window."""
    atlas, key = scene.atlas, f"map-{key}"

    def picked() -> None:
        if on_pick:
            on_pick(_terms(st.session_state[key]["picked"], atlas))

    def moved() -> None:
        if isinstance(view := st.session_state[key]["moved"], dict):
            url.change(**{name: str(view.get(name) or "")[:_LONGEST_VALUE] or None for name in VIEW})

    data = {
        "terms": map_data.terms_file(atlas, scene.colored_by, coloring=scene.coloring).address(),
        "layout": map_data.layout_file(atlas, scene.colored_by, with_regions="zoom" in scene.tools).address(),
        "film": scene.film and map_data.film_file(scene.film).address(),
        "dims": atlas.points[0].shape[1],
        "method": atlas.method,
        "panels": [asdict(panel) for panel in scene.panels],
        "marks": [[mark.as_data() for mark in of_space] for of_space in scene.marks],
        "view": {name: url.get(name)[:_LONGEST_VALUE] for name in VIEW},
        "accent": ACCENT,
        "height": height,
        "clickable": on_pick is not None,
    } | {name: getattr(scene, name) for name in ("selected", "arrows", "epochs", "live", "status", "tools")}
    _mount(key=key, data=data, on_picked_change=picked, on_moved_change=moved)


def _terms(picks: Any, atlas: Atlas) -> list[str]:
    """The browser gives a term of the map by its place, and a mark by its name. Anything else is ignored."""
    places = range(len(atlas.terms))
    picks = picks if isinstance(picks, list) else []
    names = (atlas.terms[pick] if type(pick) is int and pick in places else pick for pick in picks)
    return list(dict.fromkeys(name for name in names if isinstance(name, str)))
