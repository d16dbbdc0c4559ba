"""Stemming, which gives "compilers" and "compiling" the same stem."""

import threading

import Stemmer

from dewe_core.corpus.languages import NO_LANGUAGE

_per_thread = threading.local()


def stem_words(words: list[str], language: str) -> list[str]:
    """The words must be in lower case."""
    if language == NO_LANGUAGE:
        return words
    if not hasattr(_per_thread, language):
        setattr(_per_thread, language, Stemmer.Stemmer(language, 0))
    return getattr(_per_thread, language).stemWords(words)
