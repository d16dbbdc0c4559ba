"""The paper's measurements, for one seed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import stats

from dewe_core.arrays import Floats
from dewe_core.corpus.corpus import Corpus
from dewe_core.errors import DeweError
from dewe_core.evaluation import classification, link_prediction, reverse_dictionary, word_similarity
from dewe_core.evaluation.descriptions import DescriptionSet
from dewe_core.evaluation.documents import COMPOSED, LEARNED, document_vectors
from dewe_core.evaluation.task import OwnFiles, Result
from dewe_core.models.settings import Settings
from dewe_core.models.training import Training
from dewe_core.progress import Progress
from dewe_core.retrieval.cosine import Cosine
from dewe_core.space.space import Space

SIMILARITY, LINKS, CLASSES = "Table 2: word similarity", "Table 6: link prediction", "Table 6: classification"
SEEN_FREQUENT, SEEN_ANY = "seen definitions of frequent entries", "seen definitions of any entry"
UNSEEN = "unseen descriptions"
PLAIN_TFIDF = "Plain TF-IDF cosine"

WORD_ROWS = {
    "Skip-gram": "skipgram",
    "GloVe": "glove",
    "DEWE": "dewe",
    "Averaged (control)": "averaged",
    "DEWE+ (ours)": "dewe-plus",
    "Skip-gram, literal": "literal skipgram",
    "DEWE, literal": "literal dewe",
}
TEXT_ROWS = {
    "Skip add": ("skipgram", "equal weights"),
    "Skip add+tfidf": ("skipgram", "TF-IDF"),
    "Skip mult": ("skipgram", "product, equal weights"),
    "Skip mult+tfidf": ("skipgram", "product, TF-IDF"),
    "GloVe add+tfidf": ("glove", "TF-IDF"),
    "PV": ("paragraph-vector", LEARNED),
    "DEWE": ("dewe", "equal weights"),
    "DEWE+tfidf": ("dewe", "TF-IDF"),
    "Averaged (control)": ("averaged", "TF-IDF"),
    "DEWE+ (ours)": ("dewe-plus", "TF-IDF"),
    "Skip add+tfidf, literal": ("literal skipgram", "TF-IDF"),
    "DEWE+tfidf, literal": ("literal dewe", "TF-IDF"),
}
"""The paper's name for a row, the model, and how a text becomes a vector."""


class Cell(NamedTuple):
    table: str
    row: str
    column: str


@dataclass(frozen=True)
class Measured:
    value: float
    coverage: float = 1.0
    items: Floats | None = None
    """A number for each question, whose mean is the value. Two rows are compared question by question."""


def among(test: str, candidates: str) -> str:
    return f"Table 4: {test}, among {'entries' if candidates == 'entries' else 'all terms'}"


def train_all(corpus: Corpus, seed: int, progress: Progress) -> dict[str, Space]:
    names = dict.fromkeys(model for model, _ in TEXT_ROWS.values())
    spaces = Training(corpus, [name for name in names if " " not in name], Settings.of("paper", seed=seed)).run(
        progress
    )
    with suppress(DeweError):  # A small corpus may have no entry that is frequent enough for the literal paper.
        literal = Training(corpus, ["skipgram", "dewe"], Settings.of("literal", seed=seed)).run(progress)
        spaces |= {f"literal {name}": space for name, space in literal.items()}
    return spaces


def word_similarities(spaces: dict[str, Space]) -> Iterator[tuple[Cell, Measured]]:
    for row, model in WORD_ROWS.items():
        result = word_similarity.evaluate(spaces[model], OwnFiles()) if model in spaces else Result()
        for score in result.scores:
            if score.value is not None:
                items = None
                if (pairs := result.rows.get((score.test, ""))) is not None:
                    pairs = pairs.dropna().sort_values(["word 1", "word 2", "rating"])
                    # Spearman's rho is the mean product of standardized ranks.
                    items = stats.zscore(pairs["rating"].rank()) * stats.zscore(pairs["cosine"].rank())
                yield Cell(SIMILARITY, row, score.test), Measured(score.value, score.covered / score.total, items)


def reverse_lookup(spaces: dict[str, Space], unseen: DescriptionSet) -> Iterator[tuple[Cell, Measured]]:
    for row, (model, variant) in TEXT_ROWS.items():
        if model not in spaces or variant == LEARNED:
            continue
        space, (weighting, composition) = spaces[model], COMPOSED[variant]
        tests = {SEEN_FREQUENT: reverse_dictionary.seen_definitions(space, frequent=True), UNSEEN: unseen}
        if "literal" not in model:
            tests[SEEN_ANY] = reverse_dictionary.seen_definitions(space)
        for test, descriptions in tests.items():
            for candidates in ("entries", "all") if descriptions.texts else ():
                table = reverse_dictionary.ranks(space, descriptions, Cosine(weighting, composition), candidates)
                in_top_ten = reverse_dictionary.hits(table, 10).astype(float)
                for score in reverse_dictionary.summarize(table, test):
                    measured = Measured(score.value or 0, items=in_top_ten if score.metric == "accuracy@10" else None)
                    yield Cell(among(test, candidates), row, score.metric), measured


def links(spaces: dict[str, Space], with_baseline: bool) -> Iterator[tuple[Cell, Measured]]:
    """The literal preset is left out here and in classification.

    It keeps fewer documents, which makes both tasks easier.
    """
    space = spaces["skipgram"]
    rows = {row: document_vectors(spaces[model], how) for row, (model, how) in TEXT_ROWS.items() if " " not in model}
    for row, documents in (rows | ({PLAIN_TFIDF: link_prediction.word_bags(space)} if with_baseline else {})).items():
        table = link_prediction.predict(space, documents)
        for metric, column in link_prediction.METRICS.items():
            yield Cell(LINKS, row, metric), Measured(float(table[column].mean()), items=table[column].to_numpy())


def classes(spaces: dict[str, Space]) -> Iterator[tuple[Cell, Measured]]:
    for row, (model, variant) in TEXT_ROWS.items():
        if " " not in model and "product" not in variant:
            classification.classify(spaces[model], variant, result := Result())
            (table,) = result.rows.values()
            right = np.array(table["category"] == table["predicted"], float)[np.argsort(table.index)]
            for score in result.scores:
                yield (
                    Cell(CLASSES, row, score.metric),
                    Measured(score.value or 0, items=right if score.metric == "micro F1" else None),
                )
