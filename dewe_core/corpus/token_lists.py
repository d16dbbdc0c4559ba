"""A corpus from documents that are already tokenized. Each token is a term, just as it was given."""

import hashlib
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from dewe_core.arrays import Ragged, starts_of
from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.corpus.build import inverse_document_frequencies
from dewe_core.corpus.corpus import DOCUMENTS, INDEX, REPORT, TOKENS, Index, Report
from dewe_core.corpus.document import Document
from dewe_core.corpus.entries import Entries
from dewe_core.errors import DeweError
from dewe_core.io.storage import write_record


def digest(documents: list[list[str]]) -> str:
    return hashlib.sha256(json.dumps(documents).encode()).hexdigest()


def write(documents: list[list[str]], folder: Path, language: str) -> None:
    counts = dict(Counter(token for tokens in documents for token in tokens).most_common())
    if not counts:
        raise DeweError("The token lists hold no tokens.")
    if "" in counts:
        raise DeweError(
            f"Document {next(n for n, tokens in enumerate(documents) if '' in tokens):,} has an empty token."
        )
    rows = {term: row for row, term in enumerate(counts)}
    tokens = Ragged.of([rows[token] for token in tokens] for tokens in documents)
    (folder / TOKENS).write_bytes(tokens.values.data)
    with (folder / DOCUMENTS).open("wb") as stream:
        sizes = [stream.write(json.dumps(vars(Document(text=" ".join(each)))).encode() + b"\n") for each in documents]

    lexicon = replace(
        bare_lexicon(list(counts), language),
        counts=np.array(list(counts.values())),
        idf=inverse_document_frequencies(tokens, len(counts)),
    )
    nothing = Ragged.of([])
    entries = Entries(nothing.values, [], nothing, nothing.starts, [], [], nothing)
    no_entry, no_links = np.full(len(documents), -1, np.int32), Ragged.of([] for _ in documents)
    write_record(Index(lexicon, entries, tokens.starts, starts_of(sizes), no_entry, no_links, 0, 0), folder / INDEX)
    write_record(Report(digest(documents), [], [], as_given=True), folder / REPORT)
