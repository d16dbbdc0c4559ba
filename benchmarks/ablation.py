"""What each ingredient of DEWE+ adds: train without it, and score by cosine alone.

python benchmarks/ablation.py foldoc

"Unseen" pools all the description sets of the corpus. One seed, so differences under 0.02 mean little.
"""

import sys

import numpy as np

import dewe_core as dewe
from dewe_core.evaluation.descriptions import description_sets, read_descriptions
from dewe_core.evaluation.reverse_dictionary import hits, ranks, seen_definitions
from dewe_core.evaluation.tasks import evaluate

CHANGES = {
    "DEWE+": {},
    "Pseudo-queries from definitions only": {"text_share": 0, "mention_share": 0},
    "No stems": {"stem_weight": 0},
    "No frequency prior": {"frequency_prior": 0},
    "One initial accumulator for all words": {"initial_accumulator": 0},
    "Batches at an even pace": {"contrastive_ramp": 1},
    "Stems, but no contrastive loss": {"max_batches": 0},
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
        report(name, dewe.train(corpus, "dewe-plus", **changes))
    for model in ("averaged", "dewe", "skipgram"):
        report(model, dewe.train(corpus, model))


if __name__ == "__main__":
    main()
