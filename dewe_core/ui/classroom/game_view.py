"""The game as everyone sees it: playing a term, and the board."""

import html

import streamlit as st

from dewe_core.classroom import game, game_board, game_store
from dewe_core.classroom.game_store import Round, Submission
from dewe_core.errors import DeweError
from dewe_core.ui import url
from dewe_core.ui.session import browser_id, is_owner, studio
from dewe_core.ui.table_view import table
from dewe_core.ui.text import plain, swatch


def cards(terms: list[str]) -> None:
    style = "font-size:1.7rem;font-weight:600;padding:.3rem 1rem;border-radius:.5rem;background:rgba(136,120,216,.2)"
    chips = "".join(f'<span style="{style}">{html.escape(term)}</span>' for term in terms)
    st.html(f'<div style="display:flex;flex-wrap:wrap;gap:.6rem">{chips}</div>')


def play(now: Round) -> None:
    state = st.session_state
    mine = [each for each in game_store.submissions(now.id) if each.player == _player()]
    if not state.get("nickname"):
        state["nickname"] = state.get("played_as") or (mine[-1].nickname if mine else "")
    labels = {term: plain(term) for term in now.terms}
    term = url.switch("Your term", labels, "card", labels=labels, label_visibility="visible", wrap=True)
    # In a narrow box, Streamlit's hint covers what is typed.
    st.html("<style>[data-testid=stForm] [data-testid=InputInstructions] {display: none}</style>")
    with st.form("play", border=False):
        st.text_input("Describe it without its name", key="attempt", max_chars=game.LONGEST_DESCRIPTION)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input("Nickname", key="nickname", max_chars=game.LONGEST_NICKNAME, autocomplete="off", width=200)
            st.form_submit_button("Send", type="primary", on_click=_send, args=(now, term))
    with st.container(gap="xsmall"):
        if refusal := state.pop("refusal", None):
            st.warning(plain(refusal))
        if tries := [each for each in mine if each.term == term]:
            _verdict(now, tries[-1], state.get("guesses", {}).get(tries[-1].description))
            st.caption(f"Try {len(tries)} of {game.TRIES}. {game_board.POINTS_HELP}")


def _player() -> str:
    return game.player_id(browser_id(), st.session_state.get("nickname", ""))


def _send(now: Round, term: str) -> None:
    state = st.session_state
    try:
        rankings = studio.game.submit(now.id, _player(), state["nickname"], term, state["attempt"])
    except DeweError as error:
        state["refusal"] = str(error)
    else:
        guesses = ["".join(each.table(1)["term"]) if each else "" for each in rankings]
        state.update(guesses={" ".join(state["attempt"].split()): guesses}, attempt="", played_as=state["nickname"])


def _verdict(now: Round, submission: Submission, guesses: list[str] | None) -> None:
    st.markdown(f"“{plain(submission.description)}” scores **{game_board.points(submission)}**.")
    tiles = []
    for judge, rank, guess in zip(now.judges, submission.ranks, guesses or [""] * len(now.judges), strict=True):
        remark = "got it" if rank == 1 else f"guessed {html.escape(guess)}" if guess else ""
        tiles.append(
            f'<div style="flex:1 1 9rem;padding:.3rem .6rem;border:1px solid {judge.color};border-radius:.5rem">'
            f'{swatch(judge.color, judge.label)}<br><b style="font-size:1.4rem">rank {rank:,}</b><br>{remark}</div>'
        )
    st.html(f'<div style="display:flex;flex-wrap:wrap;gap:.5rem">{"".join(tiles)}</div>')


@st.fragment(run_every=2)
def board(played: Round, rounds: list[Round]) -> None:
    if game_store.rounds() != rounds:
        st.rerun()
    submissions = game_store.submissions(played.id)
    if not submissions:
        st.info("No description yet. The board fills as they arrive.")
        return
    people, models = st.columns([2, 3], gap="medium")
    with people, st.container(gap="xsmall"):
        st.subheader("Players", anchor=False, help=game_board.POINTS_HELP)
        table(game_board.players(submissions), "players", tallest=5)
    with models, st.container(gap="xsmall"):
        st.subheader("Models", anchor=False, help="Only first tries count, since later ones are adapted to the models.")
        share = st.column_config.ProgressColumn(format="percent", min_value=0, max_value=1, color="#8878D8", width=85)
        layout = {"first": share, "top 10": share, "median rank": st.column_config.NumberColumn(format="%g", width=90)}
        table(game_board.models(played, submissions).round(2), "models", columns=layout)
    with st.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader("Descriptions and their ranks", anchor=False, width="content")
            # The teacher's screen is on the projector.
            revealed = played != rounds[0] or (is_owner() and url.toggle("Reveal them", f"reveal.{played.id}"))
            if not revealed:
                st.caption("A player sees a term's descriptions after a first try at it.")
        wide = {"description": st.column_config.TextColumn(width=460)}
        rows = game_board.descriptions(played, submissions, None if revealed else _player())
        table(rows, "descriptions", terms=(), columns=wide, most=200)
