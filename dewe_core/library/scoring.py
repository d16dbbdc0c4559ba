"""Scores for several runs at once, like for like."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from dewe_core.errors import DeweError, require_choice
from dewe_core.evaluation import tasks
from dewe_core.evaluation.descriptions import as_descriptions
from dewe_core.evaluation.scorecard import DIFFERENCE, score_table, with_differences
from dewe_core.evaluation.task import OwnFiles, Result
from dewe_core.io.tables import is_frame
from dewe_core.notebook import shows_progress
from dewe_core.progress import Progress, silent, within
from dewe_core.runs import evaluations, labels
from dewe_core.runs.opening import as_space
from dewe_core.runs.store import Run
from dewe_core.space.space import Space

COLUMNS = ["run", "task", "test", "metric", "value", "low", "high"]
DETAILS = ["variant", "covered", "total"]


@shows_progress
def evaluate(
    runs: Any,
    task: str | Sequence[str] | None = None,
    descriptions: Any = None,
    *,
    pairs: Any = None,
    variant: str | None = None,
    baseline: str | None = None,
    details: bool = False,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Score runs on the same questions. Columns: run, task, test, metric, value, and its 95% interval low and high.

    `runs` is a dict by name, a list or one run. `descriptions` and `pairs` are DataFrames or files, and each implies
    its task. With no task at all, every task that the runs can do is run. A task's first variant is scored, unless
    `variant` names another. `details` gives every variant, and adds the columns variant, covered and total. With a
    `baseline`, which names one of the runs, each other run's paired difference from it is added, with its interval.

    >>> import dewe_core as dewe
    >>> space = dewe.Space.from_vectors(["cat", "dog", "purrs", "barks"], [[1, 0], [0, 1], [2, 1], [1, 2]])
    >>> asked = pd.DataFrame({"target": ["cat", "cat"], "description": ["purrs", "barks"]})
    >>> scores = dewe.evaluate({"toy": space}, descriptions=asked)
    >>> scores.loc[scores["metric"] == "median rank", ["run", "value"]].to_numpy().tolist()
    [['toy', 3.0]]
    """
    table, _ = scores(named(runs), task, descriptions, pairs, variant, baseline, details, progress)
    return table[COLUMNS + DETAILS * bool(details) + DIFFERENCE * (baseline is not None)]


@shows_progress
def difference(
    a: Any, b: Any, task: str | Sequence[str] | None = None, descriptions: Any = None, **options: Any
) -> pd.DataFrame:
    """The score of `b` less that of `a`. Columns: task, test, metric, a, b, difference, low, high.

    The interval is paired, so it is narrower than the runs' own intervals suggest. The options are those of `evaluate`.

    >>> import dewe_core as dewe
    >>> right = dewe.Space.from_vectors(["cat", "dog", "purrs"], [[1, 0], [0, 1], [2, 1]])
    >>> wrong = dewe.Space.from_vectors(["cat", "dog", "purrs"], [[1, 0], [0, 1], [1, 2]])
    >>> asked = pd.DataFrame({"target": ["cat"], "description": ["purrs"]})
    >>> dewe.difference(wrong, right, descriptions=asked).set_index("metric").loc["median rank", "difference"].item()
    -1.0
    """
    table = evaluate({"a": a, "b": b}, task, descriptions, baseline="a", **options)
    keys = [name for name in ("task", "test", "variant", "metric") if name in table]
    first, second = (table[table["run"] == run].rename(columns={"value": run}) for run in "ab")
    paired = first[[*keys, "a"]].merge(second[[*keys, "b", *DIFFERENCE]])
    return paired.rename(columns=lambda name: name.removeprefix("difference_"))


def named(runs: Any) -> dict[str, Space]:
    """Runs that come without names get the labels that the app would give them."""
    if isinstance(runs, Mapping):
        spaces = {str(name): as_space(run) for name, run in runs.items()}
    else:
        given = list(runs) if isinstance(runs, list | tuple) else [runs]
        opened = list(map(as_space, given))
        names = labels.labels([Run(_id(*each), each[1].provenance) for each in zip(given, opened, strict=True)])
        if len(set(names)) < len(names):
            names = [f"{name} #{place}" for place, name in enumerate(names, start=1)]
        spaces = dict(zip(names, opened, strict=True))
    if not spaces:
        raise DeweError("Give at least one run.")
    return spaces


def scores(
    runs: Mapping[str, Space],
    task: str | Sequence[str] | None,
    descriptions: Any,
    pairs: Any,
    variant: str | None,
    baseline: str | None,
    every_variant: bool,
    progress: Progress,
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The table with all its columns, and the reason for each task that gave no scores."""
    own = OwnFiles(list(map(_pairs, _listed(pairs))), list(map(as_descriptions, _listed(descriptions))))
    own = replace(own, variant=variant or (None if every_variant else ""))
    implied = [name for name, kind in tasks.TASKS.items() if kind.own_files and getattr(own, kind.own_files)]
    asked = list(dict.fromkeys([require_choice("task", name, tasks.TASKS) for name in _listed(task)] + implied))
    if baseline is not None:
        require_choice("baseline", baseline, runs)
    tables, skipped, names = [], {}, asked or list(tasks.TASKS)
    for name, report in zip(names, within(progress, len(names)), strict=True):
        try:
            results = _results(runs, name, own, report)
            table = _of_variant(score_table(results, "run"), own.variant).assign(task=name)
            tables.append(table if baseline is None else with_differences(table, results, baseline))
        except DeweError as error:
            if asked:
                raise
            skipped[name] = str(error)
    if not tables:
        raise DeweError(next(iter(skipped.values())))
    return pd.concat(tables, ignore_index=True), skipped


def _results(runs: Mapping[str, Space], task: str, own: OwnFiles, progress: Progress) -> dict[str, Result]:
    spaces, results = list(runs.values()), {}
    if tasks.TASKS[task].own_files == "descriptions" and not own.descriptions:
        own = replace(evaluations.questions(spaces, task, None), variant=own.variant)
    for done, (name, space) in enumerate(runs.items()):
        progress(tasks.TASKS[task].label, done / len(runs))
        results[name] = tasks.evaluate(space, task, own, spaces if len(spaces) > 1 else ())
    return results


def _of_variant(table: pd.DataFrame, variant: str | None) -> pd.DataFrame:
    """A task that has no variants keeps its scores."""
    offered = list(dict.fromkeys(table["variant"]))
    if variant is None or not any(offered):
        return table
    return table[table["variant"] == require_choice("variant", variant or offered[0], offered)]


def _listed(given: Any) -> list[Any]:
    """A list of pairs of strings is one table."""
    is_many = isinstance(given, list | tuple) and not any(isinstance(each, list | tuple) for each in given)
    return list(given) if is_many else [] if given is None else [given]


def _pairs(table: Any) -> Path | pd.DataFrame:
    if isinstance(table, str | os.PathLike):
        return Path(table).expanduser()
    if not is_frame(table):
        raise DeweError(f"Word pairs are read from a DataFrame or a file, not from {type(table).__name__}.")
    return table


def _id(given: Any, space: Space) -> str:
    """For a run that has no id, one that looks as if the store had made it, which a label never shows."""
    return Path(given).name if isinstance(given, str | os.PathLike) else f"-{space.provenance.model}-000000"
