"""Finding the spellings in a corpus that are variants of one word: كِتَاب and كتاب, ΟΔΟΣ and οδός, 사과는 and 사과."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from dewe_core.arrays import Floats, Ints, Ragged
from dewe_core.corpus.clitics import hosts
from dewe_core.corpus.folding import MOST_ALIKE, caseless, compatible, folded, unpointed


def main_forms(numbers: dict[str, int], spellings: list[str], counts: Floats, names: Ragged) -> Ints:
    """For each caseless word, the word that it counts as, which is usually the word itself.

    `numbers` numbers the words, `spellings` shows how each is written, and `names` holds the entries' names as words.
    A variant is merged into the spelling that names an entry, or else into the most frequent spelling.
    The names of two entries are never merged.
    """
    main = np.arange(len(spellings))
    groups = _grouped_by_fold(numbers)
    named = set(names.values[names.starts[:-1][names.lengths == 1]].tolist())
    distinctive = _distinguishing_words(groups, names, len(spellings))
    for group in groups:
        kept: list[int] = []
        group.sort(
            key=lambda word: (word not in named, word not in distinctive, spellings[word].isupper(), -counts[word])
        )
        for word in group:
            same = (other for other in kept[:MOST_ALIKE] if _same_word(spellings[word], spellings[other]))
            main[word] = word if word in distinctive else next(same, word)
            if main[word] == word:
                kept.append(word)

    in_names = set(names.values.tolist())
    for word, host in _with_clitics(numbers, spellings, named):
        if word not in in_names:
            main[word] = main[host]
    return main[main]


def _grouped_by_fold(numbers: dict[str, int]) -> list[list[int]]:
    groups = defaultdict(list)
    for word, number in numbers.items():
        if (fold := folded(word)) != word:
            groups[fold].append(number)
    for fold, group in groups.items():
        if fold in numbers and folded(fold) == fold:
            group.append(numbers[fold])
    return [sorted(group) for group in groups.values() if len(group) > 1]


def _distinguishing_words(groups: list[list[int]], names: Ragged, words: int) -> set[int]:
    """The words that must stay apart, because merging their group would give two entries the same name."""
    first, grouped = np.arange(words), np.zeros(words, bool)
    for group in groups:
        first[group], grouped[group] = group[0], True
    alike = defaultdict(set)
    for row in np.unique(names.owners[grouped[names.values]]).tolist():
        alike[tuple(first[names[row]].tolist())].add(tuple(names[row].tolist()))
    return {word for rivals in alike.values() if len(rivals) > 1 for name in rivals for word in name}


def _same_word(first: str, second: str) -> bool:
    """Whether they differ only in optional marks, or in marks that capital letters do not show."""
    starts = (0, 1) if first[0].isupper() or second[0].isupper() else (0,)
    same_letters = any(unpointed(caseless(first[at:])) == unpointed(caseless(second[at:])) for at in starts)
    return (same_letters or first.isupper() or second.isupper()) and compatible(first, second)


def _with_clitics(numbers: dict[str, int], spellings: list[str], named: set[int]) -> Iterator[tuple[int, int]]:
    """Each word that is an entry's name with a clitic attached, paired with that name."""
    # A dictionary's headwords may have vowel marks that its running text leaves out.
    names = {unpointed(word): number for word, number in reversed(numbers.items()) if number in named}
    names |= {word: number for word, number in numbers.items() if number in named}
    for word, spelling in enumerate(spellings):
        if spelling.isascii() and "'" not in spelling:
            continue
        for host in hosts(spelling):
            if (number := names.get(caseless(host))) is not None:
                yield word, number
                break
