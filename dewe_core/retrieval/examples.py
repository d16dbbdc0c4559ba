"""Something to start from, so that no page opens empty."""

import re

from dewe_core.corpus.catalog import catalog
from dewe_core.retrieval.query import parse
from dewe_core.space.space import Space


def example_term(space: Space) -> str:
    """The catalog's choice for this corpus, or the most linked entry, or a fairly frequent word."""
    data_set = catalog().get(space.provenance.corpus)
    if data_set and space.has_vector(data_set.example_term):
        return data_set.example_term
    if space.entries and len(trained := space.entries.most_linked[space.trained[space.entries.most_linked]]):
        return space.terms[trained[0]]
    start = min(int(space.trained.sum()) // 4, 200)
    return next((term for term in space.terms[start:] if term.isalpha() and len(term) > 3), space.terms[start])


def example_description(space: Space) -> str:
    data_set = catalog().get(space.provenance.corpus)
    if data_set and data_set.example_description:
        return data_set.example_description
    term = example_term(space)
    opening = re.sub(rf"(?i)\b{re.escape(term)}\b", "", "".join(space.definitions(term)[:1])).split()[:12]
    if parse(space, " ".join(opening)).terms:
        return " ".join(opening)
    return " ".join(space.neighbors(term, 3)["term"]) or term
