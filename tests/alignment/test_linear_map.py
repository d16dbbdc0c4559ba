import numpy as np
import pytest

from dewe_core.alignment.linear_map import Examples, scorecard
from dewe_core.arrays import unit

RANDOM = np.random.default_rng(0)
TURN = np.linalg.qr(RANDOM.normal(size=(8, 8))).Q


def test_the_map_learns_a_rule_and_gets_no_credit_for_noise():
    inputs = unit(RANDOM.normal(size=(40, 8)))
    assert Examples(inputs, inputs, inputs @ TURN).held_out() == pytest.approx(inputs @ TURN, abs=0.02)
    # With more dimensions than examples, a map that had seen its tests could answer them all.
    wide, noise = unit(RANDOM.normal(size=(2, 40, 200)))
    assert abs((unit(Examples(wide, wide, noise).held_out()) * noise).sum(axis=1).mean()) < 0.1


def test_the_scorecard_worked_by_hand():
    answers = {"some": np.array([[4.0, 3, 0], [4, 3, 0]])}
    card = scorecard(answers, np.eye(3), np.array([0, 1]))
    assert card.iloc[0].tolist() == ["some", pytest.approx(0.7), 0.5, 1]
    assert scorecard(answers, np.eye(3), np.array([0, 1]), barred=np.array([2, 0]))["first"][0] == 1
