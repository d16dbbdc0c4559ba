"""A sentence encoder: the mean of a transformer's last layer, as in Reimers and Gurevych (2019)."""

from collections.abc import Iterator, Sequence
from itertools import batched
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from dewe_core.arrays import Floats, unit

_BATCH = 16


class SentenceEncoder:
    def __init__(self, folder: Path | str, longest: int = 256, pooling: str = "mean") -> None:
        """Of a text, only the first `longest` tokens are read. With "cls" pooling, the first token stands for all."""
        self._tokenizer, self._longest = AutoTokenizer.from_pretrained(folder), longest
        self._model = AutoModel.from_pretrained(folder, dtype=torch.float32, use_safetensors=True)
        self._pooled = slice(1 if pooling == "cls" else None)

    def words(self) -> Iterator[str]:
        """The words that are one token each, in the tokenizer's order, which is roughly that of frequency."""
        tokenizer = self._tokenizer
        for number in range(len(tokenizer)):
            word = tokenizer.decode([number]).strip()
            is_word = word.isalpha() and (len(word) > 1 or word in "ai")
            if is_word and tokenizer.encode(word, add_special_tokens=False) == [number]:
                yield word

    @torch.inference_mode()
    def embed(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text."""
        vectors = np.empty((len(texts), self._model.config.hidden_size), np.float32)
        # Texts of like length share a batch, so that little of it is padding.
        for batch in batched(np.argsort([len(text) for text in texts]).tolist(), _BATCH, strict=False):
            inputs = self._tokenizer(
                [texts[place] for place in batch],
                padding=True,
                truncation=True,
                max_length=self._longest,
                return_tensors="pt",
            )
            states = self._model(**inputs).last_hidden_state
            vectors[list(batch)] = (states * inputs["attention_mask"][..., None])[:, self._pooled].sum(dim=1).numpy()
        return unit(vectors)
