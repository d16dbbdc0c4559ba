"""The estimate of a training's memory against its real peak. Prints the table in docs/performance.md.

python benchmarks/memory.py [CORPUS] [--rows 50000] [--dim 1024] [--models dewe lsa ...]

With no corpus, it makes a glossary of random words. The peak is what training for one epoch and saving add to the
resident set of a process that has read the corpus. It exits with an error if a peak is above its estimate.
"""

import argparse
import resource
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import psutil

import dewe_core as dewe
from dewe_core.models.registry import MODELS
from dewe_core.models.settings import Settings
from dewe_core.models.training import Training, peak_bytes
from dewe_core.models.vocabulary import Vocabulary


def write_glossary(rows: int, file: Path) -> None:
    """Each definition has twelve words, by Zipf's law, and some of them are other terms."""
    words = np.random.default_rng(0).zipf(1.2, (rows, 12)) % rows
    lines = (f"w{row}x,{' '.join(f'w{word}x' for word in definition)}\n" for row, definition in enumerate(words))
    file.write_text("term,definition\n" + "".join(lines))


def measure(source: str, model: str, dim: int) -> tuple[float, float]:
    corpus, settings = dewe.load_corpus(source), Settings.of(dim=dim, epochs=1)
    estimate = peak_bytes(Vocabulary(corpus, settings), [model], settings)
    before = psutil.Process().memory_info().rss
    with tempfile.TemporaryDirectory() as scratch:
        training = Training(corpus, [model], settings)  # The app keeps it until the run is saved.
        training.run()[model].save(Path(scratch, "run"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return estimate, peak - before


def read(source: str) -> None:
    dewe.load_corpus(source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?")
    parser.add_argument("--rows", type=int, default=50_000)
    parser.add_argument("--dim", type=int, default=1024)
    parser.add_argument("--models", nargs="+", default=list(MODELS))
    options = parser.parse_args()

    ratios = []
    print("| Model | Estimate, MB | Peak, MB | Ratio |\n|---|---|---|---|")
    # Each step has a process of its own, so that its peak is its own.
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        source = options.corpus or f"{scratch}/glossary.csv"
        if not options.corpus:
            write_glossary(options.rows, Path(source))
        pool.submit(read, source).result()
        for model in options.models:
            estimate, peak = pool.submit(measure, source, model, options.dim).result()
            ratios.append(estimate / peak)
            print(f"| `{model}` | {estimate / 1e6:,.0f} | {peak / 1e6:,.0f} | {ratios[-1]:.2f} |", flush=True)
    if min(ratios) < 1:
        sys.exit("A peak is above its estimate.")


if __name__ == "__main__":
    main()
