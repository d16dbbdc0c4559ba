"""Link prediction (section 3.6): are the documents nearest to one those that link to it?"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.preprocessing import normalize

from dewe_core.arrays import Floats, Ints, top
from dewe_core.errors import DeweError
from dewe_core.evaluation.documents import document_vectors, variants
from dewe_core.evaluation.intervals import mean
from dewe_core.evaluation.paired import Sample
from dewe_core.evaluation.task import OwnFiles, Result, Score
from dewe_core.space.space import Space
from dewe_core.space.text_vectors import term_weights

TEST, WORDS_ONLY = "links", "links, by plain TF-IDF cosine"
K = 10
METRICS = {f"MAP@{K}": "average precision", f"Recall@{K}": "recall"}
"""Each is the mean of a column of `predict`."""
MOST_QUERIES = 10_000
"""With more documents than this, a seeded sample serves as queries. All of them remain candidates."""
_SCORES_AT_ONCE = 1 << 24


def evaluate(space: Space, own: OwnFiles) -> Result:
    result = Result()
    tables = {(TEST, variant): _worst_first(space, document_vectors(space, variant)) for variant in variants(space)}
    # The same in each variant, so that it stands beside whichever is shown.
    baseline = _worst_first(space, word_bags(space))
    result.rows = tables | {(WORDS_ONLY, variant): baseline for variant in variants(space)}
    for (test, variant), table in result.rows.items():
        for metric, column in METRICS.items():
            score = Score(test, metric, *mean(table[column].to_numpy()), len(table), len(table), variant)
            result.add(score, Sample(table[column].sort_index()))
    return result


def _worst_first(space: Space, documents: Any) -> pd.DataFrame:
    return predict(space, documents).sort_values(["average precision", "linked from"], ascending=[True, False])


def word_bags(space: Space) -> Any:
    """The baseline that needs no training: each definition's TF-IDF weights, at unit length."""
    return normalize(term_weights(space.require_entries().definition_terms, space.lexicon))


def predict(space: Space, documents: Any) -> pd.DataFrame:
    """A row for each document that some other links to. `documents` has unit rows, dense or sparse."""
    entries = space.require_entries()
    linked_from = entries.links.bags(len(entries)).T.tocsr()
    queries = np.flatnonzero(np.diff(linked_from.indptr))
    if not len(queries):
        raise DeweError(f"Link prediction needs links between entries, and {space.provenance.corpus} has none.")
    queries = np.sort(np.random.default_rng(0).permutation(queries)[:MOST_QUERIES])

    k, answers = min(K, len(entries) - 1), np.diff(linked_from.indptr)[queries]
    hits, nearest = np.zeros((len(queries), k), bool), np.zeros(len(queries), np.int64)
    for place, (query, scores) in enumerate(zip(queries.tolist(), _cosines(documents, queries), strict=True)):
        sources = linked_from.indices[linked_from.indptr[query] : linked_from.indptr[query + 1]]
        scores[sources] -= 1e-6  # A tie goes to the wrong answer.
        scores[query] = -np.inf
        best = top(scores, k)
        hits[place], nearest[place] = (best[:, None] == sources).any(axis=1), best[0]

    precision = hits.cumsum(axis=1) / np.arange(1, k + 1)
    titles = np.array(space.terms, object)[entries.rows]
    return pd.DataFrame(
        {
            "term": titles[queries],
            "linked from": answers,
            "average precision": (precision * hits).sum(axis=1) / np.minimum(answers, K),
            "recall": hits.sum(axis=1) / answers,
            "first answer": titles[nearest],
        }
    )


def _cosines(documents: Any, queries: Ints) -> Iterator[Floats]:
    """The cosine of each query to every document."""
    if isinstance(documents, np.ndarray):
        for batch in np.array_split(queries, -(-len(queries) * len(documents) // _SCORES_AT_ONCE)):
            yield from documents[batch] @ documents.T
    else:
        # A product of two sparse matrices would be slower, since "the" makes it dense.
        by_word = documents.tocsc()
        for query in queries.tolist():
            words = slice(documents.indptr[query], documents.indptr[query + 1])
            yield by_word[:, documents.indices[words]] @ documents.data[words]
