"""Terms with vectors. Every model gives a `Space`, and every query, task and page takes one."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from dewe_core.arrays import Floats, Ints, Mask, safe_lengths, top, unit
from dewe_core.corpus.entries import Entries
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.corpus.tokenizer import unmarked
from dewe_core.errors import DeweError, UntrainedTermError, require_choice, require_count, require_texts
from dewe_core.notebook import card
from dewe_core.space.history import History
from dewe_core.space.measures import MEASURES, euclidean_distances, lin_similarities
from dewe_core.space.provenance import Provenance as Provenance
from dewe_core.space.subwords import Subwords
from dewe_core.space.word_index import WordIndex

if TYPE_CHECKING:
    import pandas as pd

    from dewe_core.corpus.corpus import Corpus

_SHOWN_SETTINGS = ("epochs", "window", "min_count", "seed")
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Encoder:
    """The sentence-transformer that made a space's vectors, and that reads text for it."""

    model: str
    """Its name on the hub, or its folder."""


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """Immutable. The fields that default to None are optional parts: ask for one with `require_...`.

    >>> space = Space.from_vectors(["cat", "dog", "car"], [[1, 0], [3, 4], [-1, 0]])
    >>> round(space.similarity("cat", "dog"), 2), space.neighbors("cat")["term"].tolist()
    (0.6, ['dog', 'car'])
    >>> space.embed(["a cat and a dog"]).tolist()
    [[2.0, 2.0]]
    """

    lexicon: Lexicon
    vectors: Floats
    """A float32 row for each term, centered if the model is. Every query and export uses these."""
    provenance: Provenance
    mean: Floats | None = None
    """The mean that centering subtracted. The raw vectors are `vectors + mean`."""
    entries: Entries | None = None
    history: History | None = None
    context_vectors: Floats | None = None
    document_vectors: Floats | None = None
    """A row for each entry, from a model that learns them."""
    word_index: Callable[[], WordIndex] | None = None
    """A function, since the index is made only when a lookup or a save first needs it."""
    untrained: Mask | None = None
    """Terms that still have their random first vector. Only version 1 runs have any: training now leaves zeros."""
    opened_from: Path | None = None
    """The run's folder or the vector file, which an export must never write over."""
    compared: Mask | None = None
    """In a comparison, the terms that every run in it has. Only these compete with a description's target."""
    subwords: Subwords | None = None
    """Vectors for character n-grams, from a model that learns them."""
    encoder: Encoder | None = None

    def __post_init__(self) -> None:
        self.vectors.flags.writeable = False

    @staticmethod
    def from_vectors(terms: Iterable[str], vectors: Any, name: str = "vectors") -> Space:
        """Copy a table with a row for each term. The terms are taken to be in order of falling frequency."""
        from dewe_core.space.exchange.in_memory import from_vectors

        return from_vectors(terms, vectors, name)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle has the parts, and neither the caches nor the corpus from which the index is made."""
        parts = {each.name: getattr(self, each.name) for each in fields(self)}
        if self.word_index:
            parts["word_index"] = partial(_given, self.word_index())
        return Space, tuple(parts.values())

    @property
    def terms(self) -> list[str]:
        """Display names, most frequent first."""
        return self.lexicon.terms

    def __len__(self) -> int:
        return len(self.terms)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.lexicon.find(name) is not None

    def __getitem__(self, name: str) -> Floats:
        """With subwords or an encoder, a word that is no term has a vector too."""
        row = self.lexicon.find(name)
        return self._query(name)[0] if row is None else self.vectors[row]

    def __iter__(self) -> Iterator[str]:
        return iter(self.terms)

    def __repr__(self) -> str:
        source = f"{self.provenance.model} on {self.provenance.corpus}"
        return f"<Space {source}: {len(self):,} terms, {self.vectors.shape[1]} dimensions>"

    def _repr_html_(self) -> str:
        made = self.provenance
        facts = {"terms": len(self), "dimensions": self.vectors.shape[1], "entries": len(self.entries or ())}
        settings = ", ".join(f"{name}={made.settings[name]}" for name in _SHOWN_SETTINGS if name in made.settings)
        return card(f"Space: {made.title}", facts | {"settings": settings, "first terms": ", ".join(self.terms[:8])})

    @cached_property
    def trained(self) -> Mask:
        """Which terms have a learned vector. The others were never seen in text, and cannot be queries or results."""
        nonzero = np.asarray(self.vectors.any(axis=1))
        return nonzero if self.untrained is None else nonzero & ~self.untrained

    @cached_property
    def learned(self) -> Floats:
        """The vectors, with zeros for every untrained term."""
        return self.vectors if self.untrained is None else self.vectors * self.trained[:, None]

    def require_trained(self, name: str) -> int:
        """The row of a term whose vector may serve as a query."""
        row = self.lexicon.require(name)
        if not self.trained[row]:
            raise UntrainedTermError(self.terms[row])
        return row

    def has_vector(self, name: str) -> bool:
        row = self.lexicon.find(name)
        return row is not None and bool(self.trained[row])

    def units(self, rows: Any = slice(None)) -> Floats:
        """Some of the vectors at length 1, so that their dot products are cosines."""
        return unit(self.learned[rows])

    def cosines(self, vectors: Floats) -> Floats:
        """The cosine of a vector to every term. Several vectors give a row each."""
        cosines = unit(vectors) @ self.learned.T
        cosines /= self._lengths
        return cosines

    @cached_property
    def _untrained_rows(self) -> Ints:
        return np.flatnonzero(~self.trained)

    @cached_property
    def _lengths(self) -> Floats:
        return safe_lengths(self.vectors)

    def shared[Tool](self, make: Callable[[Space], Tool]) -> Tool:
        """What `make` builds from this space, built only once. Tools of the later layers are cached in this way."""
        if make not in self._tools:
            self._tools[make] = make(self)
        return self._tools[make]

    @cached_property
    def _tools(self) -> dict[object, Any]:
        return {}

    def require_entries(self) -> Entries:
        if not self.entries:
            raise DeweError(
                f"This needs entries with definitions, and {self.provenance.corpus} has none. "
                "Train on a dictionary, or on text with a glossary."
            )
        return self.entries

    def require_history(self) -> History:
        if self.history is None:
            raise DeweError("This needs a training history, and imported vectors have none.")
        return self.history

    def rows_of(self, names: Sequence[str]) -> Ints:
        """The row of each name, or -1."""
        return np.array([-1 if row is None else row for row in map(self.lexicon.find, names)], np.int64)

    def rows_in(self, other: Space, rows: Ints) -> Ints:
        """Where some of these rows' terms are in another space, or -1."""
        return rows if other.terms == self.terms else other.lexicon.match([self.terms[row] for row in rows.tolist()])

    def definitions(self, name: str) -> list[str]:
        """The senses of a term. An ordinary word has none."""
        entry = self.entries.of_term(self.lexicon.require(name)) if self.entries else None
        return self.entries.senses(entry) if self.entries and entry is not None else []

    def neighbors(self, name: str, k: int = 10, measure: str = "cosine") -> pd.DataFrame:
        """The k terms nearest to a term by cosine, euclidean (a distance) or lin. Columns: term, score."""
        vector, own = self._query(name)
        return self.nearest(vector, k, own, measure)

    def similarity(self, first: str, second: str) -> float:
        """The cosine of two terms' vectors."""
        return float(unit(self._query(first)[0]) @ unit(self._query(second)[0]))

    def embed(self, texts: Iterable[str], weighting: str = "tfidf") -> Floats:
        """A row for each text: the weighted mean of its words (Eq. 4), or zeros if none has a vector.

        An encoder reads each text whole.
        """
        texts = require_texts(texts, "The texts")
        if self.encoder:
            from dewe_core.pretrained.encoders import embed

            return embed(self.encoder, texts)

        from dewe_core.retrieval.cosine import Cosine
        from dewe_core.retrieval.query import parse_any

        return Cosine(weighting).vectors(self, [parse_any(self, text) for text in texts])

    def compose_unseen(self, names: Sequence[str]) -> Floats:
        """Vectors for names that need not be terms, from the subwords or the encoder. Without either, zeros."""
        if self.encoder and names:
            return self.embed(map(unmarked, names))
        if self.subwords:
            return self.subwords.compose(names, self.mean)
        return np.zeros((len(names), self.vectors.shape[1]), np.float32)

    def can_compose(self, name: str) -> bool:
        """Whether a name is no term, but gets a vector from the subwords or the encoder."""
        is_unseen = self.lexicon.find(name) is None and name.strip()
        return bool(is_unseen and (self.encoder or self.compose_unseen([name]).any()))

    def _query(self, name: str) -> tuple[Floats, list[int]]:
        """A name's vector, and its row if it is a term."""
        if self.can_compose(name):
            return self.compose_unseen([name])[0], []
        row = self.require_trained(name)
        return self.vectors[row], [row]

    def with_dictionary(self, corpus: Corpus | str) -> Space:
        """The same vectors, with a corpus's entries and IDF for lookups."""
        from dewe_core.retrieval.lending import with_dictionary

        return with_dictionary(self, corpus)

    def nearest(
        self, vector: Floats, k: int = 10, without: Sequence[int] = (), measure: str = "cosine"
    ) -> pd.DataFrame:
        """The k terms nearest to any vector, leaving out some rows. Columns: term, score."""
        vector = np.asarray(vector, np.float32)
        match require_choice("measure", measure, MEASURES):
            case "euclidean":
                scores = euclidean_distances(self.vectors, vector)
            case "lin":
                scores = lin_similarities(self.vectors, vector)
            case _:
                scores = self.cosines(vector)
        nearness = -scores if measure == "euclidean" else scores
        nearness[list(without)] = nearness[self._untrained_rows] = -np.inf
        rows = top(nearness, require_count(k))
        return self.table(rows, scores[rows])

    def analogy(self, a: str, b: str, c: str, k: int = 10) -> pd.DataFrame:
        """`a` is to `b` as `c` is to what? The terms nearest to b - a + c (3CosAdd), other than those three."""
        from dewe_core.composition.arithmetic import Expression

        return Expression.analogy(self, a, b, c).nearest(k)

    def calculate(self, expression: str, k: int = 10) -> pd.DataFrame:
        """The terms nearest to a sum such as `sushi - Japan + Italy`, other than those in it. Columns: term, score."""
        from dewe_core.composition.arithmetic import Expression

        return Expression.read(self, expression).nearest(k)

    def read(self, text: str, weighting: str = "tfidf", *, method: str = "best") -> pd.DataFrame:
        """How a lookup understands a text. Columns: typed, term, weight, note. A word that is ignored has no term."""
        from dewe_core.retrieval.query import parse
        from dewe_core.retrieval.ranking import scorer_for

        return parse(self, text, repair=not scorer_for(method).literal).table(weighting)

    def lookup(
        self,
        text: str = "",
        k: int = 10,
        *,
        details: bool = False,
        rerank: bool = False,
        method: str = "best",
        weighting: str = "tfidf",
        candidates: str = "entries",
        **filters: Any,
    ) -> pd.DataFrame:
        """The terms that a description describes. Columns: term, score. docs/lookup.md has the options.

        `details` adds part_of_speech, definition and synonyms. `rerank` refines the list with pretrained models.
        """
        from dewe_core.retrieval.filters import Filters
        from dewe_core.retrieval.ranking import rank, scorer_for

        scorer = scorer_for(method, weighting)
        if rerank:
            from dewe_core.pretrained.reranking import Refined

            scorer = Refined.of(scorer)
        ranking = rank(self, text, scorer, candidates, Filters(**filters))
        for correction in ranking.query.corrections:
            _log.warning("%s", correction)
        return ranking.table(k, details=details)

    def save(self, folder: str | Path) -> None:
        """Write a folder that `load` opens, with no need for the corpus."""
        from dewe_core.space.saving import save

        save(self, Path(folder))

    def export(self, file: str | Path, format: str | None = None, *, overwrite: bool = False) -> list[Path]:
        """Write word2vec, word2vec-binary, glove or projector files. By default the name's ending chooses."""
        from dewe_core.space.exchange.exporting import export

        return export(self, Path(file), format, overwrite)

    def table(self, rows: Ints, scores: Floats) -> pd.DataFrame:
        """Columns: term, score."""
        import pandas as pd

        terms = pd.Index([self.terms[row] for row in rows.tolist()], dtype=object)
        return pd.DataFrame({"term": terms, "score": scores.astype(np.float64)}, copy=False)


def _given(index: WordIndex) -> WordIndex:
    return index
