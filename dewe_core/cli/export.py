"""`dewe export`."""

from pathlib import Path
from typing import Annotated

import typer

import dewe_core as dewe
from dewe_core.cli.output import AsJson, RunArgument, progress_bar, show_json

Limit = Annotated[int | None, typer.Option(help="Read only this many rows of a vector file.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace files that exist. An input is never replaced.")]


def export(
    run: RunArgument,
    file: Annotated[Path, typer.Argument(help="Compressed if it ends in .gz. For the Projector, a folder.")],
    format: Annotated[
        str | None, typer.Option(help="word2vec, word2vec-binary, glove, projector or zip. By default, as FILE ends.")
    ] = None,
    limit: Limit = None,
    notes: Annotated[bool, typer.Option("--notes", help="A zip also carries the notes of the Errors page.")] = False,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Write a run's vectors for another tool, or all of it as a zip. RUN may also be a vector file, to convert it."""
    as_zip = format == "zip" or (format is None and file.suffix.lower() == ".zip")
    if notes and not as_zip:
        raise dewe.DeweError("Only a zip can carry notes. End the file's name in .zip.")
    with progress_bar() as progress:
        space = dewe.load(run, limit, progress=progress)
        progress("Writing", None)
        if as_zip:
            files = [str(dewe.save_zip(space, file, notes=notes, overwrite=overwrite))]
        else:
            files = [str(written) for written in space.export(file, format, overwrite=overwrite)]
    if as_json:
        show_json({"files": files, "terms": len(space)})
    else:
        print(f"Wrote {len(space):,} terms to {', '.join(files)}")
