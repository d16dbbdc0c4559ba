"""The reverse dictionary (section 3.5): where does the right term rank for a description?"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dewe_core.analysis.profile import snippet
from dewe_core.arrays import Floats, Ragged
from dewe_core.errors import DeweError
from dewe_core.evaluation.descriptions import DescriptionSet, description_sets, read_descriptions
from dewe_core.evaluation.task import OwnFiles, Result, Score, bootstrap, proportion
from dewe_core.retrieval.lookup import candidate_mask, rank, rank_among
from dewe_core.space.space import Space
from dewe_core.space.text_vectors import compose

SEEN, SEEN_FREQUENT = "seen definitions", "seen, frequent entries"
SEEN_COUNT = 200
FREQUENT = 10
"""Mentions. The paper has no rarer entries."""

VARIANTS = {
    "TF-IDF": ("cosine", "tfidf", "entries"),
    "TF-IDF, all terms": ("cosine", "tfidf", "all"),
    "equal weights": ("cosine", "equal", "entries"),
    "equal weights, all terms": ("cosine", "equal", "all"),
    "product, TF-IDF": ("product", "tfidf", "entries"),
    "product, equal weights": ("product", "equal", "entries"),
    "best answer": ("best", "tfidf", "entries"),
}
"""The method, the weighting and the candidates."""

_SCORES_AT_ONCE = 1 << 24


@dataclass(frozen=True)
class SeenSet(DescriptionSet):
    terms: Ragged
    """The definitions as training read them, which is without the entry's own name."""


def evaluate(space: Space, own: OwnFiles) -> Result:
    files = own.descriptions or description_sets(space.provenance.identity).values()
    sets = [read_descriptions(path) for path in files]
    if (own.seen_too or not own.descriptions) and (space.entries or not sets):
        sets += [seen for frequent in (False, True) if (seen := seen_definitions(space, frequent)).texts]
    result = Result()
    for descriptions in sets:
        for variant, options in VARIANTS.items():
            # Word matching finds a seen definition by its very words, which tests nothing.
            if not (options[0] == "best" and isinstance(descriptions, SeenSet)):
                table = ranks(space, descriptions, *options)
                result.scores += summarize(table, descriptions.name, variant)
                worst_first = table.sort_values("rank", ascending=False, kind="stable", ignore_index=True)
                result.rows[descriptions.name, variant] = worst_first
    return result


def seen_definitions(space: Space, frequent: bool = False, count: int = SEEN_COUNT) -> SeenSet:
    """Entries are drawn by a hash of their titles, so that any two spaces are asked the same."""
    entries = space.require_entries()
    eligible = (entries.definition_terms.lengths > 0) & (space.lexicon.counts[entries.rows] >= FREQUENT * frequent)
    if space.compared is not None:
        eligible &= space.compared[entries.rows]
    titles = {entry: space.terms[entries.rows[entry]] for entry in np.flatnonzero(eligible).tolist()}
    drawn = sorted(titles, key=lambda entry: zlib.crc32(titles[entry].encode(errors="replace")))[:count]
    texts = [snippet(" ".join(entries.senses(entry)), 300) for entry in drawn]
    terms = entries.definition_terms.take(np.array(drawn, np.int64))
    return SeenSet(SEEN_FREQUENT if frequent else SEEN, [titles[entry] for entry in drawn], texts, terms)


def ranks(
    space: Space,
    descriptions: DescriptionSet,
    method: str = "cosine",
    weighting: str = "tfidf",
    candidates: str = "entries",
) -> pd.DataFrame:
    """A row for each description. Columns: target, description, rank, found, mentions, first answer.

    A target that is no candidate or has no vector, or a description with no known word, is not `found` and ranks after
    every candidate.
    """
    allowed = candidate_mask(space, candidates)
    rivals = allowed if space.compared is None else allowed & space.compared
    records = []
    for target, text, scores in zip(
        descriptions.targets,
        descriptions.texts,
        _scores(space, descriptions, method, weighting, candidates),
        strict=True,
    ):
        right = space.rows_of([target] if target in space else target.split("|"))
        right = right[(right >= 0) & allowed[right]]
        mentions = int(space.lexicon.counts[right].max(initial=0))
        place = None if scores is None else rank_among(scores, right, rivals)
        first = None if scores is None else space.terms[np.where(rivals, scores, -np.inf).argmax()]
        records.append((target, text, place or int(rivals.sum()) + 1, place is not None, mentions, first))
    return pd.DataFrame(records, columns=["target", "description", "rank", "found", "mentions", "first answer"])


def hits(table: pd.DataFrame, within: int) -> np.ndarray:
    return (table["found"] & (table["rank"] <= within)).to_numpy()


def summarize(table: pd.DataFrame, test: str, variant: str = "") -> list[Score]:
    estimates = {f"accuracy@{within}": proportion(hits(table, within)) for within in (10, 1, 100)}
    estimates["median rank"] = bootstrap(table["rank"].to_numpy(), np.median)
    estimates["rank standard deviation"] = bootstrap(table["rank"].to_numpy(), np.std)
    covered = int(table["found"].sum())
    return [Score(test, metric, *value, covered, len(table), variant) for metric, value in estimates.items()]


def _scores(
    space: Space, descriptions: DescriptionSet, method: str, weighting: str, candidates: str
) -> Iterator[Floats | None]:
    """Each description's score for each term, or None if it has no known word."""
    if method == "best":
        for text in descriptions.texts:
            try:
                yield rank(space, text, method, weighting, candidates).scores
            except DeweError:
                yield None
        return
    texts = descriptions.terms if isinstance(descriptions, SeenSet) else space.reader.read_all(descriptions.texts)
    texts = texts.where(space.trained[texts.values])
    queries = compose(texts, space.lexicon, space.vectors, weighting, "product" if method == "product" else "sum")
    step, untrained = max(_SCORES_AT_ONCE // len(space), 1), np.flatnonzero(~space.trained)
    for first in range(0, len(queries), step):
        cosines = space.cosines(queries[first : first + step])
        cosines[:, untrained] = -np.inf
        for scores, known in zip(cosines, texts.lengths[first:], strict=False):
            yield scores if known else None
