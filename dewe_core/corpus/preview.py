"""A summary of what a corpus contains, to check before training."""

import pandas as pd

from dewe_core.corpus.corpus import Corpus

_FEW_TOKENS = 10_000
_SHOWN = 160


def first_documents(corpus: Corpus, count: int) -> pd.DataFrame:
    """Columns: title, text, senses, aliases, categories, links. Columns that are entirely empty are left out."""
    rows = [
        {
            "title": document.title,
            "text": _start_of((document.definitions or [document.text])[0]),
            "senses": len(document.definitions),
            "aliases": ", ".join(document.aliases[:5]),
            "categories": ", ".join(document.categories[:5]),
            "links": len(document.links),
        }
        for document in corpus.documents[:count]
    ]
    return pd.DataFrame(rows)[[name for name in rows[0] if any(row[name] for row in rows)]]


def read_as(corpus: Corpus) -> dict[str, str]:
    """The language, if one is known, and the encoding, unless it is UTF-8."""
    encodings = corpus.encodings if corpus.encodings != ["utf-8"] else []
    facts = {"language": corpus.lexicon.language, "encoding": ", ".join(encodings)}
    return {name: value for name, value in facts.items() if value}


def warnings(corpus: Corpus) -> list[str]:
    found = list(corpus.warnings)
    if not corpus.entries.definitions:
        found.append("There are no definitions here, so DEWE cannot train on it. Add a glossary, or train skip-gram.")
    if len(corpus.tokens.values) < _FEW_TOKENS:
        found.append("This is little text to learn from. Lower min_count, or add running text such as a textbook.")
    return found


def _start_of(text: str) -> str:
    return " ".join(text[:_SHOWN].split()) + ("…" if len(text) > _SHOWN else "")
