"""Subword skip-gram beside gensim's FastText: the same tokens, settings and threads, in one run.

python benchmarks/subword.py foldoc [--epochs 5] [--threads 2]

Our time is the whole of `dewe.train`. gensim's is `train` alone, in `corpus_file` mode. It reads a name of several
words as one token, joined by underscores. Both sets of vectors are centered before they are scored.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

SETTINGS = {"dim": 100, "window": 5, "negatives": 5, "min_count": 5, "subsample": 1e-3, "learning_rate": 0.05}
GENSIM_NAMES = ["vector_size", "window", "negative", "min_count", "sample", "alpha"]


def timed(work: Callable[[], Any]) -> tuple[Any, float, float]:
    """The result, and the seconds by the clock and of CPU."""
    clock, cpu = time.perf_counter(), time.process_time()
    return work(), time.perf_counter() - clock, time.process_time() - cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):  # A forced older kernel would slow gensim unfairly.
        os.environ.pop(name, None)

    import numpy as np
    from gensim.models import FastText

    import dewe_core as dewe
    from dewe_core.corpus.tokenizer import unmarked

    corpus, own = dewe.load_corpus(options.corpus), {"epochs": options.epochs, "threads": options.threads}
    dewe.train(dewe.load_corpus("primer"), "subword", epochs=1)  # Compiles.
    ours, *our_times = timed(lambda: dewe.train(corpus, "subword", keep_entries=False, **SETTINGS, **own))

    def token(term: str) -> str:
        return "_".join(unmarked(term).lower().split())

    tokens = np.array([token(term) for term in corpus.lexicon.terms], object)
    peer = FastText(sg=1, workers=options.threads, **dict(zip(GENSIM_NAMES, SETTINGS.values(), strict=True)))
    with tempfile.TemporaryDirectory() as scratch:
        with (file := Path(scratch) / "tokens").open("w", encoding="utf-8") as text:
            for document in range(len(corpus.tokens)):
                words = tokens[corpus.tokens[document]]
                text.writelines(" ".join(words[at : at + 2048]) + "\n" for at in range(0, len(words), 2048))
        peer.build_vocab(corpus_file=str(file))
        sizes = {"total_words": peer.corpus_total_words, "epochs": options.epochs}
        _, *their_times = timed(lambda: peer.train(corpus_file=str(file), **sizes))
    vectors = peer.wv[[token(term) for term in ours.terms]]
    theirs = replace(ours, vectors=vectors - np.average(vectors, 0, ours.lexicon.counts).astype(np.float32))

    for kind, mine, peers in zip(("By the clock", "CPU"), our_times, their_times, strict=True):
        print(f"{kind}: {mine:.1f} s, gensim {peers:.1f} s, {peers / mine:.1f}x")
    for name, space in {"Ours": ours, "gensim": theirs}.items():
        scores = dewe.evaluate_task(space, "similarity").scores
        print(name, *(f"{score.test} {score.value:.3f}" for score in scores), sep=", ")


if __name__ == "__main__":
    main()
