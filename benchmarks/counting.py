"""Counting against predicting, with default settings. Prints the table in docs/course.md.

python benchmarks/counting.py [CORPUS] [--models counts skipgram ...] [--keep FOLDER]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import dewe_core as dewe
from dewe_core.evaluation.analogy import ALL
from dewe_core.evaluation.tasks import evaluate

MODELS = ["counts", "lsa", "plsa", "lda", "skipgram", "cbow", "glove"]
TESTS = {
    "similarity": [("WS-353", "rho"), ("MEN", "rho"), ("SimLex-999", "rho")],
    "analogy": [(ALL, "accuracy")],
    "categorization": [("Almuhareb-Poesio", "purity"), ("BLESS", "purity")],
    "phrase-similarity": [(kind, "rho", "additive") for kind in ("adjective-noun", "noun-noun", "verb-object")],
}


def train(corpus: str, model: str, folder: Path) -> list[str]:
    """In a process of its own, so that its CPU time and its peak memory are its own."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "dewe_core", "train", corpus, "--model", model, "--out", str(folder)]
    process = subprocess.Popen(command, stdout=sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Training {model} failed.")
    gigabytes = usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)
    return [f"{time.perf_counter() - start:.0f}", f"{usage.ru_utime + usage.ru_stime:.0f}", f"{gigabytes:.1f}"]


def scores(space: dewe.Space) -> list[str]:
    results = {task: evaluate(space, task) for task in TESTS}
    values = [results[task].value(*test) for task, tests in TESTS.items() for test in tests]
    return ["" if value is None else f"{value:.2f}" for value in values]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", default="wikispeedia")
    parser.add_argument("--models", nargs="+", default=MODELS)
    parser.add_argument("--keep", type=Path, help="A folder in which to keep the runs.")
    options = parser.parse_args()

    dewe.load_corpus(options.corpus)  # Tokenizing is cached, and no model should pay for it.
    tests = ["Analogy" if test[0] == ALL else test[0] for tests in TESTS.values() for test in tests]
    heads = ["Model", *tests, "Seconds", "CPU seconds", "GB"]
    print(f"| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
    with tempfile.TemporaryDirectory() as scratch:
        # A child's peak memory starts from its parent's, so all are trained before any is loaded.
        folders = {model: Path(options.keep or scratch) / model for model in options.models}
        costs = {model: train(options.corpus, model, folder) for model, folder in folders.items()}
        for model, folder in folders.items():
            print(f"| `{model}` | {' | '.join(scores(dewe.load(folder)) + costs[model])} |", flush=True)


if __name__ == "__main__":
    main()
