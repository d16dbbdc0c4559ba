"""Concept categorization: do clusters of vectors match the categories that people made?"""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from dewe_core.arrays import Floats
from dewe_core.corpus.catalog import data_set
from dewe_core.errors import NEVER_SEEN, DeweError
from dewe_core.evaluation.intervals import proportion
from dewe_core.evaluation.paired import Sample
from dewe_core.evaluation.task import OwnFiles, Result, Score
from dewe_core.evaluation.term_matching import known_rows
from dewe_core.io.tables import find_header, read_table
from dewe_core.space.space import Space

SETS = {"Almuhareb-Poesio": "ap.csv", "BLESS": "bless.csv"}
_RESTARTS = 50
_MIN_WORDS_PER_CATEGORY = 3
"""This is an average. With as many clusters as words, any vectors at all would score perfect purity."""


def evaluate(space: Space, own: OwnFiles) -> Result:
    result = Result()
    for name, file in SETS.items():
        concepts = read_concepts(data_set("categorization").require() / file)
        rows = known_rows(space, concepts["term"].tolist())
        known, trained = rows >= 0, (rows >= 0) & space.trained[rows]
        found = clustered(concepts[trained], space.units(rows[trained]))
        if len(found):
            found = concepts[known].join(found["clustered with"]).fillna({"clustered with": f"({NEVER_SEEN})"})
        right = (found["category"] == found["clustered with"]).to_numpy()
        score = Score(name, "purity", *proportion(right), int(known.sum()), len(concepts))
        result.add(score, Sample(pd.Series(right, found.index)))
        result.rows[name, ""] = found.iloc[np.argsort(right, kind="stable")].reset_index(drop=True)
    return result


def clustered(concepts: pd.DataFrame, vectors: Floats) -> pd.DataFrame:
    """Each concept with the commonest category in its cluster. Empty if there are too few to cluster."""
    categories = concepts["category"].nunique()
    if categories < 2 or len(np.unique(vectors, axis=0)) < _MIN_WORDS_PER_CATEGORY * categories:
        return concepts[:0].assign(**{"clustered with": ""})
    with threadpool_limits(1):
        clusters = KMeans(categories, n_init=_RESTARTS, random_state=0).fit_predict(vectors)
    commonest = concepts["category"].groupby(clusters).transform(lambda names: names.mode()[0])
    return concepts.assign(**{"clustered with": commonest})


def read_concepts(path: Path) -> pd.DataFrame:
    rows = read_table(path)
    header, columns = find_header(rows, {"term": ["word"], "category": ["category"]})
    if len(columns) < 2:
        raise DeweError(f"{path.name} needs a header with the columns word and category.")
    concepts = pd.DataFrame({role: [row.cells[at[0]] for row in rows[header + 1 :]] for role, at in columns.items()})
    return concepts[concepts["term"] != ""]
