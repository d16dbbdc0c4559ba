"""The description game's rounds and submissions, in one SQLite file."""

import json
from dataclasses import astuple, dataclass
from typing import NamedTuple

from dewe_core.corpus.identity import Identity
from dewe_core.io.database import Database

_SCHEMA = """
CREATE TABLE IF NOT EXISTS rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT, corpus TEXT NOT NULL, terms TEXT NOT NULL, judges TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS submissions (
    round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE, player TEXT NOT NULL, nickname TEXT NOT NULL,
    term TEXT NOT NULL, description TEXT NOT NULL, ranks TEXT NOT NULL, id INTEGER PRIMARY KEY AUTOINCREMENT
)"""
_CORPUS_KEYS = "ALTER TABLE rounds ADD COLUMN corpus_keys TEXT NOT NULL DEFAULT '[]'"
DATABASE = Database("game.sqlite", steps=(_SCHEMA, _CORPUS_KEYS))


class Judge(NamedTuple):
    """One way to rank the terms for a description: a run, and a method of `rank`."""

    label: str
    color: str
    run: str
    method: str


@dataclass(frozen=True)
class Round:
    id: int
    corpus: Identity
    terms: list[str]
    judges: list[Judge]


@dataclass(frozen=True)
class Submission:
    round: int
    player: str
    nickname: str
    term: str
    description: str
    ranks: list[int]
    """The target's rank under each judge of the round."""
    id: int | None = None


def rounds() -> list[Round]:
    """All the rounds, newest first."""
    return [
        Round(
            number,
            Identity(label, tuple(json.loads(keys))),
            json.loads(terms),
            [Judge(*each) for each in json.loads(judges)],
        )
        for number, label, terms, judges, keys in DATABASE.query("SELECT * FROM rounds ORDER BY id DESC")
    ]


def submissions(round_id: int) -> list[Submission]:
    """The submissions, oldest first."""
    rows = DATABASE.query("SELECT * FROM submissions WHERE round = ? ORDER BY id", round_id)
    return [Submission(row[0], row[1], row[2], row[3], row[4], json.loads(row[5]), row[6]) for row in rows]


def add_round(corpus: Identity, terms: list[str], judges: list[Judge]) -> None:
    row = corpus.label, json.dumps(terms), json.dumps(judges), json.dumps(corpus.keys)
    with DATABASE.transaction() as database:
        database.execute("INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?)", row)


def add_submission(submission: Submission) -> None:
    *fields, ranks, _ = astuple(submission)
    with DATABASE.transaction() as database:
        database.execute("INSERT INTO submissions VALUES (?, ?, ?, ?, ?, ?, NULL)", (*fields, json.dumps(ranks)))


def remove_submissions(ids: list[int]) -> None:
    with DATABASE.transaction() as database:
        database.executemany("DELETE FROM submissions WHERE id = ?", [(each,) for each in ids])


def remove_round(round_id: int) -> None:
    with DATABASE.transaction() as database:
        database.execute("DELETE FROM rounds WHERE id = ?", (round_id,))
