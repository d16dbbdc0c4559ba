"""Which part of speech a description asks for: "to ..." wants a verb, and "someone who ..." a noun."""

import numpy as np

from dewe_core.arrays import Floats
from dewe_core.corpus.languages import ENGLISH
from dewe_core.retrieval.fitted import fitted
from dewe_core.space.space import Space

PARTS = ("noun", "verb", "adjective", "adverb")
_FIRST_WORDS = 12


def probabilities(space: Space, text: str) -> Floats:
    """Of each of `PARTS`, by logistic regression. It knows only English, so otherwise all are equally likely."""
    weights = fitted("part-of-speech") if space.lexicon.language == ENGLISH else {}
    logits = sum((np.array(weights.get(feature, 0)) for feature in features(space, text)), np.zeros(len(PARTS)))
    odds = np.exp(logits - logits.max())
    return odds / odds.sum()


def features(space: Space, text: str) -> list[str]:
    words = [word.lower() for word in space.lexicon.tokenize(text)[:_FIRST_WORDS]] or [""]
    parts = [_usual_part(space, word) for word in (*words[:3], words[-1])]
    return [
        "bias",
        *(f"opens with {' '.join(words[:count])}" for count in (1, 2, 3) if count <= len(words)),
        *(f"has {word}" for word in dict.fromkeys(words)),
        f"first word ends in {words[0][-3:]}",
        f"opens with a {parts[0]}",
        f"opens with a {parts[0]} and a {parts[1]}",
        f"opens with {words[0]} and a {parts[1]}",
        f"ends with a {parts[-1]} after {min(len(words), 5)} words",
    ]


def _usual_part(space: Space, word: str) -> str:
    entries, row = space.require_entries(), space.lexicon.find(word)
    entry = None if row is None else entries.of_term(row)
    if entry is None or not entries.senses(entry):
        return "word"
    return entries.parts_of_speech[entries.sense_starts[entry]] or "word"
