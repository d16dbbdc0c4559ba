"""`dewe eval`."""

from pathlib import Path
from typing import Annotated

import typer

from dewe_core.cli.neighbors import open_run
from dewe_core.cli.output import AsJson, RunArgument, note, progress_bar, records, show, show_json
from dewe_core.errors import DeweError, require_choice
from dewe_core.evaluation.tasks import TASKS

Tasks = Annotated[list[str] | None, typer.Option("--task", help=f"One of: {', '.join(TASKS)}. By default, all.")]
Descriptions = Annotated[
    list[Path] | None, typer.Option(exists=True, dir_okay=False, help="Your own table of target and description.")
]


def evaluate(
    run: RunArgument,
    tasks: Tasks = None,
    pairs: Annotated[
        list[Path] | None, typer.Option(exists=True, dir_okay=False, help="Your own table of two words and a rating.")
    ] = None,
    descriptions: Descriptions = None,
    as_json: AsJson = False,
) -> None:
    """Score a run on the benchmarks. Every option but --json can be repeated."""
    from dewe_core.evaluation.scorecard import run_tasks, score_table
    from dewe_core.evaluation.task import OwnFiles

    own = OwnFiles(pairs or (), descriptions or ())
    implied = [name for name, task in TASKS.items() if task.own_files and getattr(own, task.own_files)]
    asked = list(dict.fromkeys([require_choice("task", task, TASKS) for task in tasks or []] + implied))
    space = open_run(run)
    with progress_bar() as progress:
        results, skipped = run_tasks(space, asked or list(TASKS), own, progress)
    if skipped and (asked or not results):
        raise DeweError(next(iter(skipped.values())))

    scores = score_table(results)
    if as_json:
        show_json({"scores": records(scores), "skipped": skipped})
        return
    for task, table in scores.groupby("task", sort=False):
        table = table.assign(covered=table["covered"].astype(str) + " of " + table["total"].astype(str))
        index = ["test", *(["variant"] if table["variant"].any() else []), "covered"]
        wide = table.pivot_table("value", index, "metric", sort=False, dropna=True).reset_index()
        show(wide if len(wide) else table[index], title=f"{TASKS[str(task)].label}. {TASKS[str(task)].about}")
        print()
    for task, reason in skipped.items():
        note(f"Skipped {task}: {reason}")
