from dataclasses import fields, replace

import numpy as np
import pytest

import dewe_core as dewe
from dewe_core.models.model_settings import DewePlusSettings, SkipGramSettings
from dewe_core.models.registry import MODELS, unused_settings
from dewe_core.models.settings import Settings
from dewe_core.models.training import Training
from dewe_core.progress import silent
from dewe_core.runs.retraining import retrain
from dewe_core.runs.sweep import grid

QUICK = {"dim": 8, "epochs": 1, "threads": 1}
DEWE_PLUS = {field.name: field.default for field in fields(DewePlusSettings)[len(fields(SkipGramSettings)) :]}


def test_a_run_records_only_what_its_model_used(primer):
    settings = Settings(**QUICK, reduction="top", definition_scale=0.3, temperature=0.2)
    runs = Training(primer, list(MODELS), settings).snapshots()
    recorded = {model: space.provenance.settings for model, space in runs.items()}
    assert {model for model in MODELS if "temperature" in recorded[model]} == {"dewe-plus"}
    assert {model for model in MODELS if "definition_scale" in recorded[model]} == {"dewe"}
    assert [recorded[model].get("reduction") for model in ("counts", "lsa", "lda", "cbow")] == [
        "top",
        "svd",
        "lda",
        None,
    ]
    assert recorded["lsa"].keys().isdisjoint(["window", "center", "negatives"]) and "center" not in recorded["glove"]


def test_a_setting_that_contradicts_the_model_is_refused(primer):
    with pytest.raises(dewe.DeweError, match="lsa always has reduction=svd"):
        dewe.train(primer, "lsa", reduction="lda")
    assert dewe.train(primer, "lsa", reduction="svd", negatives=3, **QUICK).provenance.settings["reduction"] == "svd"


@pytest.mark.parametrize("name", DEWE_PLUS)
def test_each_setting_of_dewe_plus_changes_it_and_is_recorded(primer, name):
    value = {"queries_per_entry": 100, "max_batches": 2, "text_words": 3}.get(
        name, type(DEWE_PLUS[name])(DEWE_PLUS[name] / 2)
    )
    usual, changed = (dewe.train(primer, "dewe-plus", **QUICK, **chosen) for chosen in ({}, {name: value}))
    assert changed.provenance.settings[name] == value and not np.array_equal(usual.vectors, changed.vectors)
    assert np.array_equal(retrain(changed.provenance, primer, silent).vectors, changed.vectors)


def test_another_models_setting_leaves_a_sweeps_cell_alone(primer):
    (plain,) = grid.cells(primer, ["skipgram"], {}, 1, None)
    cells = grid.cells(primer, ["skipgram", "dewe-plus"], {"temperature": [0.1, 0.2]}, 1, None)
    assert [cell.label for cell in cells] == ["", "temperature=0.1", "temperature=0.2"]
    assert cells[0].run_id == plain.run_id and len({cell.run_id for cell in cells}) == 3


def test_the_form_offers_only_what_matters():
    offered = {field.name for field in fields(Settings)} - unused_settings(["lsa"])
    assert offered == {"dim", "min_count", "keep_entries", "threads", "seed"}
    assert "temperature" in unused_settings(["dewe-plus"]) and "epochs" not in unused_settings(["lsa", "glove"])


def test_a_glove_run_that_version_1_centered_is_retrained_centered(primer):
    run = dewe.train(primer, "glove", **QUICK).provenance
    copy = retrain(replace(run, settings=run.settings | {"center": True}), primer, silent)
    assert np.abs(np.average(copy.vectors, 0, copy.lexicon.counts)).max() < 1e-4 < np.abs(copy.mean).max()
