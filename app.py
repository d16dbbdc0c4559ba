"""The app's navigation. Start it with `dewe`, or with `streamlit run app.py`."""

import streamlit as st

from dewe_core.ui import map_files, shell


def main() -> None:
    shell.run(
        {
            "": [
                st.Page("pages/train.py", title="Train", icon=":material/play_circle:", default=True),
                st.Page("pages/map.py", title="Map", icon=":material/scatter_plot:"),
                st.Page("pages/neighbors.py", title="Neighbors", icon=":material/hub:"),
                st.Page("pages/lookup.py", title="Reverse lookup", icon=":material/manage_search:"),
            ],
            "Research": [
                st.Page("pages/evaluate.py", title="Evaluate", icon=":material/leaderboard:"),
                st.Page("pages/compare.py", title="Compare", icon=":material/compare_arrows:"),
                st.Page("pages/term.py", title="Term", icon=":material/article:"),
                st.Page("pages/errors.py", title="Errors", icon=":material/rule:"),
                st.Page("pages/data.py", title="Data", icon=":material/database:"),
            ],
            "Classroom": [
                st.Page("pages/lesson.py", title="Lesson", icon=":material/school:"),
                st.Page("pages/game.py", title="Game", icon=":material/playing_cards:"),
                st.Page("pages/join.py", title="Join", icon=":material/qr_code:"),
            ],
            "Course": [
                st.Page("pages/counts.py", title="Counts", icon=":material/grid_on:"),
                st.Page("pages/arithmetic.py", title="Arithmetic", icon=":material/calculate:"),
                st.Page("pages/compose.py", title="Compose", icon=":material/join:"),
            ],
        }
    )


# As a function, the navigation also runs when a first visit goes straight to a page's address.
app = st.App(
    main,
    lifespan=shell.lifespan,
    routes=map_files.routes(),
    middleware=shell.middleware(),
    on_script_error=shell.show_error,
)
