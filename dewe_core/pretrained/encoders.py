"""A sentence-transformer as a `Space`. Importing this file imports no torch."""

import json
import re
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from dewe_core.arrays import Floats
from dewe_core.corpus.catalog import NEEDS_PRETRAINED_EXTRA
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.tokenizer import unmarked
from dewe_core.errors import DeweError
from dewe_core.pretrained.installed import has_extra
from dewe_core.progress import Progress, silent
from dewe_core.space.space import Encoder, Space

if TYPE_CHECKING:
    from dewe_core.pretrained.sentence_encoder import SentenceEncoder

WORDS = 10_000
"""How many ordinary words become terms, unless a limit says otherwise. Any other word is embedded when asked for."""
USUAL = "sentence-transformers/all-MiniLM-L6-v2"

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_FILES = ["*.json", "model*.safetensors", "vocab.txt", "merges.txt", "*.model"]
_DEFINITION_WORDS = 40
_TEXTS_AT_ONCE = 512
_POOLINGS = {"pooling_mode_mean_tokens": "mean", "pooling_mode_cls_token": "cls"}
_turn = threading.Lock()


def is_hub_name(name: str) -> bool:
    return _HUB_NAME.fullmatch(name) is not None


def is_model_folder(path: Path) -> bool:
    return (path / "config.json").is_file()


def open_encoder(model: str, corpus: Corpus | None, limit: int | None, definitions: bool, progress: Progress) -> Space:
    """`model` is a folder's absolute path or a name on the hub, from which it is fetched if it is not here.

    The terms are the corpus's entries and most frequent words. With no corpus they are the model's own words.
    """
    progress(f"Opening {Path(model).name}", None)
    _folder(model, may_download=True)
    if corpus is None:
        with _turn:
            terms = texts = list(islice(_opened(model).words(), limit or WORDS))
    else:
        entries = corpus.entries
        rows = np.union1d(entries.rows, np.arange(len(corpus.lexicon.terms))[: limit or WORDS]).tolist()
        terms = [corpus.lexicon.terms[row] for row in rows]
        senses = {row: entries.senses(entry) for entry, row in enumerate(entries.rows.tolist()) if definitions}
        texts = [_described(term, senses.get(row, [])) for row, term in zip(rows, terms, strict=True)]
    name = Path(model).name + " with definitions" * definitions
    space = Space.from_vectors(terms, embed(Encoder(model), texts, progress), name)
    space = replace(space, encoder=Encoder(model), provenance=space.provenance.as_pretrained())
    return space if corpus is None else space.with_dictionary(corpus)


def embed(encoder: Encoder, texts: Sequence[str], progress: Progress = silent) -> Floats:
    """A unit vector for each text."""
    order, batches = np.argsort([len(text) for text in texts], kind="stable"), []
    for first in range(0, max(len(texts), 1), _TEXTS_AT_ONCE):
        progress("Embedding the terms", first / max(len(texts), 1))
        with _turn:  # A tokenizer cannot serve two threads at once.
            some = [texts[place] for place in order[first : first + _TEXTS_AT_ONCE].tolist()]
            batches.append(_opened(encoder.model).embed(some))
    return np.concatenate(batches)[np.argsort(order)]


def _described(term: str, senses: list[str]) -> str:
    opening = " ".join(" ".join(senses).split()[:_DEFINITION_WORDS])
    return f"{term}: {opening}" if opening else unmarked(term)


def _folder(model: str, *, may_download: bool = False) -> Path:
    if not has_extra():
        raise DeweError(f"{model} is taken for a sentence-transformer. {NEEDS_PRETRAINED_EXTRA}")
    if not is_hub_name(model):
        if not is_model_folder(Path(model)):
            raise DeweError(f"This run reads text with the model in {model}, which has been moved or deleted.")
        return Path(model)

    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HfHubHTTPError
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    with suppress(OSError, ValueError):
        folder = Path(snapshot_download(model, allow_patterns=_FILES, local_files_only=True))
        if any(folder.glob("model*.safetensors")):
            return folder
    if not may_download:
        raise DeweError(f"This run reads text with {model}. Fetch that with: dewe data import {model}")
    try:
        return Path(snapshot_download(model, allow_patterns=_FILES))
    except (OSError, ValueError, HfHubHTTPError) as error:
        raise DeweError(
            f"There is no run or vector file at {model}, and no such model could be fetched from the Hugging Face Hub."
        ) from error


@lru_cache(2)
def _opened(model: str) -> SentenceEncoder:
    folder = _folder(model)

    from safetensors import SafetensorError
    from transformers.utils import logging

    from dewe_core.pretrained.sentence_encoder import SentenceEncoder

    logging.disable_progress_bar()
    try:
        longest = _json(folder / "sentence_bert_config.json", {}).get("max_seq_length") or 256
        return SentenceEncoder(folder, longest, _pooling(model, folder))
    except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
        cause = str(error).partition("\n")[0]
        raise DeweError(f"{model} is damaged, or is not a sentence-transformer with safetensors ({cause})") from error


def _pooling(model: str, folder: Path) -> str:
    """A model whose last steps DEWE does not have is refused, since its vectors would be silently wrong."""
    steps = {module["type"].rsplit(".", 1)[-1]: module["path"] for module in _json(folder / "modules.json", [])}
    chosen = _json(folder / steps.get("Pooling", "1_Pooling") / "config.json", {})
    modes = [_POOLINGS.get(key, key) for key, on in chosen.items() if key.startswith("pooling_mode_") and on]
    modes = modes or [chosen.get("pooling_mode", "mean")]
    if modes not in (["mean"], ["cls"]) or steps.keys() - {"Transformer", "Pooling", "Normalize"}:
        raise DeweError(
            f"{model} does not end in mean or CLS pooling, which are the two that DEWE has. "
            "Embed your terms with sentence-transformers, and call Space.from_vectors."
        )
    return modes[0]


def _json(file: Path, default: Any) -> Any:
    return json.loads(file.read_bytes()) if file.is_file() else default
