"""`dewe eval`."""

from pathlib import Path
from typing import Annotated

import typer

from dewe_core.cli.export import Overwrite
from dewe_core.cli.output import AsJson, note, progress_bar, records, show, show_json
from dewe_core.errors import DeweError, require_choice
from dewe_core.evaluation.tasks import TASKS

Tasks = Annotated[list[str] | None, typer.Option("--task", help=f"One of: {', '.join(TASKS)}. By default, all.")]
Descriptions = Annotated[
    list[Path] | None, typer.Option(exists=True, dir_okay=False, help="Your own table of target and description.")
]
_ENDINGS = {".md": "markdown", ".tex": "latex", ".csv": "csv"}


def evaluate(
    runs: Annotated[
        list[str], typer.Argument(metavar="RUN...", help="Runs' folders or ids. The first is the baseline.")
    ],
    tasks: Tasks = None,
    pairs: Annotated[
        list[Path] | None, typer.Option(exists=True, dir_okay=False, help="Your own table of two words and a rating.")
    ] = None,
    descriptions: Descriptions = None,
    variant: Annotated[str | None, typer.Option(help='Only this variant, such as TF-IDF or "best answer".')] = None,
    format: Annotated[str | None, typer.Option(help="markdown, latex or csv. By default, as --out ends.")] = None,
    out: Annotated[Path | None, typer.Option(help="Write the table to this file: .md, .tex or .csv.")] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Score runs on the same questions, with 95% intervals and paired differences.

    --task, --pairs and --descriptions can be repeated.
    """
    from dewe_core.io.storage import whole_file
    from dewe_core.library import scoring, tables
    from dewe_core.space.overwriting import corpus_files, require_free

    if as_json and (format or out):
        raise DeweError("--json cannot be used with --format or --out.")
    if out and not (format := format or _ENDINGS.get(out.suffix.lower())):
        raise DeweError(f"End the name of {out.name} in .md, .tex or .csv, or give --format.")
    if format:
        require_choice("format", format, tables.FORMATS)
    spaces = scoring.named(runs)
    if out:
        inputs = [
            file for space in spaces.values() for file in (space.opened_from, *corpus_files(space.provenance.origin))
        ]
        require_free([out], overwrite, [*(pairs or ()), *(descriptions or ()), *filter(None, inputs)])
    baseline = next(iter(spaces)) if len(spaces) > 1 else None
    with progress_bar() as progress:
        scores, skipped = scoring.scores(spaces, tasks, descriptions, pairs, variant, baseline, True, progress)

    if as_json:
        show_json({"scores": records(scores), "skipped": skipped})
        return
    if out and format:
        with whole_file(out) as draft:
            # Excel needs the byte order mark to read UTF-8.
            draft.write_bytes(tables.format_table(scores, format).encode("utf-8-sig" if format == "csv" else "utf-8"))
        print(f"Wrote {out}")
    elif format:
        print(tables.format_table(scores, format), end="")
    else:
        for task, table in tables.by_task(scores).items():
            show(table.drop(columns=[] if baseline else "run"), title=f"{TASKS[task].label}. {TASKS[task].about}")
            print()
    if format != "csv":
        note(
            "In parentheses: 95% intervals."
            + f" Differences are paired, and the baseline is {baseline}." * bool(baseline)
        )
    for task, reason in skipped.items():
        note(f"Skipped {task}: {reason}")
