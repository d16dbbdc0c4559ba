"""Word similarity (section 3.4.2): do cosines rank word pairs as people do?"""

from functools import lru_cache
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from dewe_core.arrays import Floats
from dewe_core.corpus.catalog import data_set
from dewe_core.evaluation.intervals import average, rank_correlation, spearman
from dewe_core.evaluation.paired import Sample
from dewe_core.evaluation.task import OwnFiles, Result, Score
from dewe_core.evaluation.term_matching import trained_rows
from dewe_core.evaluation.word_pairs import pairs_in, read_pairs
from dewe_core.io.tables import DATA_FRAME, rows_of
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
    files = {pairs.stem if isinstance(pairs, Path) else "pairs": pairs for pairs in own.pairs}
    files = files or {name: data_set("word-similarity").require() / file for name, file in SETS.items()}
    result = Result()
    for name, source in files.items():
        words, ratings = _pairs(source)
        first, second = trained_rows(space, words.ravel().tolist(), prefer_same_case=bool(own.pairs)).reshape(-1, 2).T
        known = (first >= 0) & (second >= 0)
        cosines, disagreement = np.full((2, len(ratings)), np.nan)
        cosines[known] = np.einsum("ij,ij->i", space.units(first[known]), space.units(second[known]))
        ours, theirs = stats.rankdata(cosines[known]), stats.rankdata(ratings[known])
        sample = Sample(pd.DataFrame({"cosine": cosines, "rating": ratings})[known], _rho)
        result.add(Score(name, "rho", *rank_correlation(ours, theirs), len(ours), len(ratings)), sample)
        # Positive where the model finds a pair closer than people do, as a share of all the ranks.
        disagreement[known] = (ours - theirs) / max(len(ours), 1)
        columns = dict(zip(_COLUMNS, (*words.T, ratings, cosines, disagreement), strict=True))
        worst_first = np.argsort(-np.abs(disagreement), kind="stable")
        result.rows[name, ""] = pd.DataFrame({column: values[worst_first] for column, values in columns.items()})
    if not own.pairs:
        estimate = average([(score.value, score.low, score.high) for score in result.scores])
        covered, total = np.sum([(score.covered, score.total) for score in result.scores], axis=0).tolist()
        result.scores.append(Score(MEAN, "rho", *estimate, covered, total))
        result.averages[MEAN] = list(SETS)
    return result


def _rho(rows: Floats) -> float | None:
    return spearman(*rows.T)[0]


def _pairs(source: Path | pd.DataFrame) -> tuple[np.ndarray, Floats]:
    if not isinstance(source, Path):
        return _arrays(pairs_in(rows_of(source), DATA_FRAME))
    with reading(source):
        return _read(source, source.stat().st_mtime_ns)


@lru_cache(32)
def _read(path: Path, saved_at: int) -> tuple[np.ndarray, Floats]:
    return _arrays(read_pairs(path))


def _arrays(pairs: pd.DataFrame) -> tuple[np.ndarray, Floats]:
    return pairs[["word 1", "word 2"]].to_numpy(object), pairs["rating"].to_numpy()
