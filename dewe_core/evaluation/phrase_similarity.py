"""Phrase similarity (Mitchell and Lapata 2010). As there, cosines are correlated with single ratings, not means."""

from pathlib import Path

import numpy as np
import pandas as pd

from dewe_core.arrays import unit
from dewe_core.composition.mixtures import MIXTURES, mix
from dewe_core.corpus.catalog import data_set
from dewe_core.errors import DeweError
from dewe_core.evaluation.intervals import Estimate, spearman
from dewe_core.evaluation.paired import Sample
from dewe_core.evaluation.task import OwnFiles, Result, Score
from dewe_core.evaluation.term_matching import trained_rows
from dewe_core.io.tables import read_table
from dewe_core.space.space import Space

KINDS = {"adjectivenouns": "adjective-noun", "compoundnouns": "noun-noun", "verbobjects": "verb-object"}
_WORDS = ["first 1", "second 1", "first 2", "second 2"]
_RESAMPLES = 100
_FEWEST_PAIRS = 5


def evaluate(space: Space, own: OwnFiles) -> Result:
    ratings = read_ratings(data_set("phrase-similarity").require() / "mitchell_data.txt")
    rows = trained_rows(space, ratings[_WORDS].to_numpy().ravel().tolist()).reshape(-1, 4)
    known = (rows >= 0).all(axis=1)
    a, b, c, d = space.units(rows[known].T)
    phrases = {f"phrase {side}": ratings[f"first {side}"] + " " + ratings[f"second {side}"] for side in (1, 2)}
    ratings = ratings.assign(**phrases)

    result = Result()
    for method in MIXTURES:
        found = ratings[known].assign(cosine=np.einsum("ij,ij->i", unit(mix(a, b, method)), unit(mix(c, d, method))))
        for kind, every in ratings.groupby("kind"):
            rated = found[found["kind"] == kind]
            pairs = rated.groupby(list(phrases), as_index=False)[["rating", "cosine"]].mean()
            total = every.groupby(list(phrases)).ngroups
            by_pair = {pair: rows[["rating", "cosine"]].to_numpy() for pair, rows in rated.groupby(_WORDS)}
            sample = Sample(pd.Series(by_pair, dtype=object), _pooled_rho)
            result.add(Score(str(kind), "rho", *_rho(rated), len(pairs), total, method), sample)
            pairs["disagreement"] = pairs["cosine"].rank(pct=True) - pairs["rating"].rank(pct=True)
            result.rows[str(kind), method] = pairs.sort_values("disagreement", key=abs, ascending=False)
    return result


def read_ratings(path: Path) -> pd.DataFrame:
    """The ratings, with each phrase's words in spoken order. The file puts an object before its verb."""
    ratings = []
    for line, cells in read_table(path, " \t,;")[1:]:
        if len(cells) != 8 or cells[1] not in KINDS or not cells[7].isdecimal():
            raise DeweError(f"{path.name}, line {line}: expected a person, a type, a group, four words and a rating.")
        a, b, c, d = cells[3:7]
        ratings.append([KINDS[cells[1]], *((b, a, d, c) if cells[1] == "verbobjects" else (a, b, c, d)), int(cells[7])])
    return pd.DataFrame(ratings, columns=["kind", *_WORDS, "rating"])


def _rho(rated: pd.DataFrame) -> Estimate:
    """Many people rated each pair, so the interval comes from resampling whole pairs."""
    pairs = list(rated.groupby(_WORDS).indices.values())
    ratings, cosines = rated["rating"].to_numpy(), rated["cosine"].to_numpy()
    if len(pairs) < _FEWEST_PAIRS or (rho := spearman(ratings, cosines)[0]) is None:
        return None, None, None
    draws = np.random.default_rng(0).integers(len(pairs), size=(_RESAMPLES, len(pairs)))
    samples = (np.concatenate([pairs[pair] for pair in draw]) for draw in draws)
    low, high = np.percentile([spearman(ratings[some], cosines[some])[0] or 0 for some in samples], [2.5, 97.5])
    return rho, float(low), float(high)


def _pooled_rho(pairs: np.ndarray) -> float | None:
    return spearman(*np.concatenate(pairs.tolist()).T)[0]
