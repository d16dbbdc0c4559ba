"""Whether the re-ranking models can be used, and loading them once. Asking imports no torch."""

import threading
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from dewe_core.corpus.catalog import NEEDS_PRETRAINED_EXTRA, DataSet, catalog
from dewe_core.errors import DeweError

if TYPE_CHECKING:
    from dewe_core.pretrained.language_model import LanguageModel
    from dewe_core.pretrained.sentence_encoder import SentenceEncoder

_LONGEST_SENSE = 64
_loading = threading.Lock()


class Models(NamedTuple):
    language_model: LanguageModel
    encoder: SentenceEncoder
    turn: threading.Lock
    """One lookup keeps every core busy, so they take turns."""


def has_extra() -> bool:
    return all(find_spec(name) for name in ("torch", "transformers"))


def fetched() -> DataSet | None:
    """The larger re-ranker, if both are here."""
    return next((each for each in catalog().values() if each.kind == "reranker" and each.is_here), None)


def can_rerank() -> bool:
    return fetched() is not None and has_extra()


def label() -> str:
    """The models' names, for results that use them."""
    return " and ".join(folder.name for folder in _folders())


def models() -> Models:
    with _loading:
        return _load(*_folders())


def _folders() -> list[Path]:
    if not has_extra():
        raise DeweError(f"{NEEDS_PRETRAINED_EXTRA} Then fetch the models with: dewe data get reranker")
    found = fetched() or catalog()["reranker"]
    return [found.require() / name.split("/")[-1] for name in found.hub_models]


@cache
def _load(language_model: Path, encoder: Path) -> Models:
    from safetensors import SafetensorError
    from transformers.utils import logging

    from dewe_core.pretrained.language_model import LanguageModel
    from dewe_core.pretrained.sentence_encoder import SentenceEncoder

    logging.disable_progress_bar()
    try:
        return Models(LanguageModel(language_model), SentenceEncoder(encoder, _LONGEST_SENSE), threading.Lock())
    except (OSError, ValueError, SafetensorError) as error:
        fix = f"Delete that folder, and run: dewe data get {encoder.parent.name}"
        raise DeweError(f"The models in {encoder.parent} are damaged. {fix}") from error
