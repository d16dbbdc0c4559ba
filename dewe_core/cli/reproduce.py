"""`dewe reproduce`."""

import json
from pathlib import Path
from typing import Annotated

import typer

import dewe_core as dewe
from dewe_core.cli.evaluate import Descriptions
from dewe_core.cli.export import Overwrite
from dewe_core.cli.options import CorpusArgument
from dewe_core.cli.output import AsJson, progress_bar, show, show_json


def reproduce(
    corpus: CorpusArgument,
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder for the report.")] = Path(),
    seeds: Annotated[int, typer.Option(min=1, max=100, help="How many times to train each model.")] = 3,
    descriptions: Descriptions = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Run the paper's experiments, and judge its claims. Writes paper-CORPUS.md and paper-CORPUS.json."""
    import pandas as pd

    from dewe_core.evaluation.paper import report
    from dewe_core.evaluation.paper.reproduce import reproduce
    from dewe_core.io.storage import require_writable, whole_file
    from dewe_core.space.overwriting import corpus_files, require_free

    with progress_bar() as progress:
        loaded = dewe.load_corpus(corpus, progress=progress)
        files = [out / f"paper-{loaded.name}.{suffix}" for suffix in ("md", "json")]
        require_free(files, overwrite, [*corpus_files(loaded.origin), *(descriptions or ())])
        require_writable(out)
        found = reproduce(loaded, seeds, descriptions or (), progress)
    for file, text in zip(files, (report.as_markdown(found), json.dumps(found, indent=1)), strict=True):
        with whole_file(file) as draft:
            draft.write_text(text, "utf-8")
    if as_json:
        show_json(found)
    else:
        show(pd.DataFrame(report.verdict_rows(found), columns=["claim", "verdict", "difference ± noise"]))
        print(f"The full report is in {files[0]}")
