import numpy as np
import pytest
from scipy.optimize import approx_fprime

from dewe_core.models.dewe_plus import contrastive_loss
from dewe_core.models.kernels.reference import context_loss, definition_loss


@pytest.mark.parametrize(
    ("loss", "shapes"),
    [
        (context_loss, [(3, 4), (4,), (5, 4)]),
        (definition_loss, [(4,), (6, 4), (6,)]),
        (contrastive_loss, [(5, 4), (5, 4), (5,)]),
    ],
)
def test_gradients_match_finite_differences(loss, shapes):
    arguments = [np.random.default_rng(seed).normal(size=shape) for seed, shape in enumerate(shapes)]
    for place, gradient in enumerate(loss(*arguments)[1:]):

        def varied(flat, place=place):
            return loss(*arguments[:place], flat.reshape(shapes[place]), *arguments[place + 1 :])[0]

        np.testing.assert_allclose(gradient.ravel(), approx_fprime(arguments[place].ravel(), varied, 1e-7), atol=1e-4)


def test_losses_by_hand():
    # Each score is ln 3, so σ is 3/4: the true pair costs ln 4/3 and the false one ln 4.
    v = np.array([np.log(3), 0])
    assert context_loss(v[None], np.array([1.0, 5]), np.array([[1.0, -2]]))[0] == pytest.approx(np.log(16 / 3))
    assert definition_loss(v, np.array([[4.0, 0], [0, 9]]), np.array([0.25, 0.75]))[0] == pytest.approx(np.log(4 / 3))
