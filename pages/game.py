"""Game: describe a term so that the models guess it."""

import streamlit as st

from dewe_core.classroom import game_store
from dewe_core.server.access import access
from dewe_core.ui import job_view, run_picker
from dewe_core.ui.classroom import game_desk, game_view, invitation
from dewe_core.ui.session import is_owner, studio

ABOUT = "Describe a term without its name, so that the models guess it."
rounds = game_store.rounds()

if not is_owner():
    st.title("Game", anchor=False)
    if rounds:
        game_view.play(rounds[0])
        game_view.board(rounds[0], rounds)
    else:
        st.info(f"{ABOUT} The terms appear here when the teacher deals them.")
        st.page_link("pages/train.py", label="Watch the models learn", icon=":material/play_circle:")
        st.page_link("pages/lookup.py", label="Try the reverse lookup", icon=":material/manage_search:")
        job_view.rerun_when(lambda: bool(game_store.rounds()), every=2)
    st.stop()

shown = run_picker.header("Game", ABOUT, wait=False)
if not rounds:
    if studio.is_training:
        job_view.watch(studio.training)
    game_desk.dealer(shown)
    st.stop()

with st.container(horizontal=True, vertical_alignment="center"):
    with st.container(width="stretch"):
        played = game_desk.toolbar(shown, rounds)
        if access.in_class or played != rounds[0]:
            game_view.cards(played.terms)
        else:
            game_view.play(played)
    if access.in_class and (address := invitation.address()):
        with st.container(width=150):
            invitation.qr_code(f"{address}/game", 150)
game_view.board(played, rounds)
