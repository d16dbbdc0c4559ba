"""The reverse dictionary (section 3.5): where does the right term rank for a description?"""

import zlib
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dewe_core.analysis.profile import snippet
from dewe_core.arrays import Ints, Ragged
from dewe_core.errors import require_choice
from dewe_core.evaluation.descriptions import DescriptionSet, as_descriptions, description_sets
from dewe_core.evaluation.intervals import bootstrap, proportion
from dewe_core.evaluation.paired import Sample
from dewe_core.evaluation.task import OwnFiles, Result, Score
from dewe_core.retrieval.best_answer import BestAnswer
from dewe_core.retrieval.cosine import Cosine
from dewe_core.retrieval.query import Query
from dewe_core.retrieval.ranking import rank_each, rank_known
from dewe_core.retrieval.scoring import Candidates, Scorer
from dewe_core.space.space import Space

SEEN, SEEN_FREQUENT = "seen definitions", "seen, frequent entries"
SEEN_COUNT = 200
FREQUENT = 10
"""Mentions. The paper has no rarer entries."""

VARIANTS: dict[str, tuple[Scorer, str]] = {
    "TF-IDF": (Cosine(), "entries"),
    "TF-IDF, all terms": (Cosine(), "all"),
    "equal weights": (Cosine("equal"), "entries"),
    "equal weights, all terms": (Cosine("equal"), "all"),
    "product, TF-IDF": (Cosine("tfidf", "product"), "entries"),
    "product, equal weights": (Cosine("equal", "product"), "entries"),
    "best answer": (BestAnswer(), "entries"),
}
"""The scorer and the candidates."""


@dataclass(frozen=True)
class SeenSet(DescriptionSet):
    terms: Ragged
    """The definitions as training read them, which is without the entry's own name."""


def evaluate(space: Space, own: OwnFiles) -> Result:
    files = own.descriptions or description_sets(space.provenance.identity).values()
    sets = list(map(as_descriptions, files))
    if (own.seen_too or not own.descriptions) and (space.entries or not sets):
        sets += [seen for frequent in (False, True) if (seen := seen_definitions(space, frequent)).texts]
    result = Result()
    wanted = VARIANTS if own.variant is None else [own.variant or next(iter(VARIANTS))]
    for descriptions in sets:
        for variant in wanted:
            scorer, among = VARIANTS[require_choice("variant", variant, VARIANTS)]
            # Word matching finds a seen definition by its very words, which tests nothing.
            if scorer.literal or not isinstance(descriptions, SeenSet):
                table = ranks(space, descriptions, scorer, among)
                samples = _samples(table)
                for score in summarize(table, descriptions.name, variant):
                    result.add(score, samples[score.metric])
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
    space: Space, descriptions: DescriptionSet, scorer: Scorer | None = None, among: str = "entries"
) -> pd.DataFrame:
    """A row for each description. Columns: target, description, rank, found, mentions, first answer.

    A target that is no candidate or has no vector, or a description with no known word, is not `found` and ranks after
    every candidate. The scorer is the paper's unless another is given.
    """
    scorer, candidates = scorer or Cosine(), Candidates(space, among)
    allowed = candidates.terms
    last = np.count_nonzero(allowed if space.compared is None else allowed & space.compared) + 1
    if isinstance(descriptions, SeenSet):
        seen = descriptions.terms.where(space.trained[descriptions.terms.values])
        queries = [Query.of_terms(space.lexicon, seen[place].tolist()) for place in range(len(seen))]
        rankings = rank_known(queries, scorer, candidates)
    else:
        rankings = rank_each(space, descriptions.texts, scorer, among)
    records = []
    for target, text, ranking in zip(descriptions.targets, descriptions.texts, rankings, strict=True):
        right = right_answers(space, target)
        right = right[allowed[right]]
        mentions = int(space.lexicon.counts[right].max(initial=0))
        place = ranking and ranking.rank(right)
        first = ranking and space.terms[ranking.rivals.argmax()]
        records.append((target, text, place or last, place is not None, mentions, first))
    return pd.DataFrame(records, columns=["target", "description", "rank", "found", "mentions", "first answer"])


def right_answers(space: Space, target: str) -> Ints:
    names = [target] if target in space else target.split("|")
    # In vectors that were lent a dictionary, an entry's alias may be a term of its own too.
    rows = np.union1d(space.rows_of(names), [space.lexicon.aliases.get(name, -1) for name in names])
    return rows[rows >= 0]


def hits(table: pd.DataFrame, within: int) -> np.ndarray:
    return (table["found"] & (table["rank"] <= within)).to_numpy()


def summarize(table: pd.DataFrame, test: str, variant: str = "") -> list[Score]:
    estimates = {
        metric: bootstrap(values, sample.statistic) if sample.statistic else proportion(values)
        for metric, sample in _samples(table).items()
        for values in [sample.values.to_numpy()]
    }
    covered = int(table["found"].sum())
    return [Score(test, metric, *value, covered, len(table), variant) for metric, value in estimates.items()]


def _samples(table: pd.DataFrame) -> dict[str, Sample]:
    """For each metric. A question is known by its target, since two runs may draw different seen definitions."""
    index = pd.MultiIndex.from_arrays([table["target"], table.groupby("target").cumcount()])
    samples = {f"accuracy@{within}": Sample(pd.Series(hits(table, within), index)) for within in (10, 1, 100)}
    places = table["rank"].set_axis(index)
    return samples | {"median rank": Sample(places, np.median), "rank standard deviation": Sample(places, np.std)}
