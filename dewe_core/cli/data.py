"""`dewe data`: the corpora and benchmarks that DEWE knows by name."""

from typing import Annotated

import typer

from dewe_core.cli.output import AsJson, progress_bar, show, show_json

app = typer.Typer(help="List and download corpora and benchmarks.", no_args_is_help=True)


@app.command("list")
def list_sets(as_json: AsJson = False) -> None:
    """List the data sets, with their credit and license."""
    import pandas as pd

    from dewe_core.corpus.catalog import catalog

    rows = [
        (each.name, each.kind, each.locate() is not None, each.about, each.credit, each.license, each.url)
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
