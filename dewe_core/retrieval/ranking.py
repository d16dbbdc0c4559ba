"""From a description to the terms that it describes. Lookups, evaluation, the game and the benchmarks all rank here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from dewe_core.arrays import Floats, Ints, top
from dewe_core.errors import require_choice, require_count
from dewe_core.retrieval import thesaurus
from dewe_core.retrieval.best_answer import BestAnswer
from dewe_core.retrieval.cosine import Cosine
from dewe_core.retrieval.filters import Filters
from dewe_core.retrieval.intents import Intent, understand
from dewe_core.retrieval.query import Query, parse, require_text
from dewe_core.retrieval.scoring import OF_THE_ENTRY, Candidates, Scorer, Scores, Share
from dewe_core.space.space import Space

if TYPE_CHECKING:
    import pandas as pd

METHODS = ("best", "cosine", "product")

_SYNONYM_BONUS = 4
"""What the best synonym gains, in the re-ranker's units."""


def scorer_for(method: str = "best", weighting: str = "tfidf") -> Scorer:
    if require_choice("method", method, METHODS) == "best":
        return BestAnswer(weighting)
    return Cosine(weighting, "sum" if method == "cosine" else "product")


@dataclass(frozen=True)
class Ranking:
    """The answer to one description."""

    space: Space
    query: Query
    account: Scores
    """What the scorer gave."""
    scores: Floats
    """For each term. Minus infinity for one that is no candidate."""
    adjusted: dict[int, str] = field(default_factory=dict)
    """The terms whose scores differ from the scorer's, each with the reason."""

    @property
    def vector(self) -> Floats:
        return Cosine().vectors(self.space, [self.query])[0]

    @property
    def rivals(self) -> Floats:
        """The scores of the terms that compete, which in a comparison are those that every run has."""
        compared = self.space.compared
        return self.scores if compared is None else np.where(compared, self.scores, -np.inf)

    def best(self, k: int) -> Ints:
        return top(self.rivals, require_count(k))

    def rank(self, right: int | Ints) -> int | None:
        """Of the best of some terms, from 1, with ties counted against it. None if none of them is a candidate."""
        best = np.max(self.scores[right], initial=-np.inf)
        ahead = self.rivals >= best
        ahead[right] = False
        return 1 + int(np.count_nonzero(ahead)) if best > -np.inf else None

    def table(self, k: int, *, details: bool = False) -> pd.DataFrame:
        """Columns: term, score. With `details` also part_of_speech, definition and synonyms."""
        rows = self.best(k)
        table = self.space.table(rows, self.scores[rows])
        if details:
            table["part_of_speech"] = [self.part_of_speech(row) for row in rows.tolist()]
            table["definition"] = [self.definition(row) for row in rows.tolist()]
            table["synonyms"] = [self.synonyms(row) for row in rows.tolist()]
        return table

    def senses(self, row: int) -> list[int]:
        """The numbers of a term's senses, from the one that fits best if the scorer can tell."""
        entries, ranked = self.space.entries, self.account.senses(row)
        if ranked is not None and row not in self.query.terms:
            return ranked.tolist()
        entry = entries.of_term(row) if entries else None
        return list(entries.sense_numbers(entry)) if entries and entry is not None else []

    def definition(self, row: int) -> str:
        return next((self.space.require_entries().definitions[sense] for sense in self.senses(row)), "")

    def part_of_speech(self, row: int) -> str:
        return next((self.space.require_entries().parts_of_speech[sense] for sense in self.senses(row)), "")

    def synonyms(self, row: int) -> list[str]:
        return thesaurus.shown_synonyms(self.space, senses[0]) if (senses := self.senses(row)) else []

    def why(self, row: int) -> pd.DataFrame:
        """A term's score split into shares that add up to it. Columns: part, kind, share."""
        import pandas as pd

        shares = self.account.shares(row)
        if abs(rest := float(self.scores[row]) - sum(each.share for each in shares)) > 1e-3 and np.isfinite(rest):
            shares.append(Share(self.adjusted.get(row, "its score as a whole"), OF_THE_ENTRY, rest))
        return pd.DataFrame(shares, columns=list(Share._fields))


