"""How a description is understood."""

from typing import TYPE_CHECKING

from dewe_core.arrays import Ragged
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.space.composition import term_weights

if TYPE_CHECKING:
    import pandas as pd


def reading_table(lexicon: Lexicon, text: str, weighting: str) -> "pd.DataFrame":
    import pandas as pd

    mentions = lexicon.read(text)
    known = [term for _, term in mentions if term >= 0]
    weights = term_weights(Ragged.of([known]), lexicon, weighting)
    shares = dict(zip(weights.indices.tolist(), weights.data.tolist(), strict=True))
    rows = [
        (words, lexicon.terms[term], shares[term] / known.count(term), "")
        if term >= 0
        else (words, None, 0.0, f"ignored: {lexicon.why_unknown(words)}")
        for words, term in mentions
    ]
    return pd.DataFrame(rows, columns=["words", "term", "weight", "note"])
