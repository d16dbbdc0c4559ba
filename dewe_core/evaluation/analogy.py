"""Analogies (Mikolov et al. 2013), scored as gensim's `evaluate_word_analogies` scores them."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from dewe_core.arrays import Ints
from dewe_core.composition.arithmetic import analogy_terms, weighted_sum
from dewe_core.corpus.catalog import data_set
from dewe_core.errors import NEVER_SEEN, DeweError
from dewe_core.evaluation.intervals import proportion
from dewe_core.evaluation.paired import Sample
from dewe_core.evaluation.task import OwnFiles, Result, Score
from dewe_core.evaluation.term_matching import known_rows
from dewe_core.io.text_files import read_text
from dewe_core.space.space import Space

ALL = "all sections"
MOST_TERMS = 300_000
"""Questions and answers are limited to this many of the most frequent terms."""
_WORDS = ["a", "b", "c", "expected"]
_BATCH = 256


def evaluate(space: Space, own: OwnFiles) -> Result:
    return analogies(space, data_set("analogy").require() / "questions-words.txt")


def analogies(space: Space, path: Path) -> Result:
    questions = read_questions(path)
    rows = known_rows(space, questions[_WORDS].to_numpy().ravel().tolist()).reshape(-1, 4)
    candidates = (np.arange(len(space)) if space.compared is None else np.flatnonzero(space.compared))[:MOST_TERMS]
    known = np.isin(rows, candidates).all(axis=1)
    answers = _answers(space, rows[known, :3], candidates[space.trained[candidates]])
    right = [
        answer >= 0 and _caseless(space, answer) == _caseless(space, expected)
        for answer, expected in zip(answers.tolist(), rows[known, 3].tolist(), strict=True)
    ]
    terms = [space.terms[answer] if answer >= 0 else f"({NEVER_SEEN})" for answer in answers.tolist()]
    asked = questions[known].assign(term=terms, right=np.array(right, bool)).sort_values("right", kind="stable")

    result = Result()
    for section, total in {ALL: len(questions), **questions["section"].value_counts(sort=False)}.items():
        answered = asked if section == ALL else asked[asked["section"] == section]
        accuracy = proportion(answered["right"].to_numpy())
        score = Score(section, "accuracy", *accuracy, covered=len(answered), total=int(total))
        result.add(score, Sample(answered["right"].sort_index()))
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


def _answers(space: Space, questions: Ints, candidates: Ints) -> Ints:
    """The nearest candidate to each b - a + c, other than those three in any letter case.

    It is -1 if one of the three is untrained, or if no other candidate is left.
    """
    units, places, answers = space.units(candidates), defaultdict(list), np.full(len(questions), -1)
    for place, row in enumerate(candidates.tolist()):
        places[_caseless(space, row)].append(place)
    answerable = np.flatnonzero(space.trained[questions].all(axis=1))
    for start in range(0, len(answerable), _BATCH):
        batch = answerable[start : start + _BATCH]
        scores = weighted_sum(space, *analogy_terms(*questions[batch].T)).astype(np.float32) @ units.T
        for of_question, rows in zip(scores, questions[batch].tolist(), strict=True):
            of_question[[place for row in rows for place in places[_caseless(space, row)]]] = -np.inf
        best = scores.argmax(axis=1)
        answers[batch] = np.where(scores[np.arange(len(batch)), best] > -np.inf, candidates[best], -1)
    return answers


def _caseless(space: Space, row: int) -> str:
    return space.lexicon.tokenizer.caseless(space.terms[row]).replace("_", " ")
