"""Fit everything in data/retrieval that the best answer uses, on the descriptions in benchmarks/tuning.

python benchmarks/fit_reranker.py RUN [RUN ...]

The shipped weights are from default runs on english, foldoc, wikispeedia, and wikispeedia with wordnet as its
glossary. The last teaches it about words that plain-words lacks. One set serves every corpus.
It needs PyTorch, which the `pretrained` extra has.
"""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import batched
from typing import NamedTuple

import numpy as np
import torch
from fitting import fit_linear, store
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from tuning_sets import Example, examples, with_names

import dewe_core as dewe
from dewe_core.retrieval import features, part_of_speech
from dewe_core.retrieval.best_answer import match
from dewe_core.retrieval.features import Inputs
from dewe_core.retrieval.first_stage import prior_features
from dewe_core.retrieval.matching import Matching
from dewe_core.retrieval.network import Network, Reranker
from dewe_core.retrieval.query import parse
from dewe_core.retrieval.scoring import Candidates

Runs = dict[dewe.Space, list[Example]]

FILLER_SHARE = 0.004
NEGATIVES = 120
WORD_UNITS, ENTRY_UNITS, GATE_UNITS = 16, 48, 8
EPOCHS, BATCH, RATE, DECAY = 14, 32, 0.008, 0.1


def fit_filler_words(space: dewe.Space, found: list[Example]) -> None:
    """The IDF among descriptions of the stems that many of them use."""
    counts = Counter(stem for example in found for stem in set(space.lexicon.stems(example.text)))
    shares = {stem: count / len(found) for stem, count in counts.most_common()}
    store("filler-words", {stem: -math.log(share) for stem, share in shares.items() if share >= FILLER_SHARE})


def fit_part_of_speech(space: dewe.Space, found: list[Example]) -> None:
    """A description's label is known where all its target's everyday senses have one part of speech."""
    entries, rows, labels = space.require_entries(), [], []
    for example in found:
        entry = entries.of_term(example.row)
        senses = entries.sense_numbers(entry)
        everyday = [sense for sense in senses if entries.in_first_dictionary[sense]] or senses
        if len(parts := {entries.parts_of_speech[sense] for sense in everyday}) == 1 and not example.held_out:
            rows.append(part_of_speech.features(space, example.text))
            labels.append(part_of_speech.PARTS.index(parts.pop()))
    counts, columns = Counter(name for row in rows for name in row), DictVectorizer(sparse=False)
    table = columns.fit_transform([{name: 1 for name in row if counts[name] >= 5} for row in rows])
    model = LogisticRegression(alpha=2, fit_intercept=False, max_iter=500).fit(table, labels)
    store("part-of-speech", dict(zip(columns.feature_names_, model.coef_.T, strict=True)))


def matchings(runs: Runs, step: int = 1) -> Iterator[tuple[Example, Matching]]:
    for space, found in runs.items():
        candidates = Candidates(space)
        for example in found[::step]:
            if (query := parse(space, example.text)).terms and (matching := match(query, candidates)):
                yield example, matching


def fit_first_stage(runs: Runs) -> None:
    """Terms that the description names are left out, since only the re-ranker can tell them."""
    tables, rights, names = [], [], []
    for example, matching in matchings(runs, step=4):
        right = matching.entries.of_term(example.row)
        entries = np.union1d(matching.shortlist[matching.share_of_name_typed < 1], right)
        priors = {name: values[entries] for name, values in matching.space.shared(prior_features).items()}
        first = matching.first
        columns = {"cosine": first.cosines[matching.entries.rows[entries]], "bm25": first.bm25[entries]} | priors
        names = list(columns)
        tables.append(np.column_stack(list(columns.values())))
        rights.append(int(np.searchsorted(entries, right)))
    weights = fit_linear(tables, rights)
    relative = dict(zip(names[1:], weights[1:] / weights[0], strict=True))
    store("first-stage", relative | {"bm25 of a sense": 2 * relative["bm25"]})


class Shortlist(NamedTuple):
    example: Example
    inputs: Inputs
    right: int | None


