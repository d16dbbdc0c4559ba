"""The re-ranker's network: two small layers over the features, much as in DRMM (Guo et al. 2016).

The first layer turns the features of an entry and one word into a short vector. A learned gate for each word weights
these, and they are added up. The second layer turns that sum and the entry's own features into a score.

It uses only what numpy's arrays and PyTorch's tensors have in common, so that fitting runs this same code.
"""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from dewe_core.arrays import Floats
from dewe_core.retrieval.features import Inputs
from dewe_core.retrieval.fitted import fitted


class Network(NamedTuple):
    """The fields are its weights. Its methods take standardized inputs, with or without a leading batch axis."""

    gate_hidden: Any
    gate_bias: Any
    gate_output: Any
    from_pair: Any
    from_word: Any
    pair_bias: Any
    from_words: Any
    from_entry: Any
    bias: Any
    output: Any

    def scores(self, inputs: Inputs, present: Any = 1) -> Any:
        """For each entry. In a padded batch, `present` marks the real words."""
        return _relu(self._activations(self._by_word(inputs, present), inputs.entries)) @ self.output

    def shares(self, inputs: Inputs, entry: int) -> tuple[Floats, Floats]:
        """How far an entry's score is above the mean score, split among the words and among its own features.

        This is DeepLIFT's rescale rule (Shrikumar et al. 2017), averaged over every entry as the reference.
        """
        by_word = self._by_word(inputs, 1)
        activations = self._activations(by_word, inputs.entries)
        steps = activations[entry] - activations
        rises = _relu(activations[entry]) - _relu(activations)
        slopes = self.output * np.divide(rises, steps, out=np.zeros_like(steps), where=steps != 0)
        of_words = np.einsum("cwh,ch->w", by_word[entry] - by_word, slopes @ self.from_words.T)
        of_features = np.einsum("cf,cf->f", inputs.entries[entry] - inputs.entries, slopes @ self.from_entry.T)
        return of_words / len(steps), of_features / len(steps)

    def _by_word(self, inputs: Inputs, present: Any) -> Any:
        gates = present * math.e ** (_relu(inputs.words @ self.gate_hidden + self.gate_bias) @ self.gate_output)
        gates = gates / gates.sum(-1)[..., None]
        of_words = inputs.words @ self.from_word + self.pair_bias
        return _relu(inputs.pairs @ self.from_pair + of_words[..., None, :, :]) * gates[..., None, :, None]

    def _activations(self, by_word: Any, entries: Any) -> Any:
        return by_word.sum(-2) @ self.from_words + entries @ self.from_entry + self.bias


class Reranker(NamedTuple):
    network: Network
    means: Inputs
    deviations: Inputs

    def standardized(self, inputs: Inputs) -> Inputs:
        """A corpus unlike those of the fitting can give extreme values, which are cut back."""
        parts = zip(inputs, self.means, self.deviations, strict=True)
        return Inputs(*(((values - mean) / deviation).clip(-6, 6) for values, mean, deviation in parts))


@cache
def reranker() -> Reranker:
    stored = fitted("reranker")

    def arrays(name: str) -> dict[str, Floats]:
        return {field: np.array(values, np.float32) for field, values in stored[name].items()}

    return Reranker(Network(**arrays("network")), Inputs(**arrays("means")), Inputs(**arrays("deviations")))


def _relu(values: Any) -> Any:
    return values.clip(min=0)
