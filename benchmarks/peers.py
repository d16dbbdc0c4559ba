"""BM25 and all-MiniLM-L6-v2 as scorers, so that they are ranked by the same code as DEWE's own."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import batched

import bm25s
import numpy as np
import Stemmer
import torch
from fitting import fit_linear
from tuning_sets import examples

import dewe_core as dewe
from dewe_core import paths
from dewe_core.arrays import Ragged, top
from dewe_core.corpus.document import opening
from dewe_core.pretrained.sentence_encoder import SentenceEncoder
from dewe_core.retrieval.first_stage import prior_features
from dewe_core.retrieval.query import Query, parse
from dewe_core.retrieval.scoring import Candidates, Scores

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
Matcher = Callable[[str], np.ndarray]
"""Gives each entry's score for a description."""


@dataclass(frozen=True)
class Peer:
    matcher: Matcher
    weights: np.ndarray | None = None
    """For each of `columns`. With none, the peer's own score stands alone."""
    literal = False

    def columns(self, space: dewe.Space, query: Query) -> np.ndarray:
        """The peer's score, DEWE's frequency prior, and whether the description names the entry."""
        own = self.matcher(query.text)
        named = np.isin(space.require_entries().rows, query.terms)
        return np.column_stack([own / (own.max() or 1), *space.shared(prior_features).values(), named])

    def score(self, queries: Sequence[Query], candidates: Candidates) -> Iterator[Scores]:
        space = candidates.space
        for query in queries:
            columns, values = self.columns(space, query), np.full(len(space), -np.inf)
            values[space.require_entries().rows] = columns[:, 0] if self.weights is None else columns @ self.weights
            yield Scores(values)

    def with_prior(self, space: dewe.Space) -> Peer:
        """The weights are fitted on the same descriptions as DEWE's own."""
        found, tables, rights = examples(space), [], []
        for example in found[:: len(found) // 600 + 1]:
            columns, right = self.columns(space, parse(space, example.text)), space.entries.of_term(example.row)
            if right in (leading := top(columns[:, 0], 5000)):
                tables.append(columns[leading])
                rights.append(leading.tolist().index(right))
        return replace(self, weights=fit_linear(tables, rights))


def bm25(corpus: dewe.Corpus) -> Peer:
    """Stemmed, over each entry's whole text."""
    texts = [""] * len(corpus.entries)
    for entry, document in zip(corpus.document_entries, corpus.documents, strict=True):
        if entry >= 0:
            texts[entry] += " ".join(["", document.title, *document.definitions, document.text])

    def tokens(texts: list[str]) -> list[list[str]]:
        return bm25s.tokenize(texts, stemmer=Stemmer.Stemmer("english"), return_ids=False, show_progress=False)

    index = bm25s.BM25()
    index.index(tokens(texts), show_progress=False)
    return Peer(lambda text: index.get_scores(tokens([text])[0] or ["?"]))


def minilm(corpus: dewe.Corpus) -> Peer:
    """Over "title: definition" for each sense. An entry scores as its best sense."""
    encoder, entries = SentenceEncoder(ENCODER), corpus.entries
    titles = [corpus.lexicon.terms[row] for row in entries.rows[entries.sense_entries]]
    texts = [f"{title}: {opening(text)}" for title, text in zip(titles, entries.definitions, strict=True)]
    senses = _embedded(texts, _quantized().embed)
    by_entry = Ragged(np.arange(len(senses)), entries.sense_starts)
    return Peer(lambda text: by_entry.reduce(np.maximum, senses @ encoder.embed([text]).T)[:, 0])


def _quantized() -> SentenceEncoder:
    """With 8-bit weights, it embeds the senses in less than half the time."""
    encoder = SentenceEncoder(ENCODER)
    weights = {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
    torch.ao.quantization.quantize_dynamic(encoder._model, weights, inplace=True)
    return encoder


def _embedded(texts: list[str], embed: Callable[[Sequence[str]], np.ndarray]) -> np.ndarray:
    """WordNet takes a quarter of an hour, so the vectors are kept in the cache, where english finds them too."""
    folder = paths.home() / "cache" / "minilm"
    folder.mkdir(parents=True, exist_ok=True)
    keys = [hashlib.sha256(text.encode()).hexdigest()[:16] for text in texts]
    known: dict[str, np.ndarray] = {}
    for file in map(np.load, folder.glob("*.npz")):
        known |= zip(file["keys"].tolist(), file["vectors"], strict=True)
    missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
    for batch in batched(missing, 8192, strict=False):
        vectors = embed([missing[key] for key in batch])
        np.savez(folder / f"{batch[0]}.npz", keys=batch, vectors=vectors)
        known |= zip(batch, vectors, strict=True)
    return np.array([known[key] for key in keys])
