from dataclasses import replace

import numpy as np
import pytest

import dewe_core as dewe
from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.evaluation.contrast import Contrast
from dewe_core.evaluation.descriptions import DescriptionSet
from dewe_core.space.space import Provenance

TERMS = ["clue", *(f"t{number}" for number in range(2, 21))]


def ranking(**places):
    """A space in which "clue" finds tN at rank N, but for the terms that are given other places."""
    order = list(TERMS)
    for term, place in places.items():
        order[order.index(term)], order[place - 1] = order[place - 1], term
    angles = np.array([order.index(term) for term in TERMS]) / 10
    lexicon = replace(bare_lexicon(TERMS), counts=np.array([50] * 10 + [5] * 10))
    return dewe.Space(lexicon, np.c_[np.cos(angles), np.sin(angles)].astype(np.float32), Provenance("imported", "x"))


def test_gain_outcome_and_noise_by_hand():
    a, b, a_reseeded = ranking(), ranking(t16=2, t3=12, t20=5), ranking(t3=18, t16=8)
    descriptions = DescriptionSet("set", ["t16", "t3", "gone|t20", "t4", "gone"], ["clue"] * 5)
    contrast = Contrast(a, b, descriptions, reseeded=[[a_reseeded], []])
    table = contrast.table
    assert list(table.term) == ["t16", "t3", "t20", "t4", "gone"]
    assert list(table.gain) == pytest.approx([3, -2, 2, 0, np.nan], nan_ok=True)
    assert list(table.outcome) == ["only B", "only A", "only B", "both", "neither"]
    assert list(table["beyond noise"]) == [True, False, True, False, False]
    assert list(table["rank A"].isna()) == [False] * 4 + [True]

    bands = contrast.gain_by_frequency().set_index("band")
    assert bands["gain"].to_dict() == {"3–9": 2.5, "10–99": -1}
    assert list(bands["by seed alone"]) == pytest.approx([0.5, np.log2(6) / 2])
    assert bands["high"]["3–9"] == pytest.approx(2.5 + 12.706 * 0.5, abs=1e-3)
