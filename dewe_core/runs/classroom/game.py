"""The description game (section 3.5, played live): its rules, and its results as a test set."""

import csv
import hashlib
import math
import random
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

from dewe_core.corpus.stems import stems_of
from dewe_core.errors import DeweError
from dewe_core.runs.classroom import game_store
from dewe_core.runs.classroom.game_store import Judge, Round, Submission
from dewe_core.space.reverse.lookup import Ranking, rank
from dewe_core.space.space import Space
from dewe_core.storage import whole_file

LONGEST_NICKNAME, LONGEST_DESCRIPTION = 20, 200
TRIES = 3
"""For each player and term."""
MOST_TERMS = 12
SECONDS_BETWEEN = 5
"""From one of a player's submissions to the next."""
MOST_A_MINUTE, MOST_A_ROUND = 600, 5000
"""For the whole class. These hold against a script that poses as many players."""

_DECK = 200
_SHORTEST_TELLING_WORD = 4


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
    """Anyone may `submit`. Pages reach the rest through `Actions`."""

    def __init__(self, space_of: Callable[[str], Space], clock: Callable[[], float] = time.monotonic) -> None:
        self._space_of, self._clock = space_of, clock
        self._lock = threading.Lock()
        self._last_minute: deque[tuple[float, str]] = deque()

    def deal(self, names: Sequence[str], judges: list[Judge]) -> None:
        """Start a round, which ends the one before."""
        if not 1 <= len(names) <= MOST_TERMS:
            raise DeweError(f"Deal from 1 to {MOST_TERMS} terms.")
        spaces = [self._space_of(judge.run) for judge in judges]
        if len({space.provenance.corpus for space in spaces}) != 1:
            raise DeweError("The runs of one round must be of one corpus. Choose others under Runs.")
        terms = list(dict.fromkeys(spaces[0].terms[spaces[0].lexicon.require(name)] for name in names))
        for space in spaces:
            for term in terms:
                if space.require_entries().of_term(space.lexicon.require(term)) is None:
                    raise DeweError(f"“{term}” has no entry, so no lookup would ever give it.")
        game_store.add_round(spaces[0].provenance.corpus, terms, judges)

    def submit(self, round_id: int, player: str, nickname: str, term: str, description: str) -> list[Ranking]:
        """Store a description with its ranks. Returns each judge's answer."""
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
            self._require_turn(now, player, nickname, term)
            rankings = [rank(self._judging_space(judge), description, judge.method) for judge in now.judges]
            _require_no_name(rankings[0], term)
            ranks = [each.rank(each.space.lexicon.require(term)) or len(each.space) for each in rankings]
            game_store.add_submission(Submission(now.id, player, nickname, term, description, ranks))
            self._last_minute.append((self._clock(), player))
        return rankings

    def _judging_space(self, judge: Judge) -> Space:
        try:
            return self._space_of(judge.run)
        except DeweError as error:
            raise DeweError(f"This round's {judge.label} run is gone. The teacher must deal again.") from error

    def _require_turn(self, now: Round, player: str, nickname: str, term: str) -> None:
        moment, recent, earlier = self._clock(), self._last_minute, game_store.submissions(now.id)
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


def exported_file(corpus: str) -> Path:
    from dewe_core.evaluation.descriptions import own_folder

    return own_folder() / f"{Path(corpus).name}-class.tsv"


def export(corpus: str) -> int:
    """Write the first tries of every round on a corpus as a description set, with no nicknames. Returns how many."""
    rounds = [each for each in reversed(game_store.rounds()) if each.corpus == corpus]
    tries = first_tries([each for played in rounds for each in game_store.submissions(played.id)])
    if not tries:
        exported_file(corpus).unlink(missing_ok=True)
        return 0
    with whole_file(exported_file(corpus)) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        # Marks before the first word mean nothing to a model, and a spreadsheet would take them for a formula.
        rows = [(each.term, re.sub(r"^[\s=+\-@＝＋－＠]+", "", each.description)) for each in tries]
        csv.writer(stream, delimiter="\t", lineterminator="\n").writerows([("target", "description"), *rows])
    return len(tries)


def remove(played: Round, submission_ids: list[int] | None) -> None:
    """Some submissions, or else the whole round. They leave an exported set too."""
    if submission_ids is None:
        game_store.remove_round(played.id)
    else:
        game_store.remove_submissions(submission_ids)
    if exported_file(played.corpus).exists():
        export(played.corpus)


def _tidy(text: str) -> str:
    """On one line, without the invisible characters that could hide a name or turn the board's text around."""
    return " ".join("".join(letter for letter in text if letter.isprintable() or letter.isspace()).split())


def _require_no_name(ranking: Ranking, term: str) -> None:
    """The name is out in any form or spelling, as are its aliases and, in a name of several words, the longer ones."""
    name = stems_of(re.sub(r" \(.*\)$", "", term))
    telling = {stem for stem in name if len(name) == 1 or len(stem) >= _SHORTEST_TELLING_WORD}
    space = ranking.space
    for word in ranking.reading.words:
        read_as = stems_of(space.terms[word.term]) if word.note and word.term >= 0 else []
        if word.term == space.lexicon.require(term) or telling.intersection(stems_of(word.typed) + read_as):
            raise DeweError(f"“{word.typed}” gives the name away. Describe it in other words.")