def shortlists(runs: Runs) -> list[Shortlist]:
    """One for fitting keeps its right answer first, then the hardest negatives and a sample of the rest."""
    found, random = [], np.random.default_rng(0)
    for example, matching in matchings(runs):
        inputs, right = features.inputs(matching), np.flatnonzero(matching.rows == example.row)
        if example.held_out:
            found.append(Shortlist(example, inputs, next(iter(right), None)))
        elif len(right):
            order = np.argsort(-matching.first.scores[matching.rows])
            order = order[order != right[0]]
            kept = np.concatenate([right, order[: NEGATIVES // 2], random.permutation(order[NEGATIVES // 2 :])])
            kept = kept[: NEGATIVES + 1]
            found.append(Shortlist(example, Inputs(inputs.words, inputs.pairs[kept], inputs.entries[kept]), 0))
    return found


def padded(batch: tuple[Inputs, ...]) -> tuple[Inputs, torch.Tensor]:
    longest = max(len(each.words) for each in batch)
    words = np.stack([np.pad(each.words, ((0, longest - len(each.words)), (0, 0))) for each in batch])
    pairs = np.stack([np.pad(each.pairs, ((0, 0), (0, longest - len(each.words)), (0, 0))) for each in batch])
    present = np.array([np.arange(longest) < len(each.words) for each in batch])
    entries = np.stack([each.entries for each in batch])
    return Inputs(*map(torch.from_numpy, (words, pairs, entries))), torch.from_numpy(present)


def first_weights() -> Network:
    words, pairs, entries = map(len, features.FEATURES)
    gate = [(words, GATE_UNITS), (GATE_UNITS,), (GATE_UNITS,)]
    by_word = [(pairs, WORD_UNITS), (words, WORD_UNITS), (WORD_UNITS,)]
    by_entry = [(WORD_UNITS, ENTRY_UNITS), (entries, ENTRY_UNITS), (ENTRY_UNITS,), (ENTRY_UNITS,)]
    torch.manual_seed(0)
    return Network(*((0.1 * torch.randn(shape)).requires_grad_() for shape in gate + by_word + by_entry))


def fit_network(found: list[Shortlist]) -> Reranker:
    """By listwise softmax."""
    fitting = sorted((each.inputs for each in found if not each.example.held_out), key=lambda each: len(each.words))
    columns = [
        np.concatenate([each[part].reshape(-1, len(names)) for each in fitting[::5]], dtype=np.float64)
        for part, names in enumerate(features.FEATURES)
    ]
    means = Inputs(*(values.mean(axis=0).astype(np.float32) for values in columns))
    deviations = Inputs(*(np.maximum(values.std(axis=0), 0.1).astype(np.float32) for values in columns))
    reranker = Reranker(network := first_weights(), means, deviations)
    batches = [padded(batch) for batch in batched(map(reranker.standardized, fitting), BATCH, strict=False)]

    optimizer = torch.optim.AdamW(network, RATE, weight_decay=DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, EPOCHS * len(batches), pct_start=0.1)
    for _ in range(EPOCHS):
        for place in torch.randperm(len(batches)).tolist():
            optimizer.zero_grad()
            (-network.scores(*batches[place]).log_softmax(-1)[:, 0].mean()).backward()
            optimizer.step()
            schedule.step()
    return reranker._replace(network=Network(*(weights.detach().numpy() for weights in network)))


def report(reranker: Reranker, found: list[Shortlist]) -> None:
    ranks = defaultdict(list)
    for example, inputs, right in found:
        if example.held_out:
            scores = reranker.network.scores(reranker.standardized(inputs))
            place = np.inf if right is None else np.count_nonzero(scores >= scores[right])
            ranks[example.style].append(place)
            ranks["all"].append(place)
    print("| Held out | Descriptions | acc@1 | acc@10 | Shortlisted |\n" + "|---" * 5 + "|")
    for style, places in sorted(ranks.items()):
        shares = (f"{np.mean(np.array(places) <= within):.3f}" for within in (1, 10, 10**6))
        print(f"| {style} | {len(places)} | {' | '.join(shares)} |")


def store_network(reranker: Reranker) -> None:
    names = [[feature.name for feature in part] for part in features.FEATURES]
    store("reranker", {"features": names} | {name: part._asdict() for name, part in reranker._asdict().items()})


def main() -> None:
    runs = {space: with_names(space, examples(space)) for space in map(dewe.load, sys.argv[1:])}
    english = next(space for space in runs if space.provenance.corpus == "english")
    for space in runs:
        if space is not english and space.require_entries().by_part_of_speech:
            runs[space] = runs[space][::3]
    fit_filler_words(english, runs[english])
    fit_part_of_speech(english, runs[english])
    fit_first_stage(runs)
    found = shortlists(runs)
    reranker = fit_network(found)
    store_network(reranker)
    report(reranker, found)


if __name__ == "__main__":
    main()
