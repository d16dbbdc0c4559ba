"""A round's results as tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dewe_core.classroom.game import first_tries
from dewe_core.classroom.game_store import Round, Submission

POINTS_HELP = "Each model gives 3 points for rank 1, and 1 for the top 10. Your best try at each term counts."
HIDDEN = "(hidden)"


def points(submission: Submission) -> int:
    return sum(3 if rank == 1 else rank <= 10 for rank in submission.ranks)


def players(submissions: Sequence[Submission]) -> pd.DataFrame:
    """The leader first. Columns: nickname, points, terms."""
    nicknames = {each.player: each.nickname for each in submissions}
    best: dict[str, dict[str, int]] = {player: {} for player in nicknames}
    for each in submissions:
        best[each.player][each.term] = max(best[each.player].get(each.term, 0), points(each))
    rows = [(nicknames[player], sum(by_term.values()), len(by_term)) for player, by_term in best.items()]
    return pd.DataFrame(sorted(rows, key=lambda row: -row[1]), columns=["nickname", "points", "terms"])


def models(played: Round, submissions: Sequence[Submission]) -> pd.DataFrame:
    """The paper's measures, on first tries. Columns: model, first, top 10, median rank."""
    ranks = np.array([each.ranks for each in first_tries(submissions)])
    measures = {"first": (ranks == 1).mean(0), "top 10": (ranks <= 10).mean(0), "median rank": np.median(ranks, 0)}
    return pd.DataFrame({"model": [judge.label for judge in played.judges]} | measures)


def descriptions(played: Round, submissions: Sequence[Submission], reader: str | None) -> pd.DataFrame:
    """Newest first. Columns: nickname, term, description, and the rank under each judge.

    `reader` is a player, who sees the descriptions of only the terms that they have tried. With None, all are shown.
    """
    tried = played.terms if reader is None else {each.term for each in submissions if each.player == reader}
    rows = [
        (each.nickname, each.term, each.description if each.term in tried else HIDDEN, *each.ranks)
        for each in reversed(submissions)
    ]
    return pd.DataFrame(rows, columns=["nickname", "term", "description", *(judge.label for judge in played.judges)])