def rank(
    space: Space, text: str, scorer: Scorer | None = None, among: str = "entries", filters: Filters | None = None
) -> Ranking:
    """The scorer is the best answer unless another is given. With a filter on spelling, the text may be empty."""
    scorer = scorer or BestAnswer()
    intent = Intent(text) if scorer.literal else understand(space, require_text(text))
    filters = filters or Filters()
    if intent.pattern:
        filters = replace(filters, pattern=intent.pattern)
    candidates = Candidates(space, among, filters)
    query = parse(space, intent.description, repair=not scorer.literal)
    if filters != Filters() and not intent.description.strip():
        return _by_frequency(query, candidates)
    if not scorer.literal:
        return _answer(intent, query.require_known(), scorer, candidates)
    (account,) = scorer.score([query.require_known()], candidates)
    return Ranking(space, query, account, account.values)


def rank_each(space: Space, texts: Sequence[str], scorer: Scorer, among: str = "entries") -> Iterator[Ranking | None]:
    """As `rank`, with None for a text that has no known word."""
    candidates = Candidates(space, among)
    if scorer.literal:
        yield from rank_known([parse(space, text, repair=False) for text in texts], scorer, candidates)
        return
    for text in texts:
        intent = understand(space, text)
        known = intent.pattern or parse(space, intent.description).is_readable
        yield rank(space, text, scorer, among) if known else None


def rank_known(queries: Sequence[Query], scorer: Scorer, candidates: Candidates) -> Iterator[Ranking | None]:
    """For a literal scorer, which can take many queries at once."""
    accounts = scorer.score([query for query in queries if query.is_readable], candidates)
    for query in queries:
        account = next(accounts) if query.is_readable else None
        yield Ranking(candidates.space, query, account, account.values) if account else None


def _answer(intent: Intent, query: Query, scorer: Scorer, candidates: Candidates) -> Ranking:
    space = candidates.space
    named = [word.term for word in query.words if query.is_spelled_out(word)]
    first, reason, synonyms = _from_the_dictionary(space, intent, named)
    if intent.opposite_of is not None and first and space.trained[opposite := next(iter(first))]:
        # The rest of the list is then about the opposite, and not about the word that was typed.
        query = Query.of_terms(space.lexicon, [opposite])

    (account,) = scorer.score([query], candidates)
    scores, adjusted = account.values.copy(), dict.fromkeys(synonyms, "being a synonym")
    for row, weight in synonyms.items():
        scores[row] += _SYNONYM_BONUS * weight
    adjusted |= dict.fromkeys(_keep_from_first_place(scores, named + account.named()), "kept from first place")
    leader = scores.max()
    for row, weight in first.items():
        if scores[row] > -np.inf:
            scores[row], adjusted[row] = leader + weight, reason
    return Ranking(space, query, account, scores, adjusted)


def _from_the_dictionary(
    space: Space, intent: Intent, named: list[int]
) -> tuple[dict[int, float], str, dict[int, float]]:
    """The terms that come first, the reason, and the synonyms to raise. Each term has a weight."""
    if not (entries := space.entries):
        return {}, "", {}

    def by_row(weights: dict[int, float]) -> dict[int, float]:
        return {int(entries.rows[entry]): weight for entry, weight in weights.items()}

    if intent.opposite_of is not None and (opposites := thesaurus.antonyms(entries, intent.opposite_of)):
        return by_row(opposites), "being the opposite", by_row(thesaurus.all_synonyms(entries, next(iter(opposites))))
    if (entry := intent.synonym_of) is not None:
        is_alias = entries.rows[entry] not in named
        return by_row({entry: 1} if is_alias else {}), "its alias", by_row(thesaurus.all_synonyms(entries, entry))
    return {}, "", {}


def _by_frequency(query: Query, candidates: Candidates) -> Ranking:
    space = candidates.space
    # Imported vectors have no counts, but their terms too are in order of frequency.
    scores = np.where(candidates.terms, np.log(len(space) / np.arange(1, len(space) + 1)), -np.inf)
    return Ranking(space, query, Scores(scores), scores)


def _keep_from_first_place(scores: Floats, rows: list[int]) -> list[int]:
    """Returns those of the rows that had to give way."""
    theirs = scores[rows]
    scores[rows] = -np.inf
    leader = scores.max()
    ahead = np.flatnonzero((theirs >= leader) & (leader > -np.inf))
    # They keep their order, just behind the leader.
    theirs[ahead] = leader - 1e-3 / (1 + theirs[ahead] - leader)
    scores[rows] = theirs
    return [rows[place] for place in ahead]
