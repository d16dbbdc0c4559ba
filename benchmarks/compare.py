"""`dewe.compare` against scikit-learn's exact search, on one core: python benchmarks/compare.py [TERMS]"""

import sys
import time
import tracemalloc

import numpy as np
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_limits

import dewe_core as dewe
from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.space.space import Provenance

PEER_QUERIES = 2000
"""The peer's time for so many terms is scaled up to all of them."""


def random_spaces(size: int) -> list[dewe.Space]:
    lexicon = bare_lexicon([f"w{number}" for number in range(size)])
    tables = np.random.default_rng(0).standard_normal((2, size, 128), np.float32)
    return [dewe.Space(lexicon, table, Provenance("imported", "random")) for table in tables]


def main(size: int) -> None:
    dewe.compare(*random_spaces(20))  # Loads the kernel.
    a, b = random_spaces(size)
    with threadpool_limits(1):
        tracemalloc.start()
        start = time.process_time()
        dewe.compare(a, b)
        ours, memory = time.process_time() - start, tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()

        units = a.units()
        search, queries = NearestNeighbors(n_neighbors=11, algorithm="brute").fit(units), units[:PEER_QUERIES]
        start = time.process_time()
        search.kneighbors(queries)
        peer = (time.process_time() - start) * 2 * size / len(queries)
    print(
        f"{size:,} terms: {ours:.1f} CPU seconds, {memory / 1e6:.0f} MB, {peer / ours:.1f} times scikit-learn's speed"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
