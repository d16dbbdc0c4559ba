"""Riddles for DEWE+: a few words that hint at an entry, as someone who had forgotten its name might give them."""

import numpy as np

from dewe_core.arrays import Ints
from dewe_core.models.vocabulary import Vocabulary

WORDS = 10
SOURCES = {"definition": 0.5, "text": 0.35, "mention": 0.15}
"""Where a riddle's words come from: one sense of the entry, the entry's text, or the text around one mention."""

_TEXT_WORDS = 2000
_MENTION_REACH = 12


class Riddles:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        entries, tokens = vocabulary.entries, vocabulary.corpus.tokens
        # People mostly look for terms that are well known, so those come up more often.
        chances = np.sqrt(1 + vocabulary.lexicon.counts[entries.rows]) * (entries.definition_terms.lengths > 0)
        self._cumulative = np.cumsum(chances)
        defining = np.flatnonzero(vocabulary.document_entries >= 0)[::-1]
        self._documents = np.zeros(len(entries), np.int64)
        self._documents[vocabulary.document_entries[defining]] = defining
        self._text_lengths = np.minimum(tokens.lengths[self._documents], _TEXT_WORDS)
        self._mentions = vocabulary.mentions

    def draw(self, size: int, random: np.random.Generator) -> tuple[Ints, Ints]:
        """Up to `size` different entries, and a row of words for each. A blank is -1."""
        vocabulary = self._vocabulary
        entries, tokens = vocabulary.entries, vocabulary.corpus.tokens
        answers = np.unique(np.searchsorted(self._cumulative, random.random(size) * self._cumulative[-1], "right"))
        source = random.choice(list(SOURCES), len(answers), p=list(SOURCES.values()))
        evenly = random.random((len(answers), WORDS))
        early = evenly**2  # A text says what matters first.

        senses = random.integers(entries.sense_starts[answers], entries.sense_starts[answers + 1])
        starts, stops = entries.sense_terms.starts[senses, None], entries.sense_terms.starts[senses + 1, None]
        words = np.where(
            stops > starts, entries.sense_terms.values.take(_within(starts, stops, early), mode="clip"), -1
        )

        chosen = (source == "text") & (self._text_lengths[answers] > 0)
        starts = tokens.starts[self._documents[answers[chosen]], None]
        places = _within(starts, starts + self._text_lengths[answers[chosen], None], early[chosen])
        words[chosen] = vocabulary.rows[tokens.values[places]]

        first, last = self._mentions.starts[answers], self._mentions.starts[answers + 1]
        chosen = (source == "mention") & (last > first)
        mentions = self._mentions.values[random.integers(first[chosen], last[chosen]), None]
        documents = np.searchsorted(tokens.starts, mentions, "right") - 1
        starts = np.maximum(mentions - _MENTION_REACH, tokens.starts[documents])
        stops = np.minimum(mentions + _MENTION_REACH + 1, tokens.starts[documents + 1])
        words[chosen] = vocabulary.rows[tokens.values[_within(starts, stops, evenly[chosen])]]

        blank = (words == entries.rows[answers, None]) | ~vocabulary.in_context_or_definition[words]
        return answers, np.where(blank, -1, words)


def _within(starts: Ints, stops: Ints, shares: np.ndarray) -> Ints:
    return starts + (shares * (stops - starts)).astype(np.int64)
