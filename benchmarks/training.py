"""Training speed and quality beside gensim and fastText: the same tokens, settings and threads, in one run.

python benchmarks/training.py wikispeedia [--epochs 2] [--no-avx512] [--fasttext]

Our time is the whole of `dewe.train`. gensim's is `train` alone, in `corpus_file` mode, without reading the
vocabulary. fastText's is its whole process, with subwords off. All vectors are centered before they are scored.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

CASES = [("skipgram", 50, 3), ("skipgram", 100, 5), ("skipgram", 300, 5), ("dewe", 50, 3), ("cbow", 100, 5)]
SHARED = {"negatives": 5, "min_count": 10, "subsample": 1e-3, "learning_rate": 0.05, "threads": 2}
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma,+bmi2,+prfchw", "OPENBLAS_CORETYPE": "Haswell"}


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
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--no-avx512", action="store_true", help="compile ours, and run gensim's BLAS, for AVX2")
    parser.add_argument("--fasttext", action="store_true", help="needs fasttext on PATH")
    options = parser.parse_args()
    # Set before numba and OpenBLAS load. A forced older BLAS kernel would slow gensim unfairly.
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(name, None)
    os.environ.update(AVX2 if options.no_avx512 else {})

    import dewe_core as dewe

    corpus, epochs = dewe.load_corpus(options.corpus), options.epochs
    millions = len(corpus.tokens.values) * epochs / 1e6
    print(f"{corpus}, {epochs} epochs. Speeds are millions of tokens a second.\n", file=sys.stderr)
    print(
        "| Model | Dimensions, window | Peer | Ours | Peer's | Ratio | Our similarity | Peer's |\n" + "|---" * 8 + "|"
    )
    with tempfile.TemporaryDirectory() as scratch:
        write_tokens(corpus, file := Path(scratch) / "tokens")
        peers: dict[tuple[bool, int], dict[str, tuple[float, Any]]] = {}
        for model, dim, window in CASES:
            seconds, space = ours(corpus, model, dim=dim, window=window, epochs=epochs)
            if (key := (model == "cbow", dim)) not in peers:  # DEWE is set against plain skip-gram.
                peers[key] = {"gensim": gensim(file, model, dim, window, epochs)}
                if options.fasttext and model == "skipgram" and dim <= 100:
                    peers[key]["fastText"] = fasttext(file, dim, window, epochs)
            for name, (theirs, vectors) in peers[key].items():
                speeds = f"{millions / seconds:.1f} | {millions / theirs:.2f} | {theirs / seconds:.1f}x"
                scores = f"{similarity(space)} | {similarity(space, vectors)}"
                print(f"| {model} | {dim}, {window} | {name} | {speeds} | {scores} |", flush=True)
    one, two = (ours(corpus, "skipgram", dim=50, window=3, epochs=epochs, threads=n)[0] for n in (1, 2))
    print(f"\nTwo threads against one, skip-gram at 50 dimensions: {one / two:.2f}x")


if __name__ == "__main__":
    main()
