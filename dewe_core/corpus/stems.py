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


def stems_of(name: str) -> list[str]:
    """The English stem of each word in a term or a text."""
    from dewe_core.corpus.tokenizer import Tokenizer, is_word, unmarked

    return Tokenizer().stems([token for token in Tokenizer().tokenize(unmarked(name)) if is_word(token)])
