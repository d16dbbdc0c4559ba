"""The errors that a user can fix."""

from collections.abc import Collection, Iterable
from numbers import Integral

NEVER_SEEN = "never seen in text"


class DeweError(Exception):
    """An error that the user can fix. Its message says how.

    >>> import dewe_core as dewe
    >>> try:
    ...     dewe.load_corpus([])
    ... except dewe.DeweError as error:
    ...     print(error)
    The list of documents is empty.
    """


class UnknownTermError(DeweError):
    """A name that is not in the vocabulary, with the reason and some near spellings."""

    def __init__(self, reason: str, suggestions: list[str]) -> None:
        super().__init__(reason, suggestions)
        self.reason = reason
        self.suggestions = suggestions

    def __str__(self) -> str:
        hint = f" Did you mean: {', '.join(self.suggestions)}?" if self.suggestions else ""
        return self.reason + hint


class UntrainedTermError(DeweError):
    """A term that is in the vocabulary, but that the model learned nothing about."""

    def __init__(self, term: str) -> None:
        super().__init__(term)
        self.term = term

    def __str__(self) -> str:
        return f"“{self.term}” was {NEVER_SEEN}, so this model has no vector for it."


def require_count(k: object, name: str = "k") -> int:
    if isinstance(k, bool) or not isinstance(k, Integral) or int(k) < 1:
        raise DeweError(f"{name} must be a whole number of at least 1, not {k!r}.")
    return int(k)


def require_choice(name: str, value: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise DeweError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


class DescriptionError(DeweError):
    """A description has no known word, or is too long."""


def require_texts(texts: object, name: str) -> list[str]:
    """One string is refused, since it would be taken for a list of its letters."""
    if not isinstance(texts, Iterable) or isinstance(texts, str | bytes):
        raise DeweError(f"{name} must be a list of strings, not {type(texts).__name__}.")
    listed = list(texts)
    for place, text in enumerate(listed):
        if not isinstance(text, str):
            raise DeweError(f"{name} must be strings, and the one at position {place:,} is {type(text).__name__}.")
    return list(map(str, listed))
