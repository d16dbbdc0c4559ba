"""Word similarity (section 3.4.2): do cosines rank word pairs as people do?"""

from functools import lru_cache
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from dewe_core.arrays import Floats
from dewe_core.corpus.catalog import data_set
from dewe_core.evaluation.task import OwnFiles, Result, Score, rank_correlation
from dewe_core.evaluation.term_matching import trained_rows
from dewe_core.evaluation.word_pairs import read_pairs
from dewe_core.io.text_files import reading
from dewe_core.space.space import Space

SETS = {
    "WS-353": "EN-WS-353-ALL.txt",
    "MEN": "EN-MEN-TR-3k.txt",
    "MTurk-771": "EN-MTurk-771.txt",
    "YP-130": "EN-YP-130.txt",
    "SimLex-999": "EN-SIMLEX-999.txt",
}
_COLUMNS = ("word 1", "word 2", "rating", "cosine", "disagreement")
MEAN = "mean of the five"


def evaluate(space: Space, own: OwnFiles) -> Result:
    files = {path.stem: path for path in own.pairs}
    files = files or {name: data_set("word-similarity").require() / file for name, file in SETS.items()}
    result = Result()
    for name, path in files.items():
        with reading(path):
            words, ratings = _read(path, path.stat().st_mtime_ns)
        first, second = trained_rows(space, words.ravel().tolist(), prefer_same_case=bool(own.pairs)).reshape(-1, 2).T
        known = (first >= 0) & (second >= 0)
        cosines, disagreement = np.full((2, len(ratings)), np.nan)
        cosines[known] = np.einsum("ij,ij->i", space.units(first[known]), space.units(second[known]))
        ours, theirs = stats.rankdata(cosines[known]), stats.rankdata(ratings[known])
        result.scores.append(Score(name, "rho", *rank_correlation(ours, theirs), len(ours), len(ratings)))
        # Positive where the model finds a pair closer than people do, as a share of all the ranks.
        disagreement[known] = (ours - theirs) / max(len(ours), 1)
        columns = dict(zip(_COLUMNS, (*words.T, ratings, cosines, disagreement), strict=True))
        worst_first = np.argsort(-np.abs(disagreement), kind="stable")
        result.rows[name, ""] = pd.DataFrame({column: values[worst_first] for column, values in columns.items()})
    if not own.pairs:
        values = [score.value for score in result.scores if score.value is not None]
        covered, total = np.sum([(score.covered, score.total) for score in result.scores], axis=0).tolist()
        average = float(np.mean(values)) if len(values) == len(SETS) else None
        result.scores.append(Score(MEAN, "rho", average, covered=covered, total=total))
    return result


@lru_cache(32)
def _read(path: Path, saved_at: int) -> tuple[np.ndarray, Floats]:
    pairs = read_pairs(path)
    return pairs[["word 1", "word 2"]].to_numpy(object), pairs["rating"].to_numpy()
