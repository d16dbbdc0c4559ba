"""`dewe lookup`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

import dewe_core as dewe
from dewe_core.cli.neighbors import Count, open_run
from dewe_core.cli.output import AsJson, note, progress_bar, records, show, show_json
from dewe_core.errors import DescriptionError, DeweError

_LARGEST_FILE_MB = 20


def lookup(
    run: Annotated[
        str,
        typer.Argument(
            metavar="RUN", help="A run's folder or id. Or a corpus, such as english, which is fetched and trained once."
        ),
    ],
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
    rerank: Annotated[
        bool | None,
        typer.Option(help="Refine the list with pretrained models. This is the default once they are fetched."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Describe a word and get it back."""
    from dewe_core.pretrained import installed

    if (text is not None and file) or (text is None and not (file or pattern or starts_with)):
        raise DeweError("Give either a description or --file.")
    options: dict[str, Any] = {"method": method, "weighting": weighting, "candidates": candidates, "words": words}
    options |= {"starts_with": starts_with, "pattern": pattern, "category": category, "part_of_speech": part_of_speech}
    texts = _descriptions(file) if file else []
    space = _dictionary(run, text, options)
    options["rerank"] = method == "best" and installed.can_rerank() if rerank is None else rerank
    if file:
        _look_up_all(space, texts, k, options, as_json)
    else:
        _look_up(space, text or "", k, options, as_json)
    if options["rerank"]:
        note(f"Refined by the pretrained models {installed.label()}. For a faster answer, add --no-rerank.")


def _dictionary(run: str, text: str | None, options: dict[str, Any]) -> dewe.Space:
    """A corpus of the catalog stands for its newest run, unless a saved run has the same name."""
    from dewe_core.corpus.catalog import catalog
    from dewe_core.runs import dictionaries, store

    data_set = catalog().get(run)
    if not data_set or data_set.kind != "corpus" or store.is_run(run):
        return open_run(run)
    if saved := dictionaries.ready(run, store.listing()[0]):
        return open_run(saved.id)

    def answer_early(draft: dewe.Space) -> None:
        with suppress(DeweError):  # The whole dictionary may know the words that this one lacks.
            found = ", ".join(draft.lookup(text or "", **options)["term"])
            note(f"First answers, from {draft.provenance.corpus} alone: {found}")

    note(f"Preparing {run}. This happens only once.")
    with progress_bar() as progress:
        return open_run(dictionaries.prepare(data_set, progress, answer_early))


def _look_up(space: dewe.Space, text: str, k: int, options: dict[str, Any], as_json: bool) -> None:
    from dewe_core.corpus.document import first_paragraph
    from dewe_core.retrieval.intents import understand
    from dewe_core.retrieval.query import parse

    table = space.lookup(text, k, details=bool(space.entries), **options)
    if space.entries and not as_json:
        table["definition"] = table["definition"].map(first_paragraph)
        table["synonyms"] = table["synonyms"].map(", ".join)
        table = table.rename(columns={"part_of_speech": "part of speech"})
        table = table[[name for name in table if name == "score" or table[name].any()] or ["term"]]
    show(table, as_json)
    is_best = options["method"] == "best"
    for word in parse(space, understand(space, text).description if is_best else text, repair=is_best).words:
        if word.term < 0:
            note(f"“{word.typed}”: {word.note}")


def _look_up_all(space: dewe.Space, texts: list[str], k: int, options: dict[str, Any], as_json: bool) -> None:
    """One description with no known word must not cost the answers to the rest."""
    import pandas as pd

    answers: list[dict[str, Any]] = []
    for text in texts:
        try:
            table = space.lookup(text, k, details=bool(space.entries), **options)
            answers.append({"description": text, "results": records(table)})
        except DescriptionError as error:
            answers.append({"description": text, "results": [], "error": str(error)})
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
