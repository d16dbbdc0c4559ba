"""DEWE and DEWE+ beside subword skip-gram and MiniLM, for rare and for frequent terms. It needs the pretrained extra.

python benchmarks/baselines.py foldoc [EPOCHS]

Every run ranks the same entries by cosine, for all of the corpus's description sets together. The runs are saved in
DEWE_HOME as baselines-CORPUS-NAME, and a later call uses them again.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

import dewe_core as dewe
from dewe_core.evaluation.descriptions import description_sets, read_descriptions
from dewe_core.evaluation.paired import Sample, difference
from dewe_core.pretrained.encoders import USUAL
from dewe_core.runs import store

BANDS = {"Under 10 mentions": (0, 10), "10 to 99": (10, 100), "100 or more": (100, np.inf), "All": (0, np.inf)}
REFERENCE = "DEWE+"


def runs(corpus: dewe.Corpus, epochs: int | None) -> Iterator[tuple[str, dewe.Space]]:
    trained = {"Skip-gram": "skipgram", "Subword skip-gram": "subword", "DEWE": "dewe", "DEWE+": "dewe-plus"}
    makers: dict[str, Callable[[], dewe.Space]] = {
        label: partial(dewe.train, corpus, model, threads=1, epochs=epochs) for label, model in trained.items()
    }
    # MiniLM reads a description whole, so it needs no ordinary word among its terms.
    makers["MiniLM, titles"] = partial(dewe.load, USUAL, 1, corpus=corpus)
    makers["MiniLM, titles and definitions"] = partial(dewe.load, USUAL, 1, corpus=corpus, definitions=True)
    for label, make in makers.items():
        run_id = f"baselines-{corpus.name}-{store.slug(trained.get(label, label))}"
        run_id += f"-{epochs}-epochs" * bool(epochs and label in trained)
        yield label, dewe.load(store.saved_as(run_id) or store.add(make(), run_id))


def main(name: str, epochs: int | None = None) -> None:
    spaces = dict(runs(dewe.load_corpus(name), epochs))
    sets = [read_descriptions(file) for file in description_sets(spaces[REFERENCE].provenance.identity).values()]
    asked = pd.concat(pd.DataFrame({"target": each.targets, "description": each.texts}) for each in sets)
    print("Sets:", ", ".join(each.name for each in sets), end="\n\n")
    rows = {}
    for label, space in spaces.items():
        table = dewe.contrast(spaces[REFERENCE], space, asked, details=True)
        ours, theirs = (table[column].le(10).fillna(False).astype(bool) for column in ("rank_a", "rank_b"))
        rows[label] = {}
        for band, (least, limit) in BANDS.items():
            within = table["mentions"].between(least, limit, "left")
            _, low, high = difference(Sample(ours[within]), Sample(theirs[within]))
            interval = "" if label == REFERENCE else f" ({100 * low:+.0f} to {100 * high:+.0f})"
            rows[label][f"{band} (n = {within.sum():,})"] = f"{100 * theirs[within].mean():.0f}{interval}"
    print(dewe.format_table(pd.DataFrame(rows).T.rename_axis("Run").reset_index(), "markdown"))


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
