"""`dewe sweep`."""

from typing import Annotated

import typer

import dewe_core as dewe
from dewe_core.cli.evaluate import Tasks
from dewe_core.cli.options import CorpusArgument, Preset
from dewe_core.cli.output import AsJson, note, progress_bar, records, show, show_json
from dewe_core.errors import DeweError, require_choice
from dewe_core.evaluation.tasks import TASKS
from dewe_core.models.registry import SIDE_BY_SIDE


def sweep(
    corpus: CorpusArgument,
    models: Annotated[
        list[str] | None, typer.Option("--model", help=f"Repeat it for several. By default: {', '.join(SIDE_BY_SIDE)}.")
    ] = None,
    values: Annotated[
        list[str] | None,
        typer.Option("--set", help="A setting and its values, such as dim=50,100. Repeat it for several."),
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, help="How many seeds for each combination.")] = 3,
    preset: Preset = None,
    tasks: Tasks = None,
    name: Annotated[str | None, typer.Option(help="Of the table. By default, the corpus's name.")] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="By default, a cluster on this computer.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Train and score a grid of models, settings and seeds on Dask. Run it again to finish what is missing."""
    from dewe_core.runs import store
    from dewe_core.runs.sweep import grid, running, table

    asked, axes = [require_choice("task", task, TASKS) for task in tasks or TASKS], grid.parse_values(values or [])
    with progress_bar() as progress:
        loaded = dewe.load_corpus(corpus, progress=progress)
        cells, file = (
            grid.cells(loaded, models or SIDE_BY_SIDE, axes, seeds, preset),
            table.file_of(name or store.slug(loaded.name)),
        )
        outcome = running.sweep(loaded, cells, asked, file, scheduler, progress)

    means = table.over_seeds(outcome.scores)
    if as_json:
        show_json(vars(outcome) | {"table": str(file), "scores": records(means)})
    else:
        for task, rows in means.groupby("task", sort=False):
            first = rows[(rows["metric"] == rows["metric"].iloc[0]) & (rows["variant"] == rows["variant"].iloc[0])]
            wide = first.pivot_table("mean", ["model", "settings"], "test").reset_index()
            show(wide, title=f"{task}: {first['metric'].iloc[0]}, the mean over seeds")
        print(f"Trained {outcome.trained} cells, and {outcome.already_done} were done before. The table is {file}")
    for task, reason in outcome.skipped_tasks.items():
        note(f"Skipped {task}: {reason}")
    if outcome.failed:
        run_id, reason = next(iter(outcome.failed.items()))
        raise DeweError(f"{len(outcome.failed)} cells failed, such as {run_id}: {reason}")
