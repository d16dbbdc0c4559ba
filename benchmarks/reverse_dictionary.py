"""The reverse dictionary beside BM25 and all-MiniLM-L6-v2, each with and without DEWE's frequency prior.

python benchmarks/reverse_dictionary.py RUN [--rerank]

It needs the `benchmarks` extra. Every row has the same corpus, questions, candidates and post-processing. A lead is the
best answer's accuracy less that of the strongest peer, with a paired 95% bootstrap interval.
"""

import argparse

import numpy as np
import peers

import dewe_core as dewe
from dewe_core.evaluation.descriptions import description_sets, read_descriptions
from dewe_core.evaluation.reverse_dictionary import hits, ranks
from dewe_core.pretrained.reranking import Refined
from dewe_core.retrieval.best_answer import BestAnswer
from dewe_core.retrieval.cosine import Cosine
from dewe_core.retrieval.scoring import Scorer


def lead(ours: np.ndarray, theirs: np.ndarray) -> str:
    gains = ours.astype(float) - theirs
    low, high = np.percentile(np.random.default_rng(0).choice(gains, (5000, len(gains))).mean(axis=1), [2.5, 97.5])
    return f"{gains.mean():+.2f} ({low:+.2f} to {high:+.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("run")
    parser.add_argument("--rerank", action="store_true", help="Also score the lookup with pretrained models.")
    parser.add_argument("--sets", help="The corpus whose descriptions are asked, if not the run's own.")
    options = parser.parse_args()
    space = dewe.load(options.run)
    corpus = dewe.load_corpus(**space.provenance.origin)
    ours: dict[str, Scorer] = {"Refined": Refined.of(BestAnswer())} if options.rerank else {}
    ours |= {"Best answer": BestAnswer(), "Cosine": Cosine()}
    theirs: dict[str, Scorer] = {}
    for name, peer in {"BM25": peers.bm25(corpus), "MiniLM": peers.minilm(corpus)}.items():
        theirs |= {name: peer, f"{name} + prior": peer.with_prior(space)}

    columns = ["Set", *ours, *theirs, "Lead at 1", "Lead at 10"]
    print(f"| {' | '.join(columns)} |\n" + "|---" * len(columns) + "|")
    for asked in map(read_descriptions, description_sets(options.sets or space.provenance.identity).values()):
        tables = {name: ranks(space, asked, scorer) for name, scorer in (ours | theirs).items()}
        cells = [f"{hits(table, 1).mean():.2f} / {hits(table, 10).mean():.2f}" for table in tables.values()]
        for within in (1, 10):
            strongest = max((hits(tables[name], within) for name in theirs), key=np.mean)
            cells.append(lead(hits(tables["Best answer"], within), strongest))
        print(f"| {asked.name} ({len(asked.texts)}) | {' | '.join(cells)} |".replace("0.", "."), flush=True)


if __name__ == "__main__":
    main()
