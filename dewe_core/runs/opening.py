"""`load`: whatever stands for some vectors in, a `Space` out."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from dewe_core.corpus.catalog import DataSet, catalog
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.loading import as_corpus
from dewe_core.errors import DeweError, require_count
from dewe_core.io.storage import recover
from dewe_core.notebook import shows_progress
from dewe_core.pretrained import encoders
from dewe_core.progress import Progress, silent
from dewe_core.runs import store, zips
from dewe_core.space.exchange import in_memory
from dewe_core.space.exchange.importing import read_vectors
from dewe_core.space.opening import open_path
from dewe_core.space.space import Space

_FILE_ENDINGS = (".txt", ".vec", ".bin", ".tsv", ".csv", ".zip", ".gz", ".bz2", ".xz", ".json", ".npy", ".kv", ".model")


@shows_progress
def load(
    source: Any,
    limit: int | None = None,
    *,
    corpus: Corpus | str | None = None,
    definitions: bool = False,
    progress: Progress = silent,
) -> Space:
    """Open a run, or vectors from another tool.

    `source` is a run's folder, id, name or zip; a vector file; "glove" or "fasttext"; gensim's `KeyedVectors`; or a
    sentence-transformer's folder or name on the hub. `limit` keeps only the first words. `corpus` lends its entries,
    as `Space.with_dictionary` does. With `definitions`, a sentence-transformer embeds each entry with its definition.

    >>> import dewe_core as dewe
    >>> dewe.Space.from_vectors(["cat", "dog"], [[1, 0], [1, 1]]).save("pets")
    >>> dewe.load("pets").terms
    ['cat', 'dog']
    """
    limit = None if limit is None else require_count(limit, "limit")
    corpus = None if corpus is None else as_corpus(corpus, progress)
    if model := _encoder_named(source):
        if definitions and not (corpus and corpus.entries):
            raise DeweError("To embed definitions, also give a corpus that has entries.")
        return encoders.open_encoder(model, corpus, limit, definitions, progress)
    if definitions:
        raise DeweError("Only a sentence-transformer can embed definitions.")
    space = _open(source, limit, progress)
    return space if corpus is None else space.with_dictionary(corpus)


def as_space(run: Any) -> Space:
    """For the calls that take a `Space`, or anything that `load` opens."""
    return run if isinstance(run, Space) else load(run)


def pretrained_vectors() -> dict[str, DataSet]:
    return {name: data_set for name, data_set in catalog().items() if data_set.kind == "vectors"}


def _open(source: Any, limit: int | None, progress: Progress) -> Space:
    if in_memory.is_from_gensim(source):
        return in_memory.from_gensim(source, limit)
    if not isinstance(source, str | os.PathLike):
        raise DeweError(
            f"A run is opened from a path, a name or gensim's KeyedVectors, not from {type(source).__name__}. "
            "For an array, call Space.from_vectors."
        )
    path = _on_disk(source)
    if path is None and (data_set := pretrained_vectors().get(str(source))):
        file = data_set.require() / data_set.files[0]
        space = read_vectors(file, limit or data_set.limit, progress, data_set.member)
        return replace(space, provenance=space.provenance.as_pretrained(), opened_from=file)
    if path is None:
        raise DeweError(
            f"There is no run or vector file at {source}, and no saved run has that id. List those with: dewe runs"
        )
    if zips.holds_run(path):
        with zips.unpacked(path) as folder:
            return replace(open_path(folder, limit), opened_from=path.resolve())
    return open_path(path, limit, progress=progress)


def _on_disk(source: str | os.PathLike[str]) -> Path | None:
    """A path comes before a saved run's id."""
    try:
        recover(path := Path(source).expanduser())
    except RuntimeError:  # It names the home of no user.
        return None
    return path if str(source).strip() and path.exists() else store.saved_as(str(source))


def _encoder_named(source: Any) -> str:
    """A mistyped path must not be sent to the hub, so a name that looks like a file or is in a local folder is not."""
    if not isinstance(source, str | os.PathLike):
        return ""
    if path := _on_disk(source):
        return str(path.resolve()) if encoders.is_model_folder(path) else ""
    if not (isinstance(source, str) and encoders.is_hub_name(source)):
        return ""
    return "" if source.lower().endswith(_FILE_ENDINGS) or Path(source).parent.exists() else source
