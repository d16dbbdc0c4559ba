"""Document classification (section 3.6): can a document's category be read off its vector?"""

import warnings
from collections import Counter

import numpy as np
import pandas as pd
from joblib import parallel_config
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from threadpoolctl import threadpool_limits

from dewe_core.arrays import Ints
from dewe_core.errors import DeweError
from dewe_core.evaluation.documents import LEARNED, document_vectors, variants
from dewe_core.evaluation.intervals import mean
from dewe_core.evaluation.paired import Sample
from dewe_core.evaluation.task import OwnFiles, Result, Score
from dewe_core.space.space import Space

TEST = "categories"
FOLDS = 10
SMALLEST_CLASS = 10
MOST_DOCUMENTS = 20_000
"""With more documents than this, a seeded sample is used."""


def evaluate(space: Space, own: OwnFiles) -> Result:
    """The paper leaves out products here, as hopeless, and so do we."""
    result = Result()
    for variant in variants(space):
        if variant in ("TF-IDF", "equal weights", LEARNED):
            classify(space, variant, result)
    return result


def classify(space: Space, variant: str, result: Result) -> None:
    documents, names = _labelled(space)
    classes, labels = np.unique(names, return_inverse=True)
    vectors = document_vectors(space, variant)[documents]
    folds = list(StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(vectors, labels))
    # Unit vectors have small numbers, for which the usual penalty of 1 would regularize far too hard.
    classifier = LogisticRegression(alpha=0.1, tol=1e-3)
    with parallel_config("threading"), threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        predicted = cross_val_predict(classifier, vectors - vectors.mean(axis=0), labels, cv=folds, n_jobs=-1)

    entries = space.require_entries()
    for average in ("macro", "micro", "weighted"):
        by_fold = np.array([f1_score(labels[test], predicted[test], average=average) for _, test in folds])
        score = Score(TEST, f"{average} F1", *mean(by_fold), len(documents), len(entries), variant)
        result.add(score, Sample(pd.Series(by_fold)))
    titles = [space.terms[row] for row in entries.rows[documents].tolist()]
    table = pd.DataFrame({"term": titles, "category": names, "predicted": classes[predicted]})
    result.rows[TEST, variant] = table.iloc[np.argsort(labels == predicted, kind="stable")]


def confusion(rows: pd.DataFrame, largest: int) -> pd.DataFrame:
    """The share of each of the largest categories (a row) that was taken for each (a column)."""
    names = rows["category"].value_counts().index[:largest]
    predicted = rows["predicted"].where(rows["predicted"].isin(names), "(another)")
    shares = pd.crosstab(rows["category"], predicted, normalize="index")
    return shares.reindex(index=names, columns=[*names, "(another)"], fill_value=0.0)


def _labelled(space: Space) -> tuple[Ints, list[str]]:
    labels = {entry: names[0] for entry, names in enumerate(space.require_entries().categories) if names}
    drawn = np.sort(np.random.default_rng(0).permutation(list(labels))[:MOST_DOCUMENTS]).tolist()
    sizes = Counter(labels[entry] for entry in drawn)
    kept = [entry for entry in drawn if sizes[labels[entry]] >= SMALLEST_CLASS]
    if len({labels[entry] for entry in kept}) < 2:
        raise DeweError(
            f"Classification needs two categories of at least {SMALLEST_CLASS} entries each, "
            f"and {space.provenance.corpus} does not have them."
        )
    return np.array(kept), [labels[entry] for entry in kept]
