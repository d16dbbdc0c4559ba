"""A ranking as a writer reads it: a row for each meaning."""

from typing import NamedTuple

import numpy as np

from dewe_core.retrieval.ranking import Ranking

_MOST_SYNONYMS = 6


class ResultRow(NamedTuple):
    term: str
    part_of_speech: str
    definition: str
    synonyms: list[str]


def result_rows(ranking: Ranking, count: int) -> list[ResultRow]:
    """A term that is shown as an earlier one's synonym has no row of its own. The typed words are left out."""
    space, query, rows = ranking.space, ranking.query, list[ResultRow]()
    leading = [space.terms[row] for row in ranking.best(4 * count).tolist()]
    places = {term: place for place, term in enumerate(leading)}
    typed = {space.terms[word.term] for word in query.words if query.is_spelled_out(word)}
    shown = typed - set(leading[:1])
    for term in leading:
        if term not in shown and len(rows) < count:
            row = space.lexicon.require(term)
            synonyms = [other for other in ranking.synonyms(row) if other not in shown]
            synonyms = sorted(synonyms, key=lambda other: places.get(other, np.inf))[:_MOST_SYNONYMS]
            rows.append(ResultRow(term, ranking.part_of_speech(row), ranking.definition(row), synonyms))
            shown |= {term, *synonyms}
    return rows
