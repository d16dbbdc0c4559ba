"""The maps that pages show, and what a click or a lasso on them picks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np
import streamlit as st

from dewe_core.arrays import Floats, Ints
from dewe_core.errors import NEVER_SEEN
from dewe_core.projection import own_words, replay, selection, trust
from dewe_core.projection.film import Film
from dewe_core.projection.maps import Atlas
from dewe_core.space.space import Space
from dewe_core.ui import job_view, map_data, url
from dewe_core.ui.map_component import Panel, Scene, draw
from dewe_core.ui.map_data import Mark
from dewe_core.ui.navigation import open_term
from dewe_core.ui.run_picker import Shown
from dewe_core.ui.session import studio
from dewe_core.ui.terms import set_term
from dewe_core.ui.text import plain

_NEIGHBORS_DRAWN = 8
_NAMED_IN_URL = 50
_MOST_TRAILS = 12
_LONGEST_WORDS = 2000


def held_still(shown: list[Shown]) -> list[Shown]:
    """A map that someone is exploring must not move, so models in training are shown as they first were."""
    held = st.session_state.get("map_held", [])
    if not any(run.id in studio.live_spaces() for run in shown):
        st.session_state.pop("map_held", None)
        return shown
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Catch up", icon=":material/refresh:") or [run.id for run in held] != [run.id for run in shown]:
            st.session_state["map_held"] = held = shown
        st.caption(f"Training goes on. This is the map at epoch {held[0].space.provenance.epochs_done:.1f}.")
    return held


def morph_menu(shown: Sequence[Shown]) -> tuple[int, int] | None:
    """Which run's map is to turn into which other's."""
    pairs = {f"{shown[a].label} → {shown[b].label}": (a, b) for a, b in combinations(range(len(shown)), 2)}
    if not pairs:
        return None
    return pairs.get(url.menu("Morph", pairs, "morph", None, resets=["share"], placeholder="Side by side", width=215))


def as_they_were(shown: Sequence[Shown]) -> list[Shown] | None:
    """The runs at the epoch where the replay stands, or None at the end."""
    if (epoch := _epochs(shown).get(url.get("epoch"))) is None:
        return None
    return [
        replace(run, space=space, label=f"{run.label}, epoch {round(space.provenance.epochs_done, 2):g}")
        for run in shown
        for space in [replay.at_epoch(run.space, epoch)]
    ]


def lay_out(shown: Sequence[Shown], method: str, dims: int, count: int) -> tuple[Atlas, str]:
    """The map, and a word on any wait. If PCA stands in, the page reruns once UMAP is done."""
    attempt = partial(studio.maps.atlas, [run.space for run in shown], method, count, dims)
    atlas, layouts = attempt(), studio.maps.layouts
    if atlas.error:
        st.warning(plain(f"{atlas.error} This is PCA instead."))
        st.button("Try UMAP again", on_click=layouts.retry)
    elif atlas.method != method:
        job_view.rerun_when(lambda: (now := attempt()).method == method or bool(now.error), every=0.25)
        return atlas, f"UMAP is {'at work' if layouts.warm else 'starting'}. PCA stands in until then."
    return atlas, ""


def explorer(
    shown: Sequence[Shown],
    view: str,
    count: int,
    coloring: str,
    find: str,
    then: Sequence[Shown] | None,
    morph: tuple[int, int] | None,
) -> None:
    """The maps with all their tools. The term to `find` is joined to its true neighbors, as they were `then`."""
    spaces, drawing = [run.space for run in shown], st.container()
    atlas, status = lay_out(shown, view.split()[0], 3 if "3D" in view else 2, count)
    if not atlas.terms:
        st.info("There is no term that all these runs have a vector for.")
        return
    epochs, film = [*_epochs(shown), "end"], None
    if len(epochs) > 1 and url.get("epoch") in epochs and not (status or atlas.error):
        film, status = _film(atlas, spaces)

    picked = lassoed(spaces[0])
    chosen = [spaces[0].terms[row] for row in picked.tolist()] if len(picked) <= _MOST_TRAILS else []
    kinds = [dict.fromkeys(chosen, "chosen") | _around(run.space, find) for run in then or shown]
    panels = _panels(shown, atlas, find)
    if morph:
        changed = [] if find or len(picked) else map_data.most_changed(atlas, spaces, pair=morph)
        either = dict.fromkeys([*kinds[morph[0]], *kinds[morph[1]]], "hidden") | dict.fromkeys(changed, "chosen")
        kinds = [either | own if which in morph else {} for which, own in enumerate(kinds)]
        note = "The marked terms change many of their true neighbors, and move far." if changed else ""
        panels = [Panel(" → ".join(shown[which].label for which in morph), shown[morph[1]].color, morph, note)]
    scene = Scene(
        atlas,
        spaces[0],
        panels,
        [map_data.marks(atlas, spaces, which, own, film) for which, own in enumerate(kinds)],
        coloring,
        selected=np.flatnonzero(np.isin(atlas.rows[0], picked)).tolist(),
        epochs=epochs if len(epochs) > 1 else [],
        film=film,
        status=status or f"{len(picked):,} terms are selected, and listed below" * (len(picked) > 1),
        tools=["zoom", "lasso", "save"],
    )
    with drawing:
        draw(scene, "explorer", partial(keep_in_url, spaces[0]))
    if atlas.untrained:
        st.caption(f"Terms that were {NEVER_SEEN}, and so are left off the map: {atlas.untrained:,}.")
    if len(epochs) == 1:
        st.caption("No replay: these vectors have no training history.")


def words_box(shown: Sequence[Shown]) -> str:
    example = own_words.example_words([run.space for run in shown])
    label = "Your words, with commas between them. A colon makes a pair, and draws an arrow."
    return url.text_box(label, "words", example, _LONGEST_WORDS)


def words_map(shown: Sequence[Shown], text: str) -> None:
    """PCA of just these words. It is linear, so that arrows that are parallel in the space are parallel here."""
    spaces, warning, drawing = [run.space for run in shown], st.container(), st.container()
    words = own_words.read_words(text, spaces)
    if words.unknown:
        warning.warning(plain(f"Left out, for lack of a vector in one of these runs: {', '.join(words.unknown)}"))
    if not words.terms:
        return
    atlas = Atlas.of_rows(spaces, [space.rows_of(words.terms) for space in spaces])
    status = f"PCA of these {len(words.terms)} terms alone"
    with drawing:
        scene = Scene(atlas, spaces[0], _panels(shown, atlas), coloring="", arrows=words.arrows, status=status)
        draw(replace(scene, tools=["zoom", "save"]), "words", None)


def live_maps(shown: Sequence[Shown], term: str, live: bool) -> None:
    """The Train page's maps. The term whose neighbors are listed is marked, and a click chooses another."""
    spaces, follower = [run.space for run in shown], studio.maps.live([run.id for run in shown])
    atlas = follower.follow(spaces)
    if not atlas.terms:
        st.info("There is no term that all these runs have a vector for.")
        return
    kinds = [_around(space, term, 0) for space in spaces]
    marks = [map_data.marks(atlas, spaces, which, own, None) for which, own in enumerate(kinds)]
    status = f"{len(atlas.terms)} best-known terms, by {atlas.method}"
    scene = Scene(atlas, spaces[0], _panels(shown, atlas), marks, live=live, status=status)
    draw(scene, "live", lambda picked: set_term(picked[0]) if picked else None)
    if not live and not follower.is_final(spaces):
        job_view.rerun_when(lambda: follower.follow(spaces) is not atlas or follower.is_final(spaces), every=1)


