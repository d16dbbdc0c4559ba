"""Link prediction (section 3.6): are the documents nearest to one those that link to it?"""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.preprocessing import normalize

from dewe_core.errors import DeweError
from dewe_core.evaluation.documents import document_vectors, variants
from dewe_core.evaluation.task import OwnFiles, Result, Score, mean
from dewe_core.space.composition import term_weights
from dewe_core.space.space import Space

TEST, WORDS_ONLY = "links", "links, by plain TF-IDF cosine"
K = 10
MOST_QUERIES = 10_000
"""Beyond this, a seeded sample of the documents is asked about. All remain candidates."""
_SCORES_AT_ONCE = 1 << 22


def evaluate(space: Space, own: OwnFiles) -> Result:
    result = Result()
    for variant in variants(space):
        add(result, predict(space, document_vectors(space, variant)), TEST, variant)
    baseline = predict(space, word_bags(space))
    for variant in variants(space):  # The same in each, so that it stands beside whichever is shown.
        add(result, baseline, WORDS_ONLY, variant)
    return result


def add(result: Result, table: pd.DataFrame, test: str, variant: str) -> None:
    for metric, column in ((f"MAP@{K}", "average precision"), (f"Recall@{K}", "recall")):
        result.scores.append(Score(test, metric, *mean(table[column].to_numpy()), len(table), len(table), variant))
    result.rows[test, variant] = table.sort_values(["average precision", "linked from"], ascending=[True, False])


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

    k, right, nearest = min(K, len(entries) - 1), [], []
    transposed = documents.T if isinstance(documents, np.ndarray) else documents.T.tocsr()
    for batch in np.array_split(queries, -(-len(queries) * len(entries) // _SCORES_AT_ONCE)):
        scores, sources = documents[batch] @ transposed, linked_from[batch]
        scores = scores if isinstance(scores, np.ndarray) else scores.toarray()
        scores[sources.nonzero()] -= 1e-6  # A tie goes to the wrong answer.
        scores[np.arange(len(batch)), batch] = -np.inf
        best = np.argpartition(scores, -k)[:, -k:]
        best = np.take_along_axis(best, np.argsort(-np.take_along_axis(scores, best, 1)), 1)
        right.append(np.take_along_axis(sources.astype(bool).toarray(), best, 1))
        nearest.append(best[:, 0])

    hits, answers = np.concatenate(right), np.diff(linked_from.indptr)[queries]
    precision = hits.cumsum(axis=1) / np.arange(1, k + 1)
    titles = np.array(space.terms, object)[entries.rows]
    return pd.DataFrame(
        {
            "term": titles[queries],
            "linked from": answers,
            "average precision": (precision * hits).sum(axis=1) / np.minimum(answers, K),
            "recall": hits.sum(axis=1) / answers,
            "first answer": titles[np.concatenate(nearest)],
        }
    )
