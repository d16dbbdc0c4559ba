"""The game's rules against a description that gives the name away, or that copies another player's."""

import re
from collections.abc import Sequence

import regex

from dewe_core.classroom.game_store import Submission
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.errors import DeweError
from dewe_core.retrieval.query import parse
from dewe_core.space.space import Space

_SHORTEST_TELLING_WORD = 4
_SHORTEST_JOINED_NAME = 3
_COPIED_SHARE = 0.8
"""The Jaccard similarity of two descriptions' words at which one counts as a copy."""
_PIECE = regex.compile(r"[\p{L}\p{N}\p{M}]+")


def require_no_name(space: Space, term: str, description: str) -> None:
    """Refuse the name in any form or spelling, its aliases, and the longer words of a multi-word name."""
    lexicon, row = space.lexicon, space.lexicon.require(term)
    name = re.sub(r" \(.*\)$", "", term)
    stems = lexicon.stems(name)
    telling = {stem for stem in stems if len(stems) == 1 or len(stem) >= _SHORTEST_TELLING_WORD}
    for word in parse(space, description).words:
        read_as = lexicon.stems(space.terms[word.term]) if word.note and word.term >= 0 else []
        if lexicon.find(word.typed) == row or telling.intersection(lexicon.stems(word.typed) + read_as):
            raise _gives_away(word.typed)

    # "TCP over IP" has every piece of TCP/IP, and "data base" or "T C P" joins up to a name.
    typed, pieces = _pieces(lexicon, description), _pieces(lexicon, name)
    if len(pieces) > 1 and set(pieces) <= set(typed):
        raise _gives_away(" … ".join(pieces))
    names = [name, *(alias for alias, to in lexicon.aliases.items() if to == row)]
    joined = {"".join(_pieces(lexicon, each)) for each in names}
    for start in range(len(typed)):
        for end in range(start + 1, len(typed) + 1):
            if len(run := "".join(typed[start:end])) >= _SHORTEST_JOINED_NAME and run in joined:
                raise _gives_away(" ".join(typed[start:end]))


def require_no_copy(lexicon: Lexicon, earlier: Sequence[Submission], player: str, term: str, description: str) -> None:
    """After a first try, a player can read the others' descriptions, so even a near copy is then refused."""
    at_term = [each for each in earlier if each.term == term]
    bar = _COPIED_SHARE if any(each.player == player for each in at_term) else 1
    words = set(lexicon.stems(description))
    for other in at_term:
        theirs = set(lexicon.stems(other.description))
        if other.player != player and words and len(words & theirs) >= bar * len(words | theirs):
            raise DeweError("Another player has sent that already. Describe it in your own words.")


def _pieces(lexicon: Lexicon, text: str) -> list[str]:
    return _PIECE.findall(lexicon.fold(text))


def _gives_away(words: str) -> DeweError:
    return DeweError(f"“{words}” gives the name away. Describe it in other words.")
