"""A small causal language model that says how likely each name is to follow a description."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

from dewe_core.arrays import Floats

_LONGEST_DESCRIPTION, _LONGEST_NAME = 96, 8
"""In tokens."""


@dataclass(frozen=True)
class Context:
    """The model's state after some text."""

    layers: list[tuple[Any, Any]]
    """Each layer's keys and values."""
    next_token: Floats
    """Log probabilities."""


class LanguageModel:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self._model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
        (self._end,) = self.tokens(["\n"])[0]

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        return self._tokenizer(list(texts), add_special_tokens=False, split_special_tokens=True)["input_ids"]

    def prompt(self, text: str) -> Context:
        return self._read(self.tokens([text])[0], [])

    def after(self, prompt: Context, description: str, question: str) -> Context:
        described, asked = self.tokens([description, question])
        return self._read(described[:_LONGEST_DESCRIPTION] + asked, prompt.layers)

    @torch.inference_mode()
    def log_probabilities(self, context: Context, names: Sequence[str]) -> Floats:
        """That the line goes on with each name and then ends.

        The names' tokens form a tree, which is read in one pass. A token attends only to those before it in its name.
        """
        paths = [tuple(tokens[:_LONGEST_NAME]) for tokens in self.tokens(names)]
        prefixes = list(dict.fromkeys(path[:end] for path in paths for end in range(1, len(path) + 1)))
        start = context.layers[0][0].shape[-2]
        hidden = torch.tensor([[prefix[: len(other)] != other for other in prefixes] for prefix in prefixes])
        mask = torch.cat([torch.zeros(len(prefixes), start), torch.where(hidden, -torch.inf, 0)], dim=1)
        logits = self._model(
            torch.tensor([[prefix[-1] for prefix in prefixes]]),
            attention_mask=mask[None, None],
            position_ids=torch.tensor([[start + len(prefix) - 1 for prefix in prefixes]]),
            cache=DynamicCache(context.layers),
        ).logits[0]
        following = {(): context.next_token} | dict(zip(prefixes, logits.log_softmax(-1).numpy(), strict=True))
        totals = [sum(following[path[:at]][token] for at, token in enumerate((*path, self._end))) for path in paths]
        return np.array(totals, np.float32)

    @torch.inference_mode()
    def _read(self, tokens: list[int], layers: list[tuple[Any, Any]]) -> Context:
        cache: Any = DynamicCache(layers or None)
        logits = self._model(torch.tensor([tokens]), cache=cache, logits_to_keep=1).logits[0, -1]
        return Context([(layer.keys, layer.values) for layer in cache.layers], logits.log_softmax(-1).numpy())
