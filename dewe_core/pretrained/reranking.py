"""The best answer, refined by a language model and a sentence encoder. docs/lookup.md has the method."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from dewe_core.arrays import Floats, Ints, top
from dewe_core.corpus.document import opening
from dewe_core.errors import DeweError
from dewe_core.pretrained import installed
from dewe_core.retrieval.best_answer import rescored
from dewe_core.retrieval.filters import Filters
from dewe_core.retrieval.fitted import fitted
from dewe_core.retrieval.query import Query, unqualified
from dewe_core.retrieval.scoring import OF_THE_ENTRY, Candidates, Scorer, Scores, Share
from dewe_core.space.space import Space

FINALISTS = 16
_POOL = 1000
_REMEMBERED = 8
_QUESTION = "\nWord:"
_EXAMPLES = (
    ("the metal thing you turn to make water come out", "tap"),
    ("to make a problem even worse", "exacerbate"),
    ("not willing to change your mind", "stubborn"),
    ("a person who studies the stars", "astronomer"),
)
_OWN_EXAMPLES, _EXAMPLE_WORDS = 3, 14


@dataclass(frozen=True)
class Refined:
    """The language model's first token sifts the fast list, and both models then judge the few that lead."""

    fast: Scorer
    literal = False

    @classmethod
    def of(cls, fast: Scorer) -> Self:
        if fast.literal:
            raise DeweError("Only the best answer can be re-ranked. The paper's methods use no pretrained model.")
        installed.models()
        return cls(fast)

    def score(self, queries: Sequence[Query], candidates: Candidates) -> Iterator[Scores]:
        remembered = candidates.space.shared(_remembered)
        for query in queries:
            key = query.text, candidates.filters, candidates.among, self.fast
            with installed.models().turn:
                if key not in remembered:
                    remembered[key] = self._refined(query, candidates)
                scores = remembered[key]
                for old in list(remembered)[:-_REMEMBERED]:
                    del remembered[old]
            yield scores

    def _refined(self, query: Query, candidates: Candidates) -> Scores:
        (fast,) = self.fast.score([query], candidates)
        if fast.values.max() == -np.inf:
            return fast
        judged = Judging(candidates.space, query, fast)
        sifted = weighed(fitted("pretrained")["sifting"], judged.pool_features)
        finalists = top(sifted, FINALISTS)
        final = weighed(fitted("pretrained")["final"], judged.final_features(finalists))
        values = rescored(fast.values, judged.pool, sifted)
        return _RefinedScores(rescored(values, judged.pool[finalists], final + fast.values.max()), fast)


def is_remembered(space: Space, text: str, filters: Filters) -> bool:
    """Whether refining a description again would take no time."""
    return any(key[:2] == (text, filters) for key in list(space.shared(_remembered)))


def _remembered(_: Space) -> dict[tuple[str, Filters, str, Scorer], Scores]:
    return {}


@dataclass(frozen=True)
class _RefinedScores(Scores):
    fast: Scores

    def shares(self, row: int) -> list[Share]:
        shares = self.fast.shares(row)
        rest = float(self.values[row]) - sum(each.share for each in shares)
        return [*shares, Share("the pretrained models", OF_THE_ENTRY, rest)] if shares else []

    def senses(self, row: int) -> Ints | None:
        return self.fast.senses(row)

    def named(self) -> list[int]:
        return self.fast.named()


def weighed(weights: dict[str, float], features: dict[str, Floats]) -> Floats:
    """Logits, relative to the first term's."""
    return np.sum([weights[name] * (values - values[0]) for name, values in features.items()], axis=0)


class Judging:
    """What the models say of the terms that lead the fast list."""

    def __init__(self, space: Space, query: Query, fast: Scores) -> None:
        self._space, self._fast, self._text = space, fast, " ".join(query.text.split())
        self._models, self._prompted = installed.models(), space.shared(_Prompted)
        self.pool = top(fast.values, _POOL)
        self._context = self._models.language_model.after(self._prompted.prompt, f" {self._text}", _QUESTION)

    @cached_property
    def pool_features(self) -> dict[str, Floats]:
        tokens = [self._prompted.tokens(row) for row in self.pool.tolist()]
        named = np.isin(self.pool, self._fast.named())
        return {
            "fast score": self._fast.values[self.pool],
            "fast rank": np.log1p(np.arange(len(self.pool))),
            "first token": self._context.next_token[[each[0] for each in tokens]],
            "tokens": np.log([len(each) for each in tokens]),
            "mentions": np.log1p(self._space.lexicon.counts[self.pool]),
            "is named": named.astype(np.float32),
        }

    def final_features(self, places: Ints) -> dict[str, Floats]:
        """For some places in the pool."""
        rows = self.pool[places].tolist()
        names = [unqualified(self._space.terms[row]) for row in rows]
        whole = self._models.language_model.log_probabilities(self._context, [f" {name}" for name in names])
        senses = [f"{name}: {opening(self._sense(row))}" for name, row in zip(names, rows, strict=True)]
        query, *vectors = self._models.encoder.embed([self._text, *senses, *names])
        of_sense, of_name = (np.array(vectors) @ query).reshape(2, -1)
        return {name: values[places] for name, values in self.pool_features.items()} | {
            "whole name": whole,
            "whole name, near the best": np.maximum(whole - whole.max(), -5),
            "cosine to the sense": of_sense,
            "cosine to the name": of_name,
        }

    def _sense(self, row: int) -> str:
        senses = self._fast.senses(row)
        if senses is None:
            return "".join(self._space.definitions(self._space.terms[row])[:1])
        return self._space.require_entries().definitions[senses[0]]


class _Prompted:
    """What the language model keeps for one space."""

    def __init__(self, space: Space) -> None:
        model = installed.models().language_model
        self.prompt = model.prompt(_prompt(space))
        self.tokens = lru_cache(1 << 16)(lambda row: model.tokens([f" {unqualified(space.terms[row])}"])[0])


def _prompt(space: Space) -> str:
    """A subject dictionary's own entries, as further examples, tell the model what its subject is."""
    examples, entries = list(_EXAMPLES), space.entries
    if entries and not entries.by_part_of_speech:
        for row in entries.most_linked[:_OWN_EXAMPLES].tolist():
            words = "".join(space.definitions(space.terms[row])[:1]).split()
            examples.append((" ".join(words[:_EXAMPLE_WORDS]), unqualified(space.terms[row])))
    shown = "".join(f"Description: {text}{_QUESTION} {name}\n" for text, name in examples)
    return f"A reverse dictionary gives the word that fits each description.\n{shown}Description:"
