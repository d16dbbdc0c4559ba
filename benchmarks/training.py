"""Training speed and quality beside gensim and fastText: the same tokens, settings and threads, in one run.

python benchmarks/training.py wikispeedia [--epochs 5] [--fasttext]

Our time is the whole of `dewe.train`, and the slower of two runs, one before the peers' and one after. It is taken
again with our kernels compiled for AVX2 alone. gensim's is `train` alone, in `corpus_file` mode, without reading the
vocabulary. fastText's is its whole process, with subwords off. All vectors are centered before they are scored.
"""

import argparse
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

CASES = [("skipgram", 50, 3), ("skipgram", 100, 5), ("skipgram", 300, 5), ("dewe", 50, 3), ("cbow", 100, 5)]
SHARED = {"negatives": 5, "min_count": 10, "subsample": 1e-3, "learning_rate": 0.05, "threads": 2}
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma,+bmi2,+prfchw"}


def write_tokens(corpus: Any, file: Path) -> None:
    """Terms by number, in lines short enough that gensim drops none of them."""
    with file.open("w") as text:
        for document in range(len(corpus.tokens)):
            terms = corpus.tokens[document].tolist()
            text.writelines(" ".join(map(str, terms[at : at + 2048])) + "\n" for at in range(0, len(terms), 2048))


def ours(corpus: Any, model: str, **settings: Any) -> tuple[float, Any]:
    import dewe_core as dewe

    dewe.train(dewe.load_corpus("primer"), model, epochs=1)  # Compiles.
    start = time.perf_counter()
    space = dewe.train(corpus, model, **SHARED | {"keep_entries": False} | settings)
    return time.perf_counter() - start, space


def seconds_of(source: str, model: str, **settings: Any) -> float:
    import dewe_core as dewe

    return ours(dewe.load_corpus(source), model, **settings)[0]


def without_avx512() -> None:
    os.environ.update(AVX2)


def gensim(file: Path, model: str, dim: int, window: int, epochs: int) -> tuple[float, Any]:
    from gensim.models import Word2Vec

    names = ["negative", "min_count", "sample", "alpha", "workers"]
    shared = dict(zip(names, SHARED.values(), strict=True))
    peer = Word2Vec(vector_size=dim, window=window, sg=int(model != "cbow"), **shared)
    peer.build_vocab(corpus_file=str(file))
    start = time.perf_counter()
    peer.train(corpus_file=str(file), total_words=peer.corpus_total_words, epochs=epochs)
    return time.perf_counter() - start, peer.wv


def fasttext(file: Path, dim: int, window: int, epochs: int) -> tuple[float, Any]:
    from gensim.models import KeyedVectors

    options = {"input": file, "output": file, "dim": dim, "ws": window, "epoch": epochs, "maxn": 0, "verbose": 0}
    options |= dict(zip(["neg", "minCount", "t", "lr", "thread"], SHARED.values(), strict=True))
    start = time.perf_counter()
    subprocess.run(["fasttext", "skipgram", *(f for k, v in options.items() for f in (f"-{k}", str(v)))], check=True)
    return time.perf_counter() - start, KeyedVectors.load_word2vec_format(f"{file}.vec")


def similarity(space: Any, peer: Any = None) -> str:
    """The mean over the five sets, of our space or of a peer's vectors for the same terms."""
    import numpy as np

    from dewe_core.evaluation.tasks import evaluate

    if peer is not None:
        vectors = peer[[str(term) for term in range(len(space))]]  # Terms are in order of frequency.
        space = replace(space, vectors=vectors - np.average(vectors, 0, space.lexicon.counts).astype(np.float32))
    return f"{evaluate(space, 'similarity').scores[-1].value:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--fasttext", action="store_true", help="needs fasttext on PATH")
    options = parser.parse_args()
    # Before OpenBLAS loads. A forced older kernel would slow gensim unfairly.
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(name, None)

    import dewe_core as dewe

    corpus, epochs = dewe.load_corpus(options.corpus), options.epochs
    millions = len(corpus.tokens.values) * epochs / 1e6
    print(f"{corpus}, {epochs} epochs. Speeds are millions of tokens a second.\n", file=sys.stderr)
    columns = "Model | Dimensions, window | Peer | Ours | Peer's | Ratio | Without AVX-512 | Our similarity | Peer's"
    print(f"| {columns} |\n" + "|---" * 9 + "|")
    spawn = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(1, spawn, without_avx512) as avx2:
        write_tokens(corpus, file := Path(scratch) / "tokens")
        peers: dict[tuple[bool, int], dict[str, tuple[float, Any]]] = {}
        for model, dim, window in CASES:
            settings = {"dim": dim, "window": window, "epochs": epochs}
            seconds, space = ours(corpus, model, **settings)
            if (key := (model == "cbow", dim)) not in peers:  # DEWE is set against plain skip-gram.
                peers[key] = {"gensim": gensim(file, model, **settings)}
                if options.fasttext and model == "skipgram" and dim <= 100:
                    peers[key]["fastText"] = fasttext(file, **settings)
            seconds = max(seconds, ours(corpus, model, **settings)[0])
            narrow = avx2.submit(seconds_of, options.corpus, model, **settings).result()
            for name, (theirs, vectors) in peers[key].items():
                speeds = f"{millions / seconds:.1f} | {millions / theirs:.2f}"
                ratios = f"{theirs / seconds:.1f}x | {theirs / narrow:.1f}x"
                scores = f"{similarity(space)} | {similarity(space, vectors)}"
                print(f"| {model} | {dim}, {window} | {name} | {speeds} | {ratios} | {scores} |", flush=True)

    for _, dim, window in CASES[:2]:
        times = [
            [ours(corpus, "skipgram", dim=dim, window=window, epochs=1, threads=n)[0] for n in (1, 2)] for _ in range(7)
        ]
        gains = [one / two for one, two in times]
        print(f"\nTwo threads against one at {dim} dimensions: {statistics.median(gains):.2f}x", end="")
        print(f", and from {min(gains):.2f}x to {max(gains):.2f}x in {len(gains)} pairs of runs.")


if __name__ == "__main__":
    main()
