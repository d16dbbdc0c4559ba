"""`dewe lookup`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import dewe_core as dewe
from dewe_core.cli.neighbors import Count, open_run
from dewe_core.cli.output import AsJson, RunArgument, note, records, show, show_json
from dewe_core.errors import DeweError

_LARGEST_FILE_MB = 20


def lookup(
    run: RunArgument,
    text: Annotated[str | None, typer.Argument(help="The description.")] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="Descriptions, one a line, or a table with a description column."
        ),
    ] = None,
    k: Count = 10,
    method: Annotated[str, typer.Option(help="best, or the paper's cosine, or its baseline, product.")] = "best",
    weighting: Annotated[str, typer.Option(help="tfidf or equal.")] = "tfidf",
    candidates: Annotated[str, typer.Option(help="entries or all.")] = "entries",
    starts_with: Annotated[str, typer.Option(help="The term's first letters.")] = "",
    pattern: Annotated[str, typer.Option(help="The whole term, with ? and * for what you forget: c?mp*")] = "",
    words: Annotated[int | None, typer.Option(help="How many words the term has.")] = None,
    category: Annotated[str, typer.Option(help="A category that it is in.")] = "",
    part_of_speech: Annotated[str, typer.Option(help="Such as noun, where the corpus has them.")] = "",
    as_json: AsJson = False,
) -> None:
    """Describe a word and get it back."""
    if (text is None) == (file is None):
        raise DeweError("Give either a description or --file.")
    options: dict[str, Any] = {"method": method, "weighting": weighting, "candidates": candidates, "words": words}
    options |= {"starts_with": starts_with, "pattern": pattern, "category": category, "part_of_speech": part_of_speech}
    space = open_run(run)
    if file:
        _look_up_all(space, _descriptions(file), k, options, as_json)
    elif text is not None:
        show(space.lookup(text, k, **options), as_json)
        for word in space.reader.read(text, repair=method == "best").words:
            if word.term < 0:
                note(f"“{word.typed}”: {word.note}")


def _look_up_all(space: dewe.Space, texts: list[str], k: int, options: dict[str, Any], as_json: bool) -> None:
    """One description with no known word must not cost the answers to the rest."""
    import pandas as pd

    answers: list[dict[str, Any]] = []
    for text in texts:
        try:
            space.reader.read(text, repair=options["method"] == "best").require_known()
        except DeweError as error:
            answers.append({"description": text, "results": [], "error": str(error)})
        else:
            answers.append({"description": text, "results": records(space.lookup(text, k, **options))})
    if as_json:
        show_json(answers)
    else:
        found = [each.get("error") or "; ".join(row["term"] for row in each["results"]) for each in answers]
        show(pd.DataFrame({"description": texts, "terms": found}))


def _descriptions(file: Path) -> list[str]:
    from dewe_core.evaluation.descriptions import HEADINGS
    from dewe_core.io import tables
    from dewe_core.io.text_files import read_text

    if file.suffix.lower() in tables.SUFFIXES:
        rows = tables.read_table(file)
        header, columns = tables.find_header(rows, HEADINGS)
        if "description" not in columns and len(rows[0].cells) > 1:
            raise DeweError(f"{file.name} has several columns, and none is headed description.")
        texts = [row.cells[columns.get("description", [0])[0]] for row in rows[header + 1 :]]
    else:
        texts = read_text(file, _LARGEST_FILE_MB).split("\n")
    if not (texts := [text.strip() for text in texts if text.strip()]):
        raise DeweError(f"{file.name} holds no descriptions.")
    return texts
