"""What the Compare and Errors pages share: two runs, their noise floor, and a set of descriptions."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import streamlit as st

from dewe_core.corpus.identity import Identity
from dewe_core.evaluation.contrast import Contrast
from dewe_core.evaluation.descriptions import description_sets
from dewe_core.runs import retraining
from dewe_core.server.actions import TRAIN_SEEDS
from dewe_core.ui import job_view, url
from dewe_core.ui.run_picker import Shown, require_finished
from dewe_core.ui.session import actions, is_owner, studio
from dewe_core.ui.text import plain


def require(shown: Sequence[Shown]) -> None:
    """Stops the page until there are two finished runs."""
    if len(shown) < 2:
        st.info("This page sets two runs against each other. Choose a second under Runs, at the top.")
        st.stop()
    require_finished(shown)


def choose(shown: Sequence[Shown]) -> tuple[Shown, Shown]:
    by_label = {run.label: run for run in shown}
    width = min(max(9 * max(map(len, by_label)) + 60, 150), 270)
    a = url.menu("From", by_label, "a", width=width)
    others = [label for label in by_label if label != a]
    return by_label[a], by_label[url.menu("To", others, "b", width=width)]


def noise_floor(a: Shown, b: Shown) -> None:
    """Show the button that trains the reseeded copies, or the progress of their training."""
    lacking = [
        run for run in (a, b) if retraining.can_retrain(run.space.provenance) and not retraining.has_seeds(run.space)
    ]
    job = studio.jobs.get(TRAIN_SEEDS)
    if job and job.running:
        job_view.watch_with_stop(TRAIN_SEEDS)
    elif lacking:
        seconds = retraining.SEEDS * sum(run.space.provenance.seconds for run in lacking)
        wait = f"{seconds / 60:.0f} minutes" if seconds > 90 else f"{max(seconds, 2):.0f} seconds"
        models = " and ".join(run.label for run in lacking)
        with st.container(horizontal=True, vertical_alignment="center"):
            if is_owner():
                st.button(
                    "Measure the noise floor",
                    type="primary",
                    icon=":material/casino:",
                    on_click=lambda: actions().train_seeds([run.id for run in lacking]),
                )
            offer = f"This trains {models} with three other seeds, in about {wait}."
            note = offer if is_owner() else "The teacher has not measured how much."
            st.caption(plain(f"A new seed alone changes these results too. {note}"), width="stretch")
        if is_owner():
            job_view.watch_with_stop(TRAIN_SEEDS, about=tuple(run.id for run in lacking))
    elif not any(retraining.has_seeds(run.space) for run in (a, b)):
        st.caption("There is no noise floor, since neither run has a corpus to train on again.")


def corpora(a: Shown, b: Shown) -> list[Identity]:
    return list(dict.fromkeys(run.space.provenance.identity for run in (a, b)))


def as_asked(a: Shown, b: Shown, contrast: Contrast) -> tuple[Shown, Shown]:
    """The two runs with the candidates and weighting that the contrast used."""
    return replace(a, space=contrast.spaces[0]), replace(b, space=contrast.spaces[1])


def choose_descriptions(a: Shown, b: Shown) -> Path | None:
    sets = description_sets(*corpora(a, b))
    if sets:
        return sets[url.menu("Descriptions", sets, "set", resets=["row"], width=250)]
    names = " or ".join(dict.fromkeys(corpus.label for corpus in corpora(a, b)))
    st.info(plain(f"There are no descriptions for {names}. Play the game, or add your own test on the Evaluate page."))
    return None
