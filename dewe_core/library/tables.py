"""Tables that are fit for a paper."""

import math
from typing import Any

import pandas as pd

from dewe_core.errors import DeweError, require_choice
from dewe_core.evaluation.scorecard import DIFFERENCE
from dewe_core.io import typeset
from dewe_core.io.spreadsheet import as_csv

FORMATS = ("markdown", "latex", "csv")


def format_table(table: pd.DataFrame, format: str = "markdown") -> str:
    """Any table as markdown, latex or csv.

    In the first two, the scores from `evaluate` get a table for each task, with a column for each metric and with the
    intervals in parentheses.

    >>> print(format_table(pd.DataFrame({"term": ["R&D"], "score": [0.5]}), "latex"), end="")
    \\begin{tabular}{lr}
    \\toprule
    term & score \\\\
    \\midrule
    R\\&D & 0.500 \\\\
    \\bottomrule
    \\end{tabular}
    """
    if not isinstance(table, pd.DataFrame):
        raise DeweError(f"The table must be a DataFrame, not {type(table).__name__}.")
    if require_choice("format", format, FORMATS) == "csv":
        return as_csv(table).decode("utf-8-sig")
    is_scores = {"run", "task", "test", "metric", "value", "low", "high"} <= set(table.columns) and len(table)
    tables = by_task(table).values() if is_scores else [table]
    return "\n".join(map(typeset.latex if format == "latex" else typeset.markdown, tables))


def by_task(scores: pd.DataFrame) -> dict[str, pd.DataFrame]:
    return {str(task): _wide(of_task) for task, of_task in scores.groupby("task", sort=False)}


def _wide(scores: pd.DataFrame) -> pd.DataFrame:
    """A row for each run on each test. The paired differences follow the runs, in rows of their own."""
    keys = ["test", *["variant"] * ("variant" in scores and bool(scores["variant"].any()))]
    rows: list[dict[str, Any]] = []
    for values, group in scores.groupby(keys, sort=False):
        place, differences = dict(zip(keys, values, strict=True)), []
        for run, own in group.groupby("run", sort=False):
            covered = {"covered": "{:,} of {:,}".format(*own[["covered", "total"]].iloc[0])} if "total" in own else {}
            rows.append(place | {"run": run} | covered | _cells(own, ["value", "low", "high"], ""))
            if DIFFERENCE[0] in own and own[DIFFERENCE[0]].notna().any():
                differences.append(place | {"run": f"{run} − baseline"} | _cells(own, DIFFERENCE, "+"))
        rows += differences
    return pd.DataFrame(rows)


def _cells(scores: pd.DataFrame, columns: list[str], sign: str) -> dict[str, str]:
    cells = {}
    for metric, *numbers in scores[["metric", *columns]].itertuples(index=False):
        decimals = 0 if "rank" in metric else 3
        value, low, high = ("" if math.isnan(each) else f"{each:{sign}z,.{decimals}f}" for each in numbers)
        cells[metric] = (f"{value} ({low} to {high})" if low else value).replace("-", "−")
    return cells
