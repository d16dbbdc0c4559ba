"""DEWE+'s pseudo-queries: a few words about an entry, as someone who had forgotten its name might give them."""

import numpy as np

from dewe_core.arrays import Ints
from dewe_core.models.model_settings import DewePlusSettings
from dewe_core.models.vocabulary import Vocabulary


class PseudoQueries:
    """The words of each come from one sense of the entry, from its text, or from the text around one mention."""

    def __init__(self, vocabulary: Vocabulary, settings: DewePlusSettings) -> None:
        self._vocabulary, self._settings = vocabulary, settings
        shares = np.array([settings.definition_share, settings.text_share, settings.mention_share])
        self._shares = shares / shares.sum()
        entries, tokens = vocabulary.entries, vocabulary.corpus.tokens
        # People mostly look for terms that are well known, so those come up more often.
        weights = np.sqrt(1 + vocabulary.lexicon.counts[entries.rows]) * (entries.definition_terms.lengths > 0)
        self._cumulative = np.cumsum(weights)
        defining = np.flatnonzero(vocabulary.document_entries >= 0)[::-1]
        self._documents = np.zeros(len(entries), np.int64)
        self._documents[vocabulary.document_entries[defining]] = defining
        self._text_lengths = np.minimum(tokens.lengths[self._documents], settings.text_words)
        self._mentions = vocabulary.mentions

    def draw(self, random: np.random.Generator) -> tuple[Ints, Ints]:
        """A batch of different entries, and a row of words for each. A blank is -1."""
        vocabulary, settings = self._vocabulary, self._settings
        entries, tokens = vocabulary.entries, vocabulary.corpus.tokens
        targets = np.unique(
            np.searchsorted(self._cumulative, random.random(settings.contrastive_batch) * self._cumulative[-1], "right")
        )
        source = random.choice(["definition", "text", "mention"], len(targets), p=self._shares)
        evenly = random.random((len(targets), settings.query_words))
        early = evenly**2  # The start of a text says the most about its entry.

        senses = random.integers(entries.sense_starts[targets], entries.sense_starts[targets + 1])
        starts, stops = entries.sense_terms.starts[senses, None], entries.sense_terms.starts[senses + 1, None]
        words = np.where(
            stops > starts, entries.sense_terms.values.take(_within(starts, stops, early), mode="clip"), -1
        )

        chosen = (source == "text") & (self._text_lengths[targets] > 0)
        starts = tokens.starts[self._documents[targets[chosen]], None]
        places = _within(starts, starts + self._text_lengths[targets[chosen], None], early[chosen])
        words[chosen] = vocabulary.rows[tokens.values[places]]

        first, last = self._mentions.starts[targets], self._mentions.starts[targets + 1]
        chosen = (source == "mention") & (last > first)
        mentions = self._mentions.values[random.integers(first[chosen], last[chosen]), None]
        documents = np.searchsorted(tokens.starts, mentions, "right") - 1
        starts = np.maximum(mentions - settings.mention_window, tokens.starts[documents])
        stops = np.minimum(mentions + settings.mention_window + 1, tokens.starts[documents + 1])
        words[chosen] = vocabulary.rows[tokens.values[_within(starts, stops, evenly[chosen])]]

        blank = (words == entries.rows[targets, None]) | ~vocabulary.in_context_or_definition[words]
        return targets, np.where(blank, -1, words)


def _within(starts: Ints, stops: Ints, shares: np.ndarray) -> Ints:
    return starts + (shares * (stops - starts)).astype(np.int64)
