"""Fit how much the pretrained models count in a refined lookup, on the descriptions in benchmarks/tuning.

python benchmarks/fit_pretrained.py RUN [RUN ...]

Run `dewe data get reranker` and fit_reranker.py first. Only the descriptions that the latter held out are used, since
the fast score would seem too sure of the others. The shipped weights are from default runs on english and foldoc.
"""

import sys

import numpy as np
from fitting import fit_linear, store
from tuning_sets import examples

import dewe_core as dewe
from dewe_core.arrays import top
from dewe_core.pretrained.reranking import FINALISTS, Judging, weighed
from dewe_core.retrieval.best_answer import BestAnswer
from dewe_core.retrieval.ranking import rank_each

MOST_EXAMPLES = 700
"""For each run."""


def fit(tables: list[dict[str, np.ndarray]], rights: list[int]) -> dict[str, float]:
    weights = fit_linear([np.column_stack(list(table.values())) for table in tables], rights, penalty=2e-3)
    return dict(zip(tables[0], weights, strict=True))


def main() -> None:
    judged: list[tuple[Judging, int]] = []
    for space in map(dewe.load, sys.argv[1:]):
        found = [example for example in examples(space) if example.held_out]
        found = [found[place] for place in np.random.default_rng(0).permutation(len(found))[:MOST_EXAMPLES]]
        for example, fast in zip(found, rank_each(space, [each.text for each in found], BestAnswer()), strict=True):
            if fast and example.row in (judging := Judging(space, fast.query, fast.account)).pool:
                judged.append((judging, int(np.flatnonzero(judging.pool == example.row)[0])))
    sifting = fit([judging.pool_features for judging, _ in judged], [right for _, right in judged])

    tables, rights = [], []
    for judging, right in judged:
        if right in (finalists := top(weighed(sifting, judging.pool_features), FINALISTS)):
            tables.append(judging.final_features(finalists))
            rights.append(finalists.tolist().index(right))
    final = fit(tables, rights)
    store("pretrained", {"sifting": sifting, "final": final})
    first = sum(weighed(final, table).argmax() == right for table, right in zip(tables, rights, strict=True))
    print(f"Of {len(judged)} targets in the pool, {len(tables)} were finalists, and {first} came first.")


if __name__ == "__main__":
    main()
