"""Single updates on the primer, in two dimensions so that every number can be shown. reference.py does the math."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from dewe_core import paths
from dewe_core.arrays import Floats, Ints
from dewe_core.corpus.catalog import data_set
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.loading import load_corpus
from dewe_core.models.kernels.reference import context_loss, definition_loss, sigmoid
from dewe_core.models.settings import Settings
from dewe_core.progress import Progress
from dewe_core.space.space import Space
from dewe_core.space.text_vectors import term_weights

CONTEXT_RATE, DEFINITION_RATE = 0.25, 1
"""These are larger than in training, so that a single step is visible."""
MOST_UPDATES = 100
_LINE_WINDOW = 7


@cache
def prose() -> dict[str, dict[str, str]]:
    return tomllib.loads((paths.SHIPPED_DATA / "lesson.toml").read_text(encoding="utf-8"))


@cache
def primer() -> Corpus:
    return load_corpus("primer")


def names(rows: Any) -> list[str]:
    return [primer().lexicon.terms[row] for row in rows]


@dataclass(frozen=True)
class Mention:
    """One place where the primer uses a term, with the words on each side."""

    before: Ints
    center: int
    after: Ints

    def window(self, reach: int) -> Ints:
        return np.concatenate([self.before[-reach:], self.after[:reach]])


def mentions(term: str) -> list[Mention]:
    """A term's mentions. Those with the rarest words nearby come first."""
    tokens, row, found = primer().tokens, primer().lexicon.require(term), []
    for place in np.flatnonzero(tokens.values == row).tolist():
        document = np.searchsorted(tokens.starts, place, "right") - 1
        first = max(place - _LINE_WINDOW, tokens.starts[document])
        last = min(place + _LINE_WINDOW + 1, tokens.starts[document + 1])
        found.append(Mention(tokens.values[first:place], row, tokens.values[place + 1 : last]))
    return sorted(found, key=lambda mention: -primer().lexicon.idf[np.unique(mention.window(2))].sum())


def noise_chances() -> Floats:
    weights = primer().lexicon.counts ** 0.75
    return weights / weights.sum()


def draw_negatives(count: int, draw: int) -> Ints:
    return np.random.default_rng(draw).choice(len(noise_chances()), count, p=noise_chances())


def noise_table(rows: Ints) -> pd.DataFrame:
    """The noise distribution, in percent."""
    counts = primer().lexicon.counts
    shares = {
        "share of the text": 100 * counts[rows] / counts.sum(),
        "chance as a negative": 100 * noise_chances()[rows],
    }
    return pd.DataFrame({"word": names(rows), "count": counts[rows]} | shares)


def first_vectors() -> tuple[Floats, Floats]:
    """A word vector and a context vector for every term, in round numbers that suit a blackboard."""
    # This seed keeps the labels of the opening example apart.
    words, contexts = np.random.default_rng(3117).uniform(-1, 1, (2, len(primer().lexicon.terms), 2)).round(1)
    return words, contexts


def true_pairs(window: Ints, center: int) -> pd.DataFrame:
    words, contexts = first_vectors()
    scores, centers = words[window] @ contexts[center], [center] * len(window)
    sides = {"word": names(window), "v": pairs(words[window]), "center": names(centers), "v′": pairs(contexts[centers])}
    return pd.DataFrame(sides | {"v · v′": scores, "probability": sigmoid(scores)})


@dataclass(frozen=True)
class VectorGroup:
    """Vectors that have the same role in an update."""

    role: str
    names: list[str]
    path: Floats
    """The vectors before the first update, after each update so far, and after the next one."""

    @property
    def now(self) -> Floats:
        return self.path[-2]


@dataclass(frozen=True)
class Updates:
    vector_groups: list[VectorGroup]
    losses: list[float]
    """The loss before the first update, and after each update so far."""
    numbers: pd.DataFrame
    """The arithmetic of the next update."""


