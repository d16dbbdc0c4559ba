"""The teacher's side of the game: dealing, removing and exporting."""

import html
from collections.abc import Sequence

import streamlit as st

from dewe_core.classroom import game, game_store
from dewe_core.classroom.game_store import Judge, Round
from dewe_core.ui import url
from dewe_core.ui.figures import MUTED
from dewe_core.ui.lookup_view import best_run
from dewe_core.ui.run_picker import Shown
from dewe_core.ui.session import actions, studio
from dewe_core.ui.text import plain, showing_errors, swatch


def dealer(shown: Sequence[Shown]) -> None:
    if not shown or any(run.id in studio.live_spaces() for run in shown):
        remedy = "The training is paused: resume or stop it on" if studio.is_paused else "See"
        st.info(f"Everyone must face the same models, so a round needs a finished training. {remedy} the Train page.")
        return
    state, space = st.session_state, next((run.space for run in shown if run.space.entries), shown[0].space)
    key = f"hand-{shown[0].id}"
    if key not in state:
        state[key] = game.shuffled_hand(space)
    hand = st.multiselect(
        "Terms to describe. Keep these, or type any entry.",
        sorted(game.deck(space), key=str.casefold),
        key=key,
        max_selections=game.MOST_TERMS,
        accept_new_options=True,
        select_all=False,
        filter_mode="prefix",  # Enter takes the first match, and a fuzzy one for "cat" is "climate".
    )
    judges = [Judge(run.label, run.color, run.id, "cosine") for run in shown]
    judges.append(Judge("Best answer", MUTED, best_run(shown).id, "best"))
    names = " ".join(swatch(judge.color, judge.label) for judge in judges)
    st.html(f"<div>The judges, on {html.escape(space.provenance.corpus)}: {names}. Choose others under Runs.</div>")
    with st.container(horizontal=True):
        dealt = st.button("Deal", type="primary", icon=":material/playing_cards:")
        st.button("Shuffle", icon=":material/shuffle:", on_click=lambda: state.pop(key))
    if dealt:
        actions().deal(hand, judges)
        del state[key]
        url.change(round=None, card=None)
        st.rerun()


def toolbar(shown: Sequence[Shown], rounds: list[Round]) -> Round:
    """Returns the round whose board to show."""
    by_name = {f"Round {each.id}: {each.corpus.label}": each for each in rounds}
    with st.container(horizontal=True, vertical_alignment="center"):
        played = by_name[url.menu("Round", by_name, "round", label_visibility="collapsed", width=200)]
        if st.button("New round", icon=":material/playing_cards:"):
            _new_round(shown)
        if st.button("Remove", icon=":material/delete:"):
            _remove(played)
        if st.button("Export for Evaluate", icon=":material/checklist:"):
            name, count = actions().export_game(played.corpus)
            st.toast(plain(f"The set “{name}” has {count} first tries." if count else "There is nothing to export."))
    return played


@st.dialog("New round")
def _new_round(shown: Sequence[Shown]) -> None:
    with showing_errors():
        dealer(shown)


@st.dialog("Remove for good", width="medium")
def _remove(played: Round) -> None:
    by_id = {each.id or 0: each for each in reversed(game_store.submissions(played.id))}
    nicknames = {each.player: each.nickname for each in reversed(by_id.values())}
    ids = st.multiselect(
        "Descriptions", by_id, format_func=lambda key: f"{by_id[key].nickname}: {by_id[key].description}"
    )
    players = st.multiselect("All that these players sent", nicknames, format_func=nicknames.__getitem__)
    ids += [key for key, each in by_id.items() if each.player in players]
    whole = st.checkbox(f"The whole of round {played.id}")
    if st.button("Remove them", type="primary", disabled=not (ids or whole)):
        actions().remove_from_game(played, None if whole else ids)
        st.rerun()
