"""`dewe eval` and `dewe reproduce`."""

import json
from pathlib import Path
from typing import Annotated

import typer

import dewe_core as dewe
from dewe_core.cli.options import CorpusArgument
from dewe_core.cli.output import AsJson, RunArgument, note, progress_bar, records, show, show_json
from dewe_core.cli.query import open_run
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


def reproduce(
    corpus: CorpusArgument,
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder for the report.")] = Path(),
    seeds: Annotated[int, typer.Option(min=1, max=100, help="How many times to train each model.")] = 3,
    descriptions: Descriptions = None,
    as_json: AsJson = False,
) -> None:
    """Run the paper's experiments, and judge its claims. Writes paper-CORPUS.md and paper-CORPUS.json."""
    import pandas as pd

    from dewe_core.evaluation.paper import markdown
    from dewe_core.evaluation.paper.reproduce import reproduce
    from dewe_core.storage import require_writable, whole_file

    require_writable(out)
    with progress_bar() as progress:
        loaded = dewe.load_corpus(corpus, progress=progress)
        report = reproduce(loaded, seeds, descriptions or (), progress)
    for suffix, text in (("md", markdown.as_markdown(report)), ("json", json.dumps(report, indent=1))):
        with whole_file(out / f"paper-{loaded.name}.{suffix}") as draft:
            draft.write_text(text, "utf-8")
    if as_json:
        show_json(report)
    else:
        show(pd.DataFrame(markdown.verdict_rows(report), columns=["claim", "verdict", "difference ± noise"]))
        print(f"The full report is in {out / f'paper-{loaded.name}.md'}")
