"""The vocabulary, and how any text is read into it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import dropwhile
from typing import Any, NamedTuple, Self

import numpy as np
import regex

from dewe_core.arrays import Floats, Ints, Ragged, renumbering, starts_of
from dewe_core.corpus.languages import ENGLISH
from dewe_core.corpus.names import Names
from dewe_core.corpus.phrases import Phrases
from dewe_core.corpus.spelling_index import SpellingIndex
from dewe_core.corpus.tokenizer import TOKENIZERS, Tokenizer, case_of, is_elided, is_word, unmarked
from dewe_core.errors import DeweError, UnknownTermError

_STEMMED_TERMS = 60_000
"""Only the most frequent terms can stand in for another form of their word."""
_PLAIN_WORD = regex.compile(r"[\p{L}\p{M}\u200c\u200d]+")


class Mention(NamedTuple):
    """Some words of a text, and the term that they name, or -1."""

    words: str
    term: int


@dataclass(frozen=True)
class Lexicon:
    """Terms, most frequent first, with all that is needed to read a query as the corpus was read."""

    terms: list[str]
    counts: Ints
    idf: Floats
    aliases: dict[str, int]
    words: list[str]
    """Every token of the corpus, in one of its cases, whether it became a term or not."""
    word_counts: Ints
    phrases: Phrases
    meanings: Ints
    """The term for each node of `phrases` in each `Case`, or -1."""
    min_count: int
    language: str = ENGLISH
    """One of `LANGUAGES`."""
    tokenizer_version: int = 1
    variants: dict[str, int] = field(default_factory=dict)
    """Other spellings that the corpus has for some of `words`."""

    def keep(self, kept: Ints, min_count: int) -> Self:
        """A lexicon with only the terms in the rows `kept`, which must be in ascending order."""
        rows = renumbering(kept, len(self.terms))
        return replace(
            self,
            terms=[self.terms[term] for term in kept.tolist()],
            counts=self.counts[kept],
            idf=self.idf[kept],
            aliases={alias: int(rows[term]) for alias, term in self.aliases.items() if rows[term] >= 0},
            meanings=any_case(rows[self.meanings], self.phrases),
            min_count=min_count,
        )

    def extended(self, terms: list[str]) -> Self:
        """With more terms at the end, which the corpus never uses. Those that are one word are found in text too."""
        numbers: dict[str, int] = {}
        found: dict[tuple[int, int], int] = {}
        words = list(self.words)
        for row, term in enumerate(terms, start=len(self.terms)):
            if is_word(term) and self.tokenize(term) == [term]:
                if (word := self._words.find(term)) is None:
                    word = numbers.setdefault(self.tokenizer.caseless(term), len(words))
                    words += [term] * (word == len(words))
                found.setdefault((word, case_of(term)), row)
        added = np.full((len(numbers), self.meanings.shape[1]), -1, np.int32)
        meanings = np.insert(self.meanings, len(self.words), added, axis=0)
        for cell, row in found.items():
            if meanings[cell] < 0:
                meanings[cell] = row
        phrases = self.phrases.widened(len(words))
        return replace(
            self,
            terms=self.terms + terms,
            counts=np.pad(self.counts, (0, len(terms))),
            idf=np.pad(self.idf, (0, len(terms)), constant_values=self.idf.max(initial=1)),
            words=words,
            word_counts=np.pad(self.word_counts, (0, len(numbers))),
            phrases=phrases,
            meanings=any_case(meanings, phrases),
        )

    def __getstate__(self) -> dict[str, Any]:
        """A pickle leaves out the caches."""
        return {each.name: vars(self)[each.name] for each in fields(self) if each.name in vars(self)}

    def find(self, name: str) -> int | None:
        """The term that a name stands for: as a title, as an alias, or as the corpus would read it."""
        if not isinstance(name, str):
            raise DeweError(f"A term must be a string, not {type(name).__name__}.")
        term = self._names.find(name)
        if term is None and len(mentions := self.read(name)) == 1 and mentions[0].term >= 0:
            # Reading skips punctuation, so `C*` would otherwise find `C`. Only an elided article may be skipped.
            tokens = list(dropwhile(is_elided, self.tokenize(name)))
            whole = len(mentions[0].words.split(" ")) >= len(tokens)
            return mentions[0].term if whole else None
        return term

    def require(self, name: str) -> int:
        term = self.find(name)
        if term is None:
            raise UnknownTermError(f"“{name}” is {self.why_unknown(name)}.", self.suggest(name))
        return term

    def times_seen(self, word: str) -> int:
        """How often the corpus has a word in any case, whether it became a term or not."""
        number = self._word_number(self.tokenizer.normalize(word.strip()))
        return 0 if number < 0 else int(self.word_counts[number])

    def why_unknown(self, name: str) -> str:
        seen = self.times_seen(name)
        if seen and is_word(name.strip()):
            times = "once" if seen == 1 else f"{seen} times"
            if seen < self.min_count:
                return f"seen only {times} in the corpus, below min_count {self.min_count}"
            return f"seen {times} in the corpus, but too rarely outside longer names"
        return "not in the vocabulary"

    def suggest(self, name: str, k: int = 5) -> list[str]:
        """Terms that are spelled nearly like a name."""
        from rapidfuzz import fuzz, process

        known, typed = self._names.spellings.caseless, self.tokenizer.caseless(name[:100])
        near = process.extract(typed, known.keys(), scorer=fuzz.ratio, limit=2 * k, score_cutoff=60)
        return list(dict.fromkeys(self.terms[known[spelling]] for spelling, _, _ in near))[:k]

    def read(self, text: str) -> list[Mention]:
        """The words and names of a text, in order."""
        tokens = self.tokenize(text)
        terms, lengths = self._segment(tokens, starts_of([len(tokens)]))
        return [
            Mention(" ".join(tokens[start : start + length]), term)
            for start, (term, length) in enumerate(zip(terms.tolist(), lengths.tolist(), strict=True))
            if term >= 0 or (length and is_word(tokens[start]))
        ]

    def read_all(self, texts: Sequence[str]) -> Ragged:
        """The known terms of many texts."""
        tokenized = [self.tokenize(text) for text in texts]
        starts = starts_of([len(tokens) for tokens in tokenized])
        terms, _ = self._segment([token for tokens in tokenized for token in tokens], starts)
        return Ragged(terms, starts).where(terms >= 0)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """The tokenizer that read the corpus."""
        return TOKENIZERS[self.tokenizer_version](self.language)

    def tokenize(self, text: str) -> list[str]:
        return self.tokenizer.tokenize(text)

    def fold(self, text: str) -> str:
        """A word or a name without its case and its optional marks, for comparing spellings."""
        return self.tokenizer.fold(text)

    def stems(self, name: str) -> list[str]:
        """The stem of each word in a term or a text."""
        return self.tokenizer.stems([token for token in self.tokenize(unmarked(name)) if is_word(token)])

    def other_form(self, word: str) -> int | None:
        """The most frequent term that is one word with the same stem."""
        return self._by_stem.get(" ".join(self.stems(word)))

    def number_stems(self) -> tuple[list[str], Ragged]:
        """The distinct stems of all the terms, and for each term the indices of its stems in that list."""
        numbers: dict[str, int] = {}
        rows = Ragged.of([numbers.setdefault(stem, len(numbers)) for stem in self.stems(term)] for term in self.terms)
        return list(numbers), rows

    def match(self, terms: Sequence[str], prefer_same_case: bool = True) -> Ints:
        """The row of each term of another vocabulary, or -1. Aliases do not count, and `cell_wall` is `cell wall`.

        An exact spelling wins. Without `prefer_same_case`, the most frequent of its cases does, as in gensim.
        """
        find = self._term_names.find if prefer_same_case else self._term_names.find_in_any_case
        return np.array([-1 if (row := find(term)) is None else row for term in terms], np.int64)

    def shared[Tool](self, make: Callable[[Lexicon], Tool]) -> Tool:
        """What `make` builds from this lexicon, built once for all the spaces and snapshots that have it."""
        if make not in self._tools:
            self._tools[make] = make(self)
        return self._tools[make]

    @cached_property
    def _tools(self) -> dict[object, Any]:
        return {}

    def _segment(self, tokens: list[str], starts: Ints) -> tuple[Ints, Ints]:
        words = np.array([self._word_number(token) for token in tokens], np.int32)
        cases = np.array([case_of(token) for token in tokens], np.int8)
        return self.phrases.segment(Ragged(words, starts), cases, self.meanings)

    def _word_number(self, token: str) -> int:
        for spelling in (token, *self.tokenizer.hosts(token)):
            if (number := self._words.find(spelling)) is not None:
                return number
        return -1

    @cached_property
    def _words(self) -> SpellingIndex:
        order = np.argsort(-self.word_counts, kind="stable").tolist()
        spellings = [self.words[word] for word in order] + list(self.variants)
        return SpellingIndex(spellings, order + list(self.variants.values()), self.tokenizer)

    @cached_property
    def _names(self) -> Names:
        return Names(self.terms, self.aliases, self.counts, self.tokenizer)

    @cached_property
    def _term_names(self) -> Names:
        return Names(self.terms, {}, self.counts, self.tokenizer) if self.aliases else self._names

    @cached_property
    def _by_stem(self) -> dict[str, int]:
        names = enumerate(map(unmarked, self.terms[:_STEMMED_TERMS]))
        words = {term: name for term, name in names if _PLAIN_WORD.fullmatch(name)}
        return dict(zip(reversed(self.tokenizer.stems(list(words.values()))), reversed(words), strict=True))


def any_case(meanings: Ints, phrases: Phrases) -> Ints:
    """People type in any case, so a word with no term in one case takes its most frequent one in another."""
    words = meanings[: phrases.words]
    # Seen as unsigned, -1 is the largest number, and the most frequent term is the smallest.
    most_frequent = words.astype(np.uint32).min(axis=1, keepdims=True).astype(np.int32)
    return np.concatenate([np.where(words >= 0, words, most_frequent), meanings[phrases.words :]])
