"""What each ingredient of DEWE+ adds: train without it, and score by cosine alone.

python benchmarks/ablation.py foldoc

"Unseen" pools all the description sets of the corpus. One seed, so differences under 0.02 mean little.
"""

import sys
from contextlib import ExitStack
from unittest import mock

import numpy as np

import dewe_core as dewe
from dewe_core.evaluation.descriptions import description_sets, read_descriptions
from dewe_core.evaluation.reverse_dictionary import hits, ranks, seen_definitions
from dewe_core.evaluation.tasks import evaluate
from dewe_core.models import dewe_plus, riddles

CHANGES = {
    "DEWE+": [],
    "Riddles from definitions only": [(riddles, "SOURCES", {"definition": 1.0})],
    "No stems": [(dewe_plus, "STEM_WEIGHT", 0.0)],
    "No handicap for fame": [(dewe_plus, "FAME", 0.0)],
    "Frequent words not calmed": [(dewe_plus, "CALM", 0.0)],
    "Riddles at an even pace": [(dewe_plus, "RAMP", 1)],
    "Stems, but no riddles": [(dewe_plus, "FEWEST_BATCHES", 0), (dewe_plus, "MOST_BATCHES", 0)],
}


def report(name: str, space: dewe.Space) -> None:
    sets = map(read_descriptions, description_sets(space.provenance.corpus).values())
    unseen = np.concatenate([hits(ranks(space, each), 10) for each in sets]).mean()
    seen, similarity = hits(ranks(space, seen_definitions(space)), 10).mean(), evaluate(space, "similarity").scores[-1]
    print(f"| {name} | {seen:.3f} | {unseen:.3f} | {similarity.value:.3f} |", flush=True)


def main() -> None:
    corpus = dewe.load_corpus(sys.argv[1])
    print("| Model | Seen acc@10 | Unseen acc@10 | Similarity |\n" + "|---" * 4 + "|")
    for name, changes in CHANGES.items():
        with ExitStack() as stack:
            for change in changes:
                stack.enter_context(mock.patch.object(*change))
            report(name, dewe.train(corpus, "dewe-plus"))
    for model in ("averaged", "dewe", "skipgram"):
        report(model, dewe.train(corpus, model))


if __name__ == "__main__":
    main()
