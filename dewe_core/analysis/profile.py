"""What is known of one term, and how some spaces differ on it."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from dewe_core.arrays import Ints
from dewe_core.corpus.category_names import plain_name
from dewe_core.errors import UntrainedTermError
from dewe_core.space.measures import NOT_FOR_LIN, can_measure
from dewe_core.space.space import Space

if TYPE_CHECKING:
    import pandas as pd


def categories(space: Space, row: int) -> list[str]:
    entry = space.entries.of_term(row) if space.entries else None
    return list(map(plain_name, space.entries.categories[entry])) if space.entries and entry is not None else []


def summary(space: Space, row: int) -> str:
    """One line on a term: what it is, how frequent, and its other names."""
    count, aliases = int(space.lexicon.counts[row]), [name for name, to in space.lexicon.aliases.items() if to == row]
    facts = []
    if space.lexicon.counts[0]:
        facts.append("An entry" if space.definitions(space.terms[row]) else "An ordinary word with no definition")
        facts.append({0: "never mentioned", 1: "mentioned once"}.get(count, f"mentioned {count:,} times"))
    facts += [", ".join(categories(space, row)[:3]), f"also called {', '.join(aliases[:5])}" if aliases else ""]
    return " · ".join(filter(None, facts))


def snippet(definition: str, length: int = 160) -> str:
    text = " ".join(definition[: 2 * length].split())
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0] + " …"


def term_table(space: Space, rows: Ints) -> pd.DataFrame:
    """Columns: term, mentions, category, definition."""
    import pandas as pd

    terms = [space.terms[row] for row in rows.tolist()]
    return pd.DataFrame(
        {
            "term": terms,
            "mentions": space.lexicon.counts[rows],
            "category": [next(iter(categories(space, row)), "") for row in rows.tolist()],
            "definition": [snippet("".join(space.definitions(term)[:1])) for term in terms],
        }
    )


def why_no_neighbors(space: Space, name: str) -> str:
    """The reason why `neighbors_side_by_side` gave None for this space."""
    if _has_neighbors(space, name):
        return NOT_FOR_LIN
    if name in space:
        return str(UntrainedTermError(space.terms[space.lexicon.require(name)]))
    return f"In this run, “{name}” is {space.lexicon.why_unknown(name)}."


def neighbors_side_by_side(
    spaces: Sequence[Space], name: str, k: int, measure: str = "cosine"
) -> list[pd.DataFrame | None]:
    """Each space's neighbors, or None if it has no vector or lacks the measure. `found by` says how many agree."""
    tables = [
        space.neighbors(name, k, measure)
        if _has_neighbors(space, name) and can_measure(space.vectors, measure)
        else None
        for space in spaces
    ]
    found = [table for table in tables if table is not None]
    votes = Counter(term for table in found for term in table["term"])
    if len(found) > 1:
        for table in found:
            agreeing = np.array([votes[term] for term in table["term"]])
            table["found by"] = np.select([agreeing == 1, agreeing == len(found)], ["only this", "all"], "some")
    return tables


def _has_neighbors(space: Space, name: str) -> bool:
    return space.has_vector(name) or space.can_compose(name)
