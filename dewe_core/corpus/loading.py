"""`load_corpus`: a name or a path in, a `Corpus` out."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from dewe_core.corpus.cache import cached_corpus, file_fingerprint
from dewe_core.corpus.catalog import catalog
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.document import Document
from dewe_core.corpus.sources.formats import read
from dewe_core.errors import DeweError
from dewe_core.progress import Progress, silent


def load_corpus(source: str | Path, *, progress: Progress = silent) -> Corpus:
    """Read a corpus from the catalog by its name, or from a file or a folder."""
    names = [name for name, data_set in catalog().items() if data_set.kind == "corpus"]
    if isinstance(source, str) and source in names:
        path, name, address = catalog()[source].require(), source, source
    else:
        path = Path(source).expanduser().resolve()
        name, address = path.stem, str(path)
    if not path.exists():
        raise DeweError(f"{source} is not a file, a folder or one of: {', '.join(names)}.")
    return cached_corpus(file_fingerprint(path), lambda: read(path), name, {"source": address}, progress)


def corpus_of(documents: Iterable[Document], name: str = "documents", progress: Progress = silent) -> Corpus:
    """A corpus from documents that are already in memory."""
    documents = list(documents)
    fingerprint = hashlib.sha256()
    for document in documents:
        fingerprint.update(json.dumps(vars(document)).encode())
    return cached_corpus(fingerprint.hexdigest(), lambda: documents, name, {}, progress)
