"""Analogies (Mikolov et al. 2013), scored as gensim's `evaluate_word_analogies` scores them."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from dewe_core.arrays import Ints
from dewe_core.corpus.catalog import data_set
from dewe_core.errors import DeweError
from dewe_core.evaluation.similarity import trained_rows
from dewe_core.evaluation.task import OwnFiles, Result, Score, proportion
from dewe_core.space.space import Space
from dewe_core.text_files import read_text

ALL = "all sections"
MOST_TERMS = 300_000
"""Questions and answers are limited to this many of the most frequent terms."""
_WORDS = ["a", "b", "c", "expected"]


def evaluate(space: Space, own: OwnFiles) -> Result:
    return analogies(space, data_set("analogy").require() / "questions-words.txt")


def analogies(space: Space, path: Path) -> Result:
    questions = read_questions(path)
    rows = trained_rows(space, questions[_WORDS].to_numpy().ravel().tolist()).reshape(-1, 4)
    known = ((rows >= 0) & (rows < MOST_TERMS)).all(axis=1)
    asked = questions[known].assign(term=[space.terms[row] for row in _answers(space, rows[known, :3])])
    asked["right"] = [term.upper() == word.upper() for term, word in zip(asked["term"], asked["expected"], strict=True)]
    asked = asked.astype({"right": bool}).sort_values("right", kind="stable")

    result = Result()
    for section, total in {ALL: len(questions), **questions["section"].value_counts(sort=False)}.items():
        answered = asked if section == ALL else asked[asked["section"] == section]
        accuracy = proportion(answered["right"].to_numpy())
        result.scores.append(Score(section, "accuracy", *accuracy, covered=len(answered), total=int(total)))
        result.rows[section, ""] = answered.reset_index(drop=True)
    return result


def read_questions(path: Path) -> pd.DataFrame:
    """A line `: name` starts a section, and every other line has four words."""
    section, questions = "", []
    for number, line in enumerate(read_text(path, largest_mb=20).splitlines(), start=1):
        if line.startswith(":"):
            section = line[1:].strip()
        elif words := line.split():
            if len(words) != 4 or not section:
                raise DeweError(f"{path.name}, line {number}: expected four words, under a line such as “: capitals”.")
            questions.append([section, *words])
    return pd.DataFrame(questions, columns=["section", *_WORDS])


def _answers(space: Space, questions: Ints) -> list[int]:
    """The nearest trained term to each b - a + c, other than those three in any letter case."""
    units, spellings, answers = space.units(slice(MOST_TERMS)), defaultdict(list), []
    for row, term in enumerate(space.terms[:MOST_TERMS]):
        spellings[term.upper()].append(row)
    untrained = np.flatnonzero(~space.trained[:MOST_TERMS])
    for some in np.split(questions, range(256, len(questions), 256)):
        scores = (units[some[:, 1]] - units[some[:, 0]] + units[some[:, 2]]) @ units.T
        scores[:, untrained] = -np.inf
        for of_question, rows in zip(scores, some.tolist(), strict=True):
            of_question[[same for row in rows for same in spellings[space.terms[row].upper()]]] = -np.inf
        answers += scores.argmax(axis=1).tolist()
    return answers
