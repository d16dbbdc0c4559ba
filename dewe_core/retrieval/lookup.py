"""The reverse dictionary: from a description to the terms that it describes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from dewe_core.arrays import Floats, Ints, Mask, Ragged, top
from dewe_core.errors import require_choice, require_count
from dewe_core.retrieval.filters import Filters
from dewe_core.retrieval.query import Reading
from dewe_core.retrieval.reranker import WEIGHTS, Evidence
from dewe_core.space.text_vectors import compose

if TYPE_CHECKING:
    import pandas as pd

    from dewe_core.space.space import Space

METHODS = ("best", "cosine", "product")
CANDIDATES = ("entries", "all")

_FAME = "being well known"
_NOT_A_WORD = {
    "mentions": _FAME,
    "mentions squared": _FAME,
    "senses": _FAME,
    "sense order": "a later sense",
    "linked": "its links",
    "named": "being named",
}


@dataclass(frozen=True)
class Ranking:
    """The answer to one description."""

    space: Space
    reading: Reading
    clues: Floats
    """What each typed word adds to the description's vector."""
    scores: Floats
    """For each term. Minus infinity for one that is no candidate."""
    evidence: Evidence | None
    held_back: list[int]
    """The terms that would have led, if the description had not named them."""

    @property
    def vector(self) -> Floats:
        return self.clues.sum(axis=0)

    @property
    def rivals(self) -> Floats:
        """The scores of the terms that compete, which in a comparison are those that every run has."""
        compared = self.space.compared
        return self.scores if compared is None else np.where(compared, self.scores, -np.inf)

    def best(self, k: int) -> Ints:
        return top(self.rivals, require_count(k))

    def table(self, k: int) -> pd.DataFrame:
        rows = self.best(k)
        return self.space.table(rows, self.scores[rows])

    def rank(self, row: int) -> int | None:
        """From 1, with ties counted against the term. None if it is no candidate."""
        return rank_among(self.scores, np.array([row]), self.space.compared)

    def definition(self, row: int) -> str:
        """The sense of a term that fits best, or else its first."""
        entries, place = self.space.entries, self._place(row)
        if entries and self.evidence and place is not None:
            return entries.definitions[self.evidence.senses[place]]
        return next(iter(self.space.definitions(self.space.terms[row])), "")

    def why(self, row: int) -> pd.DataFrame:
        """A term's score split into shares that add up to it. Columns: part, kind, share."""
        import pandas as pd

        by_word: dict[str, Floats] = {"vectors": self.clues @ self.space.units(row)}
        others: dict[str, float] = {}
        if self.evidence and (place := self._place(row)) is not None:
            by_word = {name: WEIGHTS[name] * shares[:, place] for name, shares in self.evidence.by_word.items()}
            by_word["vectors"] = by_word.pop("cosine") + by_word.pop("one word only")
            for name, values in self.evidence.by_entry.items():
                others[_NOT_A_WORD[name]] = others.get(_NOT_A_WORD[name], 0) + WEIGHTS[name] * values[place]
        parts = [
            (word.typed, kind, float(share))
            for kind, shares in by_word.items()
            for word, share in zip(self.reading.words, shares, strict=True)
        ]
        parts += [(name, "the term itself", float(share)) for name, share in others.items() if share]
        if abs(rest := self.scores[row] - sum(share for _, _, share in parts)) > 1e-5 and np.isfinite(rest):
            # Beyond the shortlist, the blend keeps no account of a score.
            cause = "kept from first place" if row in self.held_back else "same words and fame"
            parts.append((cause, "the term itself", float(rest)))
        return pd.DataFrame(parts, columns=["part", "kind", "share"])

    def _place(self, row: int) -> int | None:
        """Where a term is in the evidence."""
        if self.evidence is None:
            return None
        places = np.flatnonzero(self.space.require_entries().rows[self.evidence.entries] == row)
        return int(places[0]) if len(places) else None


def rank(
    space: Space,
    text: str,
    method: str = "best",
    weighting: str = "tfidf",
    candidates: str = "entries",
    filters: Filters | None = None,
) -> Ranking:
    """`cosine` is the paper's method: the weighted sum of the words (Eq. 4), and each candidate's cosine to it.
    `product` is its baseline, which multiplies the words instead.

    Both take the words just as they are typed, and give only terms that have a vector.

    `best` repairs unknown words, and adds what `Blend` knows, where the space has definitions. So it can find an
    entry by the words of its definition alone. It never leads with a word of the description.
    """
    require_choice("method", method, METHODS)
    reading = space.reader.read(text, repair=method == "best").require_known()
    clues = reading.weights(weighting)[:, None] * space.vectors[[word.term for word in reading.words]]
    if method == "product":  # No word has a share of its own in a product, so each gets the same.
        product = compose(Ragged.of([reading.terms]), space.lexicon, space.vectors, weighting, "product")
        clues = np.repeat(product, len(clues), axis=0)
    clues /= np.linalg.norm(clues.sum(axis=0)) or 1
    cosines = space.cosines(clues.sum(axis=0))

    filters = filters or Filters()
    allowed = filters.terms(space) & candidate_mask(space, candidates)
    scores, evidence, held_back = np.where(allowed & space.trained, cosines, -np.inf), None, []
    if method == "best":
        named = [word.term for word in reading.words if reading.is_spelled_out(word)]
        if space.entries and space.blend:
            rows = space.entries.rows
            scores[rows], evidence = space.blend.score(
                reading, clues, cosines[rows], allowed[rows], filters.senses(space)
            )
            named += rows[evidence.entries[evidence.by_entry["named"] > 0]].tolist()
        held_back = _keep_from_first_place(scores, named)
    return Ranking(space, reading, clues, scores, evidence, held_back)


def rank_among(scores: Floats, right: Ints, rivals: Mask | None) -> int | None:
    """The rank of the best of the right answers, from 1. Ties count against it. None if none of them has a score."""
    best = scores[right].max(initial=-np.inf)
    ahead = scores >= best if rivals is None else (scores >= best) & rivals
    ahead[right] = False
    return 1 + int(np.count_nonzero(ahead)) if best > -np.inf else None


def candidate_mask(space: Space, candidates: str) -> np.ndarray:
    """A space with no entries offers all its terms."""
    everything = require_choice("candidates", candidates, CANDIDATES) == "all" or not space.entries
    mask = np.full(len(space), everything)
    if space.entries:
        mask[space.entries.rows] = True
    return mask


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
