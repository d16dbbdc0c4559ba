"""Several tasks on one space. A task that the space cannot do says why, and the others still run."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields

import pandas as pd

from dewe_core.errors import DeweError
from dewe_core.evaluation.task import OwnFiles, Result, Score
from dewe_core.evaluation.tasks import TASKS, evaluate
from dewe_core.progress import Progress, silent
from dewe_core.space.space import Space

DIFFERENCE = ["difference", "difference_low", "difference_high"]


def run_tasks(
    space: Space, tasks: Sequence[str], own: OwnFiles | None = None, progress: Progress = silent
) -> tuple[dict[str, Result], dict[str, str]]:
    """The results, and the reason for each task that gave none."""
    results, skipped = {}, {}
    for done, task in enumerate(tasks):
        progress(TASKS[task].label, done / len(tasks))
        try:
            results[task] = evaluate(space, task, own)
        except DeweError as error:
            skipped[task] = str(error)
    return results, skipped


def score_table(results: Mapping[str, Result], key: str = "task") -> pd.DataFrame:
    """A row for each score. The first column, named `key`, says which result it is from."""
    rows = [{key: name} | asdict(score) for name, result in results.items() for score in result.scores]
    table = pd.DataFrame(rows, columns=[key, *(field.name for field in fields(Score))])
    return table.astype(dict.fromkeys(["value", "low", "high"], float))


def with_differences(scores: pd.DataFrame, results: Mapping[str, Result], baseline: str) -> pd.DataFrame:
    """Some rows of a `score_table` of runs, each with its paired difference from the baseline's score."""
    found = [
        (None,) * 3 if run == baseline else results[run].difference_from(results[baseline], *key)
        for run, *key in scores[["run", "test", "metric", "variant"]].itertuples(index=False)
    ]
    return scores.join(pd.DataFrame(found, scores.index, DIFFERENCE, float))
