"""Fit how much the pretrained models count in a refined lookup, on the descriptions in benchmarks/tuning.

python benchmarks/fit_pretrained.py RUN [RUN ...]

Run `dewe data get reranker` and fit_reranker.py first. Only the descriptions that the latter held out are used, since
the fast score would seem too sure of the others. The shipped weights are from default runs on english, foldoc, and
wikispeedia with wordnet as its glossary.
"""

import sys

import numpy as np
from fitting import fit_linear, store
from tuning_sets import examples

import dewe_core as dewe
from dewe_core.arrays import top
from dewe_core.pretrained.reranking import FINALISTS, Judging, weighed
from dewe_core.retrieval.best_answer import BestAnswer
from dewe_core.retrieval.fitted import fitted
from dewe_core.retrieval.ranking import rank_each

MOST_EXAMPLES = 140
"""For each run."""


Table = dict[str, np.ndarray]


def fit(judged: list[tuple[Table, int]]) -> dict[str, float]:
    tables, rights = zip(*judged, strict=True)
    weights = fit_linear([np.column_stack(list(table.values())) for table in tables], rights, penalty=5e-3)
    return dict(zip(tables[0], weights, strict=True))


def main() -> None:
    """The finalists are chosen by the sifting weights in use, so that the models read each description only once."""
    sifting: list[tuple[Table, int]] = []
    final: list[tuple[Table, int]] = []
    for space in map(dewe.load, sys.argv[1:]):
        found = [example for example in examples(space) if example.held_out]
        found = [found[place] for place in np.random.default_rng(0).permutation(len(found))[:MOST_EXAMPLES]]
        for example, fast in zip(found, rank_each(space, [each.text for each in found], BestAnswer()), strict=True):
            if fast and example.row in (judging := Judging(space, fast.query, fast.account)).pool:
                sifting.append((judging.pool_features, right := judging.pool.tolist().index(example.row)))
                if right in (finalists := top(weighed(fitted("pretrained")["sifting"], sifting[-1][0]), FINALISTS)):
                    final.append((judging.final_features(finalists), finalists.tolist().index(right)))
    store("pretrained", {"sifting": fit(sifting), "final": fit(final)})
    print(f"Of {len(sifting)} targets in the pool, {len(final)} were finalists.")


if __name__ == "__main__":
    main()
