"""How long each feature takes through Python, the command line and the browser.

python benchmarks/everything.py primer foldoc wikispeedia wordnet [--home FOLDER] [--only browser]

It trains the default models on each corpus, unless `--home` has them from an earlier call. A repeated measure is a
median. A browser time runs from the key or click to the last change on the page, the typing pause included, with
three models side by side. The maps of 5,000 and 50,000 terms have one.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from browsing import DEWE, choosing, clicking, dragging, finding, server, settle, tab, typing
from gensim.models import KeyedVectors

import dewe_core as dewe
from dewe_core.corpus.catalog import data_set
from dewe_core.evaluation.descriptions import description_sets, read_descriptions
from dewe_core.evaluation.tasks import TASKS, evaluate
from dewe_core.models import checkpoint
from dewe_core.models.registry import SIDE_BY_SIDE
from dewe_core.models.settings import Settings
from dewe_core.runs import store
from dewe_core.runs.training_job import TrainingJob
from dewe_core.space.history import prominent

Timings = Iterator[tuple[str, float]]

TYPED = {
    "Train, a term's neighbors": ("?", "{term}"),
    "Neighbors": ("neighbors?", "{term}"),
    "Reverse lookup": ("lookup?", "{text}"),
    **{f"Term, {view.lower()}": (f"term?view={view}", "{term}") for view in ("Definition", "Contexts", "Used in")},
    "Term, through training": ("term?view=Through training", "{term}"),
    "Counts, step by step": ("counts?", "{term}"),
    "Counts, skip-gram and PMI": ("counts?view=Skip-gram and PMI", "{term}"),
    "Arithmetic, analogy": ("arithmetic?", "{term}"),
    "Arithmetic, odd one out": ("arithmetic?view=Odd one out", "{term}, water, time"),
    "Arithmetic, axes": ("arithmetic?view=Axes", "{term}"),
    "Compose, mixtures": ("compose?", "{term}"),
    "Compose, decomposition": ("compose?view=Decomposition", "{term}"),
    "Compose, plausibility": ("compose?view=Plausibility", "{term}"),
}
"""The page, and what is typed into its first box."""
CLICKED = {
    "Compare, a slice": ("compare?", ["Category", "Definition"]),
    "Errors, an outcome": ("errors?", ["Neither", "Both"]),
    "Lesson, an update": ("lesson?step=Update", ["Update", "Ten more"]),
    "Game, shuffling": ("game?", ["Shuffle", "Shuffle"]),
    "Data, a tab": ("data?", ["Corpora", "Runs"]),
}


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median(work: Callable[[Any], object], inputs: list[Any]) -> float:
    return statistics.median(seconds(partial(work, each)) for each in inputs)


def questions(name: str) -> tuple[dewe.Space, list[str], list[str]]:
    space = dewe.load(store.folder_of(f"{name}-dewe-plus"))
    terms = [space.terms[row] for row in prominent(space.lexicon, space.entries)[:30]]
    return space, terms, read_descriptions(description_sets(name)[f"{name}-model-written"]).texts[:30]


def train(name: str) -> Timings:
    yield "Read, tokenize and link", seconds(lambda: dewe.load_corpus(name))
    yield "The same again", seconds(lambda: dewe.load_corpus(name))
    dewe.train(dewe.load_corpus("primer"), epochs=1)  # Loads the compiled kernels.
    for model in SIDE_BY_SIDE:
        start = time.perf_counter()
        space = dewe.train(dewe.load_corpus(name), model)
        yield f"Train {model}", time.perf_counter() - start
        saving = seconds(partial(store.add, space, f"{name}-{model}"))
    yield "Index and save", saving


def snapshots(name: str) -> Timings:
    """The share of a live training that is not spent in the models, which is nearly all snapshots."""
    job = TrainingJob(lambda _: dewe.load_corpus(name), SIDE_BY_SIDE, Settings())
    while job.running and not job.snapshot:
        time.sleep(0.005)
    start, first = time.perf_counter(), job.snapshot
    while job.running and job.stage != "Saving":
        time.sleep(0.02)
    end = time.perf_counter()
    job.wait()
    for run_id in job.result:
        store.delete(run_id)
    yield "Live snapshots, as a share of training", (end - start) / (job.snapshot.seconds - first.seconds) - 1


def python(name: str) -> Timings:
    yield "Open a run", seconds(lambda: dewe.load(store.folder_of(f"{name}-dewe-plus")))
    space, terms, texts = questions(name)
    peer = KeyedVectors(space.vectors.shape[1])
    peer.add_vectors(space.terms, space.vectors)
    ours, theirs = np.median([[median(f, terms) for f in (space.neighbors, peer.most_similar)] for _ in range(9)], 0)
    yield "Neighbors", ours
    yield "Neighbors, times as fast as gensim", theirs / ours
    yield "Lookup, best answer", median(space.lookup, texts)
    yield "Lookup, cosine", median(partial(space.lookup, method="cosine"), texts)
    yield "Compare two runs", seconds(lambda: dewe.compare(space, dewe.load(store.folder_of(f"{name}-skipgram"))))
    for task in TASKS:
        with suppress(dewe.DeweError):
            yield f"Evaluate {task}", seconds(partial(evaluate, space, task))
    pairs = sorted(data_set("word-similarity").require().glob("EN-[!R]*"))
    if name != "primer":  # gensim fails on a set that has no known pair.
        theirs = seconds(lambda: [peer.evaluate_word_pairs(file) for file in pairs])
        yield "Similarity, times as fast as gensim", theirs / seconds(lambda: evaluate(space, "similarity"))
    if name == "foldoc":
        theirs = seconds(lambda: peer.evaluate_word_analogies(next(data_set("analogy").require().iterdir())))
        yield "Analogies, times as fast as gensim", theirs / seconds(lambda: evaluate(space, "analogy"))


def command_line(name: str) -> Timings:
    _, terms, texts = questions(name)

    def run(*arguments: str) -> None:
        subprocess.run([*DEWE, *arguments], check=True, capture_output=True)

    yield "`dewe --help`", median(run, ["--help"] * 3)
    yield "`dewe neighbors`", median(partial(run, "neighbors", f"{name}-dewe-plus"), terms[:3])
    yield "`dewe lookup`", median(partial(run, "lookup", f"{name}-dewe-plus"), texts[:3])


def browser(name: str) -> Timings:
    _, terms, texts = questions(name)
    runs = "&".join(f"run={name}-{model}" for model in SIDE_BY_SIDE)

    def inputs(template: str) -> list[str]:
        return [template.format(term=term, text=text) for term, text in zip(terms[:5], texts, strict=False)]

    with server() as url, tab() as page:

        def visit(address: str) -> None:
            page.goto(f"{url}/{address}&{runs}")
            settle(page)

        for label, (address, template) in TYPED.items():
            visit(address)
            yield label, typing(page, inputs(template))
        for label, (address, buttons) in CLICKED.items():
            visit(address)
            yield label, clicking(page, buttons)
        visit("evaluate?task=Categorization")
        visit("evaluate?task=Word similarity")
        yield "Evaluate, a scored task", choosing(page, "Task", ["Categorization", "Word similarity"])

        visit("map?")
        yield "Map, finding a term", finding(page, terms)
        page.goto(f"{url}/map?run={name}-dewe-plus&points=200")
        settle(page)
        yield "Map, a new UMAP of up to 5,000 terms", seconds(lambda: resize_map(page, "5000"))
        page.goto(f"{url}/map?run={name}-dewe-plus&points=50000&view=PCA")
        settle(page)
        yield "Map of up to 50,000, finding a term", finding(page, terms[:4])
        yield "Map of up to 50,000, a frame while dragging", dragging(page)

        visit("?")
        page.get_by_text("New training").click()
        page.get_by_text("More settings").click()
        page.get_by_role("spinbutton", name="Epochs").fill("1000")
        page.get_by_role("combobox", name="Pace").click()
        page.get_by_role("option", name="Full speed").click()
        page.get_by_role("button", name="Start training").click()
        page.get_by_text("words a second").wait_for()
        for label in ("Neighbors", "Reverse lookup"):
            page.get_by_role("link", name=label).click()
            page.get_by_role("heading", name=label).wait_for()
            settle(page)
            yield f"{label}, while training", typing(page, inputs(TYPED[label][1]))
    for run in store.listing()[0]:
        if run.provenance.settings.get("epochs") == 1000:
            store.delete(run.id)
    checkpoint.forget_all()


def resize_map(page: Any, points: str) -> None:
    page.get_by_role("combobox", name="Terms").click()
    page.get_by_role("option", name=points, exact=True).click()
    for waiting in ("true", "false"):
        page.wait_for_function(f"document.body.textContent.includes('PCA stands in') == {waiting}", polling=30)
    page.wait_for_selector("[data-test-script-state=notRunning] .dewe-map[data-method=UMAP]")


def starting() -> Timings:
    """With no saved run, on FOLDOC. The first start has neither compiled kernels nor a tokenized corpus."""
    with tempfile.TemporaryDirectory() as home, tab() as page:
        for label in ("First start to a moving loss curve", "A later start"):
            shutil.rmtree(Path(home) / "runs", ignore_errors=True)
            start = time.perf_counter()
            with server(DEWE_HOME=home, NUMBA_CACHE_DIR=f"{home}/compiled") as url:
                page.goto(url)
                page.wait_for_selector(".js-plotly-plot .js-line", state="attached")
                yield label, time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--home", help="keep the runs here")
    parser.add_argument("--only", nargs="+", default=["python", "snapshots", "command_line", "browser"])
    options = parser.parse_args()
    table: dict[str, dict[str, dict[str, float]]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.corpora:
            os.environ["DEWE_DATA"] = str(data_set("foldoc").require().parent)
            os.environ["DEWE_HOME"] = options.home or scratch
            parts = [] if store.folder_of(f"{name}-dewe-plus").exists() else [train(name)]
            parts += [
                part(name) for part in (python, snapshots, command_line, browser) if part.__name__ in options.only
            ]
            for part in parts + ([starting()] if name == "foldoc" and "browser" in options.only else []):
                for label, value in part:
                    table.setdefault(part.__name__, {}).setdefault(label, {})[name] = value
                    print(f"{name}: {label}: {value:.3g}", file=sys.stderr)
    print(f"| Seconds | {' | '.join(options.corpora)} |\n" + "|---" * (1 + len(options.corpora)) + "|")
    for part, rows in table.items():
        print(f"| **{part.replace('_', ' ').capitalize()}** |" + " |" * len(options.corpora))
        for label, values in rows.items():
            cells = [f"{float(f'{values[name]:.2g}'):g}" if name in values else "" for name in options.corpora]
            print(f"| {label} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
