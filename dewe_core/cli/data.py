"""`dewe data`: getting corpora, benchmarks and vectors in."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

import dewe_core as dewe
from dewe_core.cli.export import Limit
from dewe_core.cli.options import Columns, CorpusArgument, Encoding, Glossary, Language
from dewe_core.cli.output import AsJson, note, progress_bar, records, show, show_json

app = typer.Typer(help="Download, crawl, preview and import data.", no_args_is_help=True)


@app.command("list")
def list_sets(as_json: AsJson = False) -> None:
    """List the data sets, with their credit and license."""
    import pandas as pd

    from dewe_core.corpus.catalog import catalog

    rows = [
        (each.name, each.kind, each.is_here, each.about, each.credit, each.license, each.url)
        for each in catalog().values()
    ]
    table = pd.DataFrame(rows, columns=["name", "kind", "present", "about", "credit", "license", "source"])
    for_people = table.drop(columns="source").assign(present=table["present"].map({True: "yes", False: "no"}))
    show(table if as_json else for_people, as_json)


@app.command()
def get(name: Annotated[str, typer.Argument(help="A name from `dewe data list`.")], as_json: AsJson = False) -> None:
    """Download a data set from its publisher, unless it is already here."""
    from dewe_core.corpus.catalog import data_set
    from dewe_core.corpus.download import download

    wanted = data_set(name)
    with progress_bar() as progress:
        path = download(wanted, progress)
    if as_json:
        show_json({"name": name, "path": str(path)})
    else:
        print(f"{name} is in {path}\nCredit: {wanted.credit}. License: {wanted.license}.")


@app.command()
def preview(
    corpus: CorpusArgument,
    glossary: Glossary = None,
    columns: Columns = "",
    encoding: Encoding = "",
    language: Language = "",
    as_json: AsJson = False,
) -> None:
    """Read a corpus and show what was found in it, without training."""
    import pandas as pd

    from dewe_core.corpus.preview import first_documents, read_as, warnings

    with progress_bar() as progress:
        read = dewe.load_corpus(
            corpus, glossary, columns=columns, encoding=encoding, language=language, progress=progress
        )
    facts = read.summary() | read_as(read)
    if as_json:
        show_json({**facts, "warnings": warnings(read), "first": records(first_documents(read, 10))})
    else:
        show(pd.DataFrame([{name.replace("_", " "): fact for name, fact in facts.items()}]), title=read.name)
        print()
        show(first_documents(read, 10))
    for warning in warnings(read)[len(read.warnings) :]:  # Loading has already logged the reader's warnings.
        note(warning)


@app.command()
def crawl(
    category: Annotated[str, typer.Option(help='Such as "Computer science".')],
    depth: Annotated[int, typer.Option(min=0, help="How many levels of subcategories to follow.")] = 3,
    site: Annotated[str, typer.Option(help="A wiki's host, or the address of its api.php.")] = "en.wikipedia.org",
    contact: Annotated[
        str, typer.Option(envvar="DEWE_CONTACT", help="Your email or web address, sent to the site's operators.")
    ] = "",
    out: Annotated[Path | None, typer.Option(help="A .jsonl file. By default it joins the app's corpora.")] = None,
    as_json: AsJson = False,
) -> None:
    """Fetch the articles under a wiki's category. If it is interrupted, the same command resumes."""
    from dewe_core.corpus.sources.mediawiki import crawl as crawler

    if not contact and not sys.stdin.isatty():
        raise dewe.DeweError("Give your own email or web address with --contact, so that the site can reach you.")
    contact = contact or typer.prompt("Your email or web address, so that the site can reach you", err=True)
    with progress_bar() as progress:
        file = crawler.crawl(category, contact=contact, site=site, depth=depth, out=out, progress=progress)
        counts = dewe.load_corpus(file, progress=progress).summary()
    if as_json:
        show_json({"path": str(file), **counts})
    else:
        print(f"Saved {counts['entries']:,} articles. Train on them with: dewe train {shlex.quote(str(file))}")


@app.command("import")
def import_vectors(
    source: Annotated[
        str,
        typer.Argument(help="A vector file, a run's zip, glove, fasttext, or a sentence-transformer's name or folder."),
    ],
    limit: Limit = None,
    corpus: Annotated[str | None, typer.Option(help="A corpus that lends its entries.")] = None,
    definitions: Annotated[
        bool, typer.Option("--definitions", help="A sentence-transformer embeds each entry with its definition.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Add a pretrained model, vectors from another tool, or a run's zip to the app's runs."""
    from dewe_core.runs.transfers import import_run

    with progress_bar() as progress:
        run, space = import_run(source, progress, limit=limit, corpus=corpus, definitions=definitions)
    if as_json:
        show_json({"run": run, "terms": len(space), **space.provenance.settings})
    else:
        print(f"Imported {len(space):,} terms. Saved as {run}")
