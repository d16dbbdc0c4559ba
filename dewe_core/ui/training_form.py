"""The form that starts a training."""

import dataclasses
from itertools import batched
from typing import Any

import streamlit as st

from dewe_core.models import checkpoint
from dewe_core.models.registry import MODELS, SIDE_BY_SIDE, unused_settings
from dewe_core.models.settings import Settings
from dewe_core.runs import corpora
from dewe_core.server.actions import DEMO_PACE
from dewe_core.space.space import Provenance
from dewe_core.ui import job_view
from dewe_core.ui.session import actions, studio
from dewe_core.ui.text import plain, showing_errors

PACES: dict[float, str] = {0: "Full speed", 30: "30 seconds", 60: "1 minute", 180: "3 minutes", 600: "10 minutes"}
PACE_HELP = "The least time that the whole training takes, so that an audience can follow it."

_WIDTH = 660
_WHY_FOLDOC = "This is the small, model-written primer. FOLDOC is a real dictionary of computing."
_PRESETS = {"default": "Our defaults", "paper": "The paper's", "literal": "The paper's, with none of our additions"}


@st.fragment
def training_form(shown: Provenance | None) -> None:
    """It asks for the corpus and the models. The other settings suit the corpus, and are folded away."""
    choices = corpora.available(studio.runs())
    with st.container(width=_WIDTH):
        start_on = list(choices).index(corpora.preselected(choices, shown))
        with st.container(gap="xxsmall"):
            corpus = choices[st.selectbox("Corpus", choices, start_on)]
            st.caption(plain(corpus.about))
        models = st.multiselect(
            "Models",
            MODELS,
            SIDE_BY_SIDE,
            lambda name: MODELS[name].label,
            help="\n\n".join(f"**{kind.label}**: {kind.about}" for kind in MODELS.values()),
        )
        starting, folded = st.container(), st.expander("More settings")
        with folded, st.container(horizontal=True):
            preset = st.segmented_control(
                "Settings", _PRESETS, default="default", required=True, format_func=_PRESETS.__getitem__
            )
            pace = st.selectbox("Pace", PACES, list(PACES).index(DEMO_PACE), PACES.__getitem__, help=PACE_HELP)
        with starting:
            suited = job_view.result(studio.suited_settings(corpus)) if preset == "default" else {}
    if suited is None:
        return
    start = Settings.of(preset, **suited)
    with folded:
        chosen = _settings(start, models)
    with starting:
        if st.button("Start training", type="primary", icon=":material/play_arrow:", disabled=studio.is_training):
            with showing_errors():
                actions().train(corpus.origin, models, dataclasses.replace(start, **chosen), pace)
                st.rerun()
        if studio.is_training:
            st.caption("Stop the current training first, or let it finish.")


def _settings(start: Settings, models: list[str]) -> dict[str, Any]:
    fields = [field for field in dataclasses.fields(Settings) if field.name not in unused_settings(models)]
    chosen = {}
    for row in batched(fields, 3, strict=False):
        for field, column in zip(row, st.columns(3, vertical_alignment="bottom"), strict=False):
            with column:
                chosen[field.name] = _setting(field, getattr(start, field.name))
    st.caption("† Our addition to the paper.")
    return chosen


def offer_to_resume() -> None:
    last = next((training for training in checkpoint.interrupted() if training.origin), None)
    if last and not studio.is_training:
        with st.container(horizontal=True, vertical_alignment="center"):
            reached = f"epoch {last.epochs_done} of {last.settings['epochs']}"
            st.info(plain(f"A training on {last.corpus} was cut off after {reached}."))
            st.button("Resume it", type="primary", on_click=lambda: actions().resume_interrupted(last))
            st.button("Forget it", on_click=lambda: actions().forget_interrupted())


def offer_foldoc() -> None:
    """The primer is for getting started. Offer the real thing, and train on it once it is here."""
    job = studio.jobs.get(("download", "foldoc"))
    if any(data_set.name == "foldoc" for data_set in corpora.missing()):
        with st.container(width=230, gap="xxsmall"):
            job_view.download_button("foldoc", "Download FOLDOC (5 MB)", help=_WHY_FOLDOC)
    elif job and not studio.is_training:
        st.button(
            "Train on FOLDOC", type="primary", on_click=lambda: actions().train_with_defaults(corpora.first_choice())
        )


def _setting(field: dataclasses.Field[Any], value: Any) -> Any:
    label = field.metadata["label"] + " †" * field.metadata["ours"]
    # The value is part of the key, so that a new preset or corpus resets the widget.
    shared = {"help": field.metadata["about"], "key": f"setting-{field.name}-{value}"}
    allowed = field.metadata["allowed"]
    if isinstance(value, bool):
        return st.toggle(label, value, **shared)
    if isinstance(value, str):
        name: Any = allowed.get if isinstance(allowed, dict) else str
        return st.selectbox(label, allowed, list(allowed).index(value), name, **shared)
    step = 1 if isinstance(value, int) else (value or 0.001) / 5
    return st.number_input(
        label, allowed[0], allowed[1], value, step, "%d" if isinstance(value, int) else "%g", **shared
    )
