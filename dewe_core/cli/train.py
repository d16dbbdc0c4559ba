"""`dewe train` and `dewe runs`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

import dewe_core as dewe
from dewe_core import paths
from dewe_core.cli.options import Columns, CorpusArgument, Encoding, Glossary, Language, Preset, with_settings
from dewe_core.cli.output import AsJson, note, progress_bar, show, show_json
from dewe_core.models.registry import DEFAULT_MODEL, MODELS, require_settable
from dewe_core.models.settings import Settings


@with_settings
def train(
    corpus: CorpusArgument,
    model: Annotated[str, typer.Option(help=f"One of: {', '.join(MODELS)}.")] = DEFAULT_MODEL,
    out: Annotated[Path | None, typer.Option(help="The folder to save in. By default it joins the app's runs.")] = None,
    glossary: Glossary = None,
    columns: Columns = "",
    encoding: Encoding = "",
    language: Language = "",
    preset: Preset = None,
    as_json: AsJson = False,
    **settings: Any,
) -> None:
    """Train a model on a corpus, and save it."""
    from dewe_core.io.storage import require_writable
    from dewe_core.runs import store
    from dewe_core.space.saving import require_replaceable

    # Check everything that can be checked before the long wait.
    require_settable(model, settings)
    Settings.of(preset, **settings)
    if out:
        require_replaceable(out)
    require_writable(out.resolve().parent if out else paths.home())

    with progress_bar() as progress:
        read = dewe.load_corpus(
            corpus, glossary, columns=columns, encoding=encoding, language=language, progress=progress
        )
        space = dewe.train(read, model, progress=progress, preset=preset, **settings)
        progress("Saving", None)
        folder = out or store.folder_of(store.new_id(space.provenance))
        space.save(folder)
    if as_json:
        show_json({"run": str(folder), "terms": len(space), **asdict(space.provenance)})
    else:
        print(f"Trained {len(space):,} terms in {space.provenance.seconds:.1f} s. Saved as {out or folder.name}")


def runs(as_json: AsJson = False) -> None:
    """List the saved runs, newest first."""
    import pandas as pd

    from dewe_core.runs import store

    listed, errors = store.listing()
    rows = [(run.id, run.provenance.model, run.provenance.corpus, run.provenance.started) for run in listed]
    show(pd.DataFrame(rows, columns=["id", "model", "corpus", "started"]), as_json)
    for error in errors.values():
        note(error)
