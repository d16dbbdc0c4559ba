"""How long each feature takes through Python, the command line and the browser.

python benchmarks/everything.py primer foldoc wikispeedia wordnet [--home FOLDER] [--only browser]

It trains the default models on each corpus, unless `--home` has them from an earlier call. A repeated measure is a
median. A browser time runs from the key or click to the last change on the page, the typing pause included.
"""

import argparse
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from gensim.models import KeyedVectors
from playwright.sync_api import sync_playwright

import dewe_core as dewe
from dewe_core.corpus.catalog import data_set
from dewe_core.evaluation.descriptions import description_sets, read_descriptions
from dewe_core.evaluation.tasks import TASKS, evaluate
from dewe_core.models.registry import SIDE_BY_SIDE
from dewe_core.models.settings import Settings
from dewe_core.runs import store
from dewe_core.runs.training_job import TrainingJob
from dewe_core.space.history import prominent

Timings = Iterator[tuple[str, float]]
DEWE = [sys.executable, "-m", "dewe_core"]
PAGES = ["map", "neighbors", "lookup", "term", "arithmetic"]

WATCH = """() => {
    window.timed = new Promise(done => {
        let start, last, timer;
        const idle = () => document.querySelector('[data-test-script-state=notRunning]');
        const finish = () => start && idle() ? done(last - start) : wait();
        const wait = () => { clearTimeout(timer); timer = setTimeout(finish, 700); };
        const changed = () => { last = performance.now(); wait(); };
        document.addEventListener('input', () => { start = performance.now(); changed(); }, {once: true});
        const main = document.querySelector('[data-testid=stMain]');
        // A table is drawn on a canvas at once. The copy inside it, for screen readers, follows after a delay.
        const seen = change => !(change.target.parentElement ?? main).closest('canvas') && !change.target.getContext;
        new MutationObserver(changes => changes.some(seen) && changed())
            .observe(main, {subtree: true, childList: true, characterData: true});
    });
}"""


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
    for model in SIDE_BY_SIDE:
        start = time.perf_counter()
        space = dewe.train(dewe.load_corpus(name), model)
        yield f"Train {model}", time.perf_counter() - start
        saving = seconds(partial(store.add, space, f"{name}-{model}"))
    yield "Index and save", saving


def snapshots(name: str) -> Timings:
    """The share of a live training that is not spent in the models, which is nearly all snapshots."""
    job = TrainingJob(lambda _: dewe.load_corpus(name), SIDE_BY_SIDE, Settings())
    marks = []
    while job.running and job.stage != "Saving":
        if job.snapshot and (not marks or job.snapshot is not marks[-1][1]):
            marks.append((time.perf_counter(), job.snapshot))
        time.sleep(0.02)
    job.wait()
    for run_id in job.result:
        store.delete(run_id)
    (start, first), (end, last) = marks[0], marks[-1]
    learning = [sum(space.provenance.seconds for space in each.spaces.values()) for each in (first, last)]
    yield "Live snapshots, as a share of training", (end - start) / (learning[1] - learning[0]) - 1


def python(name: str) -> Timings:
    yield "Open a run", seconds(lambda: dewe.load(store.folder_of(f"{name}-dewe-plus")))
    space, terms, texts = questions(name)
    peer = KeyedVectors(space.vectors.shape[1])
    peer.add_vectors(space.terms, space.vectors)
    ours = median(space.neighbors, terms)
    yield "Neighbors", ours
    yield "Neighbors, times as fast as gensim", median(peer.most_similar, terms) / ours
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


@contextmanager
def tab() -> Iterator[Any]:
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page()
        page.set_default_timeout(300_000)
        yield page


@contextmanager
def server(**environment: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*DEWE, "app", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.DEVNULL) as process:
        try:
            for _ in range(600):
                with suppress(OSError):
                    urllib.request.urlopen(f"http://127.0.0.1:{port}/_stcore/health").close()
                    break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def keystroke(page: Any, inputs: list[str]) -> float:
    times = []
    for text in inputs:
        page.evaluate(WATCH)
        page.get_by_test_id("stMain").locator("input[type=search], input[type=text]:not([role])").first.fill(text)
        times.append(page.evaluate("window.timed") / 1000)
    return statistics.median(times[1:])


def browser(name: str) -> Timings:
    _, terms, texts = questions(name)
    runs = "&".join(f"run={name}-{model}" for model in SIDE_BY_SIDE)
    with server() as url, tab() as page:

        def umap(points: int) -> None:
            page.goto(f"{url}/map?run={name}-dewe-plus&points={points}")
            page.wait_for_selector(".js-plotly-plot")
            page.get_by_text("PCA stands in").wait_for(state="detached")

        umap(200)
        yield "Page load to a UMAP of up to 5,000", seconds(lambda: umap(5000))
        for path in PAGES:
            page.goto(f"{url}/{path}?{runs}")
            page.wait_for_selector("[data-testid=stDataFrame], .js-plotly-plot")
            page.get_by_text("PCA stands in").wait_for(state="detached")
            yield f"Keystroke on {path}", keystroke(page, (texts if path == "lookup" else terms)[:6])
        if name == "wikispeedia":
            start = time.perf_counter()
            page.goto(f"{url}/map?run={name}-dewe-plus&points=50000&view=PCA")
            page.wait_for_selector(".js-plotly-plot .scatterlayer text")
            yield "Page load to a map of 50,000", time.perf_counter() - start
            page.goto(f"{url}/?{runs}")
            page.get_by_text("New training").click()
            page.get_by_role("button", name="Start training").click()
            page.get_by_text("words a second").wait_for()
            for path, label in (("neighbors", "Neighbors"), ("lookup", "Reverse lookup")):
                page.get_by_role("link", name=label).click()
                page.get_by_role("heading", name=label).wait_for()
                page.wait_for_selector("[data-testid=stDataFrame]")
                yield (
                    f"Keystroke on {path}, while training",
                    keystroke(page, (texts if path == "lookup" else terms)[:6]),
                )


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
    table: dict[str, dict[str, float]] = {}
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
                    table.setdefault(label, {})[name] = value
                    print(f"{name}: {label}: {value:.3g}", file=sys.stderr)
    print(f"| Seconds | {' | '.join(options.corpora)} |\n" + "|---" * (1 + len(options.corpora)) + "|")
    for label, values in table.items():
        cells = [
            str(float(f"{values[name]:.2g}")).removesuffix(".0") if name in values else "" for name in options.corpora
        ]
        print(f"| {label} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