def vector_map(run: Shown, name: str, vector: Floats, rows: Ints) -> None:
    """A small map with a named vector on it, joined to some terms. A click opens a term."""
    spaces, drawing = [run.space], st.container()
    atlas, status = lay_out([run], "UMAP", 2, 1000)
    kinds = {run.space.terms[row]: "neighbor" for row in rows.tolist()}
    marks = [Mark(name, "center", atlas.point_for(spaces, 0, vector[None])[0])]
    marks += map_data.marks(atlas, spaces, 0, kinds, None)

    def open_clicked(picked: list[str]) -> None:
        if picked and picked[0] != name:
            open_term(picked[0])

    with drawing:
        scene = Scene(atlas, run.space, _panels([run], atlas), [marks], status=status, tools=["zoom"])
        draw(scene, "vector", open_clicked, height=520)


def keep_in_url(space: Space, terms: list[str]) -> None:
    """A click is a search for that term. A lasso's terms are named, unless they would make too long an address."""
    if len(terms) == 1:
        url.change(find=terms[0], picked=None, lasso=None)
    elif len(terms) > _NAMED_IN_URL:
        rows = space.rows_of(terms)
        url.change(find=None, picked=None, lasso=selection.pack(rows[rows >= 0], len(space)))
    else:
        url.change(find=None, picked=terms, lasso=None)


def lassoed(space: Space) -> Ints:
    named = space.rows_of(url.get_all("picked"))
    return named[named >= 0] if len(named) else selection.unpack(url.get("lasso"), len(space))


def _epochs(shown: Sequence[Shown]) -> dict[str, float]:
    """The frames of the replay, by their spelling in the URL."""
    return {f"{epoch:.2f}".rstrip("0").rstrip("."): epoch for epoch in replay.epochs([run.space for run in shown])}


def _film(atlas: Atlas, spaces: Sequence[Space]) -> tuple[Film | None, str]:
    job = studio.maps.film(atlas, spaces)
    if not job.wait(0.3):
        job_view.rerun_when(lambda: not job.running, every=0.25)
        return None, "Laying out the replay …"
    film = job.result
    fewer = film and len(film.places) < len(atlas.terms)
    return film, f"The replay follows {len(film.places):,} terms" if film and fewer else job.error or ""


def _around(space: Space, name: str, neighbors: int = _NEIGHBORS_DRAWN) -> dict[str, str]:
    """The kinds of mark for a term and its true neighbors."""
    if not space.has_vector(name):
        return {}
    nearest = space.neighbors(name, neighbors)["term"].tolist() if neighbors else []
    return {space.terms[space.lexicon.require(name)]: "center"} | dict.fromkeys(nearest, "neighbor")


def _panels(shown: Sequence[Shown], atlas: Atlas, find: str = "") -> list[Panel]:
    """A panel for each run, with a note on how far its map can be trusted."""
    panels = []
    for which, run in enumerate(shown):
        kept, rows = map_data.neighbors_kept(atlas, run.space, which=which), atlas.rows[which]
        note = "" if kept is None else f"Keeps {kept:.0%} of true neighbors"
        if note and run.space.has_vector(find):
            place = np.flatnonzero(rows == run.space.lexicon.require(find))
            own = trust.neighbors_kept(run.space.vectors[rows], atlas.points[which], place) if len(place) else None
            note += "; this term is added to the map" if own is None else f", and {own:.0%} of this term's"
        panels.append(Panel(run.label, run.color, (which, which), note))
    return panels
