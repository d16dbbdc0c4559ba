"""Terms with vectors. Every model gives a `Space`, and every query, task and page takes one."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from dewe_core.arrays import Floats, Ints, Mask, safe_lengths, top, unit
from dewe_core.corpus.entries import Entries
from dewe_core.corpus.identity import Identity
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.errors import DeweError, UntrainedTermError, require_choice, require_count
from dewe_core.space.history import History
from dewe_core.space.measures import MEASURES, euclidean_distances, lin_similarities
from dewe_core.space.word_index import WordIndex

if TYPE_CHECKING:
    import pandas as pd

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Provenance:
    """Where a space came from."""

    model: str
    corpus: str
    origin: dict[str, str] = field(default_factory=dict)
    """The arguments with which `load_corpus` gives its corpus again; empty if none would."""
    settings: dict[str, Any] = field(default_factory=dict)
    started: str = ""
    """When training started, in ISO 8601. Models that trained together share it."""
    epochs_done: float = 0.0
    seconds: float = 0.0
    fingerprint: str = ""
    """The fingerprint of its corpus's content. It is empty if there was no corpus, or for a version 1 run."""
    dewe_version: str = ""
    """The version of DEWE that trained it. Empty for imported vectors, or for a version 1 run."""

    @property
    def identity(self) -> Identity:
        return Identity.of(self.corpus, self.origin, self.fingerprint)


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """Immutable. The fields that default to None are optional parts: ask for one with `require_...`."""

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

    def __post_init__(self) -> None:
        self.vectors.flags.writeable = False

    @property
    def terms(self) -> list[str]:
        """Display names, most frequent first."""
        return self.lexicon.terms

    def __len__(self) -> int:
        return len(self.terms)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.lexicon.find(name) is not None

    def __getitem__(self, name: str) -> Floats:
        return self.vectors[self.lexicon.require(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(self.terms)

    def __repr__(self) -> str:
        source = f"{self.provenance.model} on {self.provenance.corpus}"
        return f"<Space {source}: {len(self):,} terms, {self.vectors.shape[1]} dimensions>"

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
        row = self.require_trained(name)
        return self.nearest(self.vectors[row], k, [row], measure)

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
