"""The one regularized linear map behind every learned composition, and how it is checked.

The map from some vectors to their opposites, learned with a baseline that changes nothing:

>>> inputs = np.random.default_rng(0).normal(size=(100, 2))
>>> opposite, point = Examples(inputs, inputs, -inputs).fit(), np.array([[1.0, 2.0]])
>>> opposite(point, point).round(1).tolist()
[[-1.0, -2.0]]
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from dewe_core.arrays import Floats, Ints, unit
from dewe_core.errors import DeweError

if TYPE_CHECKING:
    import pandas as pd

FEWEST_EXAMPLES = 10
FOLDS = 5
_PENALTIES = np.logspace(-2, 3, 11)

LinearMap = Callable[[Floats, Floats], Floats]
"""A function of the inputs and of the baseline's predictions for them."""


def require_examples(count: int, of_what: str) -> None:
    if count < FEWEST_EXAMPLES:
        raise DeweError(
            f"This corpus has too few examples of {of_what}: {count}, where it takes {FEWEST_EXAMPLES} "
            "to learn from and test on."
        )


@dataclass(frozen=True)
class Examples:
    """Training data, with a row for each example. `baselines` has the predictions of a method that learns nothing."""

    inputs: Floats
    baselines: Floats
    targets: Floats

    def fit(self, chosen: Ints | slice = slice(None)) -> LinearMap:
        """Fit a ridge regression to the baseline's residuals, so that the penalty pulls the map toward the baseline.

        The penalty is chosen by leave-one-out cross-validation.
        """
        from sklearn.linear_model import RidgeCV
        from threadpoolctl import threadpool_limits

        errors = (self.targets - self.baselines)[chosen]
        # On matrices this small, the threads of numpy's and scipy's BLAS only get in each other's way.
        with threadpool_limits(1):
            ridge = RidgeCV(_PENALTIES).fit(self.inputs[chosen].astype(np.float64), errors)
        matrix = ridge.coef_.reshape(errors.shape[1], -1).T
        return lambda inputs, baselines: (baselines + inputs @ matrix + ridge.intercept_).astype(np.float32)

    def held_out(self) -> Floats:
        """Cross-validated predictions: each comes from a map that was fitted without that example."""
        folds = np.random.default_rng(0).permutation(len(self.inputs)) % FOLDS
        answers = np.empty_like(self.targets)
        for fold in range(FOLDS):
            tested = folds == fold
            answers[tested] = self.fit(np.flatnonzero(~tested))(self.inputs[tested], self.baselines[tested])
        return answers


def scorecard(answers: dict[str, Floats], candidates: Floats, right: Ints, barred: Ints | None = None) -> pd.DataFrame:
    """Columns: method, cosine to the right candidate, and the share of answers that have it first and in the top 10.

    Cosine alone would reward a map that always answers with the average. Each answer may have a `barred` candidate.
    """
    import pandas as pd

    rows = []
    for method, vectors in answers.items():
        cosines, ranks = np.empty(len(right)), np.empty(len(right))
        for start in range(0, len(right), 256):
            some = slice(start, start + 256)
            scores = unit(vectors[some]) @ candidates.T
            each = np.arange(len(scores))
            cosines[some] = scores[each, right[some]]
            if barred is not None:
                scores[each, barred[some]] = -np.inf
            ranks[some] = (scores >= cosines[some, None]).sum(axis=1)
        rows.append((method, cosines.mean(), (ranks == 1).mean(), (ranks <= 10).mean()))
    return pd.DataFrame(rows, columns=["method", "cosine", "first", "top 10"])
