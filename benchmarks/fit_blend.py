"""Fit the weights of dewe_core/retrieval/reranker.py, and show what each kind of evidence adds.

python benchmarks/fit_blend.py [RUN ...]

It fits a softmax over each description's shortlist, on the model-written descriptions in benchmarks/tuning, for all
three corpora at once. With no runs given, it trains DEWE+ on each. None of those descriptions names its target,
so `named` would be fitted far too low; blend.py sets it to less than half of that.
"""

import sys
from pathlib import Path

import numpy as np
from scipy import optimize, special

import dewe_core as dewe
from dewe_core.evaluation.descriptions import read_descriptions
from dewe_core.retrieval.lookup import rank
from dewe_core.retrieval.reranker import WEIGHTS

SHORTLIST = 200


def evidence(space: dewe.Space) -> tuple[list[np.ndarray], list[np.ndarray]]:
    asked = read_descriptions(Path(__file__).parent / "tuning" / f"{space.provenance.corpus}.tsv")
    features, right = [], []
    for target, text in zip(asked.targets, asked.texts, strict=True):
        ranking = rank(space, text)
        totals, rows = ranking.evidence.totals(), space.entries.rows[ranking.evidence.entries]
        leading = np.argsort(-ranking.scores[rows])[:SHORTLIST]
        features.append(np.column_stack([totals[name][leading] for name in WEIGHTS]))
        right.append(rows[leading] == space.lexicon.find(target))
    return features, right


def fit(features: np.ndarray, right: np.ndarray) -> np.ndarray:
    features, right = features[right.any(axis=1)], right[right.any(axis=1)]
    scale = (features - features.mean(axis=1, keepdims=True)).std(axis=(0, 1))
    scaled = features / scale

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chances = special.softmax(scaled @ weights, axis=1)
        gradient = np.einsum("qc,qcf->f", chances - right, scaled) / len(right)
        return -np.log(chances[right]).mean() + 1e-3 * weights @ weights, gradient + 2e-3 * weights

    return optimize.minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B").x / scale


def accuracy(features: np.ndarray, right: np.ndarray, kept: list[int]) -> str:
    scores = features[..., kept] @ fit(features[..., kept], right)
    places = (scores >= np.where(right, scores, -np.inf).max(axis=1, keepdims=True)).sum(axis=1)
    return f"{np.mean(places <= 1):.2f} | {np.mean(places <= 10):.2f}"


def main() -> None:
    trained = (dewe.train(dewe.load_corpus(name)) for name in ("foldoc", "wikispeedia", "wordnet"))
    gathered = [evidence(space) for space in (map(dewe.load, sys.argv[1:]) if sys.argv[1:] else trained)]
    features, right = (np.concatenate(part) for part in zip(*gathered, strict=True))
    weights, everything = fit(features, right), list(range(len(WEIGHTS)))
    print("| Evidence | In use | Fitted | acc@1 without it | acc@10 without it |\n" + "|---" * 5 + "|")
    for place, (name, used) in enumerate(WEIGHTS.items()):
        without = accuracy(features, right, [other for other in everything if other != place])
        print(f"| {name} | {used} | {weights[place] / weights[0]:.3f} | {without} |")
    print(f"| *With all* | | | {accuracy(features, right, everything)} |")


if __name__ == "__main__":
    main()