def context_updates(window: Ints, center: int, negatives: Ints, count: int) -> Updates:
    """Apply Eq. 3 to one window, `count` times."""
    words, contexts = first_vectors()
    parts = {"window": (words, window), "center": (contexts, np.array([center])), "negative": (contexts, negatives)}
    trails = {role: [vectors[rows]] for role, (vectors, rows) in parts.items()}
    losses = []
    for _ in range(count + 1):
        loss, *gradients = context_loss(words[window], contexts[center], contexts[negatives])
        losses.append(loss)
        for (vectors, rows), gradient in zip(parts.values(), gradients, strict=True):
            np.subtract.at(vectors, rows, CONTEXT_RATE * gradient)  # A word that occurs twice moves twice.
        for role, (vectors, rows) in parts.items():
            trails[role].append(vectors[rows])
    vector_groups = [VectorGroup(role, names(rows), np.array(trails[role])) for role, (_, rows) in parts.items()]
    around, middle, others = (each.now for each in vector_groups)
    predicted = [sigmoid(around @ middle[0]), sigmoid(around @ middle.T).mean(0), sigmoid(around @ others.T).mean(0)]
    return Updates(vector_groups, losses, _numbers(vector_groups, gradients, "probability", np.concatenate(predicted)))


def first_sentence(term: str) -> str:
    entries = primer().entries
    return re.split(r"(?<=\.) ", entries.senses(entries.of_term(primer().lexicon.require(term)) or 0)[0])[0]


def definition_words(term: str, weighting: str) -> tuple[Ints, Floats]:
    """The words of an entry's first sentence, heaviest first, and their weights. Its own name is left out."""
    lexicon = primer().lexicon
    sentence = lexicon.read_all([first_sentence(term)])
    weights = term_weights(sentence.where(sentence.values != lexicon.require(term)), lexicon, weighting)
    order = np.argsort(-weights.data, kind="stable")
    return weights.indices[order], weights.data[order]


def definition_sum(term: str, weighting: str) -> tuple[pd.DataFrame, Floats]:
    """Eq. 4: its arithmetic, and the running total from zero."""
    rows, weights = definition_words(term, weighting)
    vectors = first_vectors()[0][rows]
    parts = weights[:, None] * vectors
    numbers = {"word": names(rows), "IDF": primer().lexicon.idf[rows], "weight": weights}
    numbers |= {"vector": pairs(vectors), "weight × vector": pairs(parts, 3)}
    return pd.DataFrame(numbers), np.vstack([np.zeros(2), parts.cumsum(axis=0)])


def definition_updates(term: str, weighting: str, count: int) -> Updates:
    """Apply the definition loss of Eq. 5 to one entry, `count` times."""
    (rows, weights), words, entry = (
        definition_words(term, weighting),
        first_vectors()[0],
        primer().lexicon.require(term),
    )
    entry_path, words_path, losses = [words[entry]], [words[rows]], []
    for _ in range(count + 1):
        loss, for_entry, for_words = definition_loss(entry_path[-1], words_path[-1], weights)
        losses.append(loss)
        entry_path.append(entry_path[-1] - DEFINITION_RATE * for_entry)
        words_path.append(words_path[-1] - DEFINITION_RATE * for_words)
    vector_groups = [
        VectorGroup("entry", [term], np.array(entry_path)[:, None]),
        VectorGroup("word", names(rows), np.array(words_path)),
    ]
    total = VectorGroup("sum", ["definition"], (weights @ np.array(words_path))[:, None])
    numbers = _numbers(vector_groups, [for_entry, for_words], "weight", np.append(np.nan, weights))
    return Updates([*vector_groups, total], losses, numbers)


def train_both(progress: Progress) -> dict[str, Space]:
    """Train with the real kernel, in memory only, so that the lesson needs no saved run and leaves none."""
    from dewe_core.models.training import Training

    settings = Settings.of(None, data_set("primer").tokens, min_count=2, threads=1)
    return Training(primer(), ["skipgram", "dewe"], settings).run(progress)


def pairs(vectors: Floats, digits: int = 2) -> list[str]:
    return [f"({x:z.{digits}f}, {y:z.{digits}f})".replace("-", "−") for x, y in vectors]


def _numbers(vector_groups: list[VectorGroup], gradients: list[Floats], measure: str, values: Floats) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "word": [name for each in vector_groups for name in each.names],
            measure: values,
            "vector": pairs(np.vstack([each.now for each in vector_groups])),
            "gradient": pairs(np.vstack(gradients)),
            "next": pairs(np.vstack([each.path[-1] for each in vector_groups])),
        }
    )
