"""The description game (section 3.5, played live): dealing and taking turns."""

import hashlib
import math
import random
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache

from dewe_core.classroom import fair_play, game_store
from dewe_core.classroom.game_store import Judge, Submission
from dewe_core.errors import DeweError
from dewe_core.retrieval.query import parse
from dewe_core.retrieval.ranking import Ranking, rank, scorer_for
from dewe_core.runs.evaluations import of_one_corpus
from dewe_core.space.like_for_like import for_lookups
from dewe_core.space.space import Space

LONGEST_NICKNAME, LONGEST_DESCRIPTION = 20, 200
TRIES = 3
"""How many tries a player has at each term."""
MOST_TERMS = 12
SECONDS_BETWEEN = 5
"""The least time between two submissions of one player."""
MOST_A_MINUTE, MOST_A_ROUND = 600, 5000
"""Limits for the whole class, which stop a script that poses as many players."""

_DECK = 200


def deck(space: Space) -> list[str]:
    """The entries that a class is likeliest to know."""
    return [space.terms[row] for row in space.require_entries().most_linked[:_DECK].tolist()]


def shuffled_hand(space: Space, count: int = 5) -> list[str]:
    terms = deck(space)
    return random.sample(terms, min(count, len(terms)))


def player_id(browser: str, nickname: str) -> str:
    """Outside class, players take turns at one browser, and only their nicknames tell them apart."""
    return hashlib.sha256((browser or _tidy(nickname).casefold()).encode(errors="replace")).hexdigest()[:16]


class Game:
    """Anyone may call `submit`. Pages call the other methods through `Actions`."""

    def __init__(self, space_of: Callable[[str], Space], clock: Callable[[], float] = time.monotonic) -> None:
        self._space_of, self._clock = space_of, clock
        self._lock = threading.Lock()
        self._last_minute: deque[tuple[float, str]] = deque()
        self._like_for_like = lru_cache(1)(lambda *spaces: for_lookups(spaces))

    def deal(self, names: Sequence[str], judges: list[Judge]) -> None:
        """Start a round, which ends the one before."""
        if not 1 <= len(names) <= MOST_TERMS:
            raise DeweError(f"Deal from 1 to {MOST_TERMS} terms.")
        own = [self._space_of(judge.run) for judge in judges]
        spaces = self._like_for_like(*own)
        if not of_one_corpus(own):
            raise DeweError("The runs of one round must be of one corpus. Choose others under Runs.")
        terms = list(dict.fromkeys(spaces[0].terms[spaces[0].lexicon.require(name)] for name in names))
        for space in spaces:
            for term in terms:
                if space.require_entries().of_term(space.lexicon.require(term)) is None:
                    raise DeweError(f"“{term}” has no entry, so no lookup would ever give it.")
        game_store.add_round(next(space for space in own if space.entries).provenance.identity, terms, judges)

    def submit(self, round_id: int, player: str, nickname: str, term: str, description: str) -> list[Ranking | None]:
        """Store a description with its ranks. Returns each judge's answer, or None if it knows none of the words."""
        nickname, description = _tidy(nickname), _tidy(description)
        for text, name, most in (
            (nickname, "nickname", LONGEST_NICKNAME),
            (description, "description", LONGEST_DESCRIPTION),
        ):
            if not 1 <= len(text) <= most:
                raise DeweError(f"Write a {name} of 1 to {most} characters.")
        with self._lock:
            now = next(iter(game_store.rounds()), None)
            if now is None or now.id != round_id or term not in now.terms:
                raise DeweError("That round is over.")
            earlier = game_store.submissions(now.id)
            self._require_turn(earlier, player, nickname, term)
            spaces = self._like_for_like(*map(self._judging_space, now.judges))
            fair_play.require_no_name(spaces[-1], term, description)
            fair_play.require_no_copy(spaces[-1].lexicon, earlier, player, term, description)
            rankings = _rankings(spaces, now.judges, description)
            ranks = [
                (ranking and ranking.rank(space.lexicon.require(term))) or len(space)
                for ranking, space in zip(rankings, spaces, strict=True)
            ]
            game_store.add_submission(Submission(now.id, player, nickname, term, description, ranks))
            self._last_minute.append((self._clock(), player))
        return rankings

    def _judging_space(self, judge: Judge) -> Space:
        try:
            return self._space_of(judge.run)
        except DeweError as error:
            raise DeweError(f"This round's {judge.label} run is gone. The teacher must deal again.") from error

    def _require_turn(self, earlier: list[Submission], player: str, nickname: str, term: str) -> None:
        moment, recent = self._clock(), self._last_minute
        while recent and recent[0][0] < moment - 60:
            recent.popleft()
        if any(each.nickname.casefold() == nickname.casefold() and each.player != player for each in earlier):
            raise DeweError(f"Someone else is playing as “{nickname}”. Choose another nickname.")
        if sum(each.player == player and each.term == term for each in earlier) >= TRIES:
            raise DeweError(f"You have had your {TRIES} tries at “{term}”. Choose another term.")
        if (wait := max((at + SECONDS_BETWEEN - moment for at, who in recent if who == player), default=0)) > 0:
            raise DeweError(f"Not so fast. Send it again in {math.ceil(wait)} s.")
        if len(recent) >= MOST_A_MINUTE:
            raise DeweError("The class is sending too much at once. Try again in a moment.")
        if len(earlier) >= MOST_A_ROUND:
            raise DeweError(f"This round is full, at {MOST_A_ROUND:,} descriptions. The teacher must deal again.")


def first_tries(submissions: Sequence[Submission]) -> list[Submission]:
    """A later try is written with the models' answers in view, so only the first is a fair test of them."""
    first: dict[tuple[int, str, str], Submission] = {}
    for each in submissions:
        first.setdefault((each.round, each.player, each.term), each)
    return list(first.values())


def _rankings(spaces: Sequence[Space], judges: Sequence[Judge], description: str) -> list[Ranking | None]:
    queries = [
        parse(space, description, repair=judge.method == "best") for space, judge in zip(spaces, judges, strict=True)
    ]
    max(queries, key=lambda query: len(query.terms)).require_known()
    return [
        rank(space, description, scorer_for(judge.method)) if query.terms else None
        for space, judge, query in zip(spaces, judges, queries, strict=True)
    ]


def _tidy(text: str) -> str:
    """The text on one line, without invisible characters that could hide a name or reverse the board's text."""
    return " ".join("".join(letter for letter in text if letter.isprintable() or letter.isspace()).split())
