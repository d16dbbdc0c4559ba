"""The terms that have definitions."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from dewe_core.arrays import Ints, Mask, Ragged, renumbering
from dewe_core.corpus.document import DEFINITION_WORDS


@dataclass(frozen=True)
class Entries:
    """Entries in their source's order. Senses are numbered through all the entries."""

    rows: Ints
    """The term of each entry."""
    categories: list[list[str]]
    links: Ragged
    """The entries that each entry links to."""
    sense_starts: Ints
    definitions: list[str]
    """The text of each sense."""
    parts_of_speech: list[str]
    """The part of speech of each sense. It is empty where the source gives none."""
    sense_terms: Ragged
    """The known terms among the first 100 words of each sense."""
    antonyms: Ragged | None = None
    """The entries that mean the opposite of each."""
    dictionaries: list[str] = field(default_factory=list)
    """The one that each sense comes from. Empty unless the corpus joins several."""

    def __len__(self) -> int:
        return len(self.rows)

    def of_term(self, row: int) -> int | None:
        """The entry that defines a term."""
        return self._by_row.get(row)

    def senses(self, entry: int) -> list[str]:
        return self.definitions[self.sense_starts[entry] : self.sense_starts[entry + 1]]

    def sense_numbers(self, entry: int) -> range:
        return range(*self.sense_starts[entry : entry + 2])

    def senses_of(self, entries: Ints) -> Ragged:
        """The numbers of the senses of some entries."""
        return self._senses.take(entries)

    @cached_property
    def by_category(self) -> dict[str, list[int]]:
        """The entries in each category, the largest category first."""
        return _grouped((name, entry) for entry, names in enumerate(self.categories) for name in names)

    @cached_property
    def by_part_of_speech(self) -> dict[str, list[int]]:
        """The senses of each part of speech."""
        return _grouped((part, sense) for sense, part in enumerate(self.parts_of_speech) if part)

    @cached_property
    def in_first_dictionary(self) -> Mask:
        """In a corpus that joins several dictionaries, the senses that come from the first of them."""
        first = [name == self.dictionaries[0] for name in self.dictionaries]
        return np.array(first, bool) if first else np.zeros(len(self.definitions), bool)

    @cached_property
    def links_to(self) -> Ints:
        """How many entries link to each."""
        return np.bincount(self.links.values, minlength=len(self))

    @cached_property
    def most_linked(self) -> Ints:
        """The term of every entry: the most linked first, and among equals the most mentioned."""
        return self.rows[np.lexsort((self.rows, -self.links_to))]

    @cached_property
    def sense_entries(self) -> Ints:
        """The entry of each sense."""
        return np.repeat(np.arange(len(self)), np.diff(self.sense_starts))

    @cached_property
    def definition_terms(self) -> Ragged:
        """Each entry's senses joined and cut at 100 terms, as in the paper, and without the entry's own term."""
        joined = Ragged(self.sense_terms.values, self.sense_terms.starts[self.sense_starts])
        return joined.where((joined.positions < DEFINITION_WORDS) & (joined.values != self.rows[joined.owners]))

    def renumbered(self, rows: Ints) -> Entries:
        """The entries for a smaller vocabulary, in which term i became `rows[i]`, or -1."""
        kept = np.flatnonzero(rows[self.rows] >= 0)
        senses, numbers = self.senses_of(kept), renumbering(kept, len(self))
        return Entries(
            rows=rows[self.rows[kept]],
            categories=[self.categories[entry] for entry in kept.tolist()],
            links=self.links.take(kept).renumbered(numbers),
            sense_starts=senses.starts,
            definitions=[self.definitions[sense] for sense in senses.values.tolist()],
            parts_of_speech=[self.parts_of_speech[sense] for sense in senses.values.tolist()],
            sense_terms=self.sense_terms.take(senses.values).renumbered(rows),
            antonyms=self.antonyms and self.antonyms.take(kept).renumbered(numbers),
            dictionaries=self.dictionaries and [self.dictionaries[sense] for sense in senses.values.tolist()],
        )

    @cached_property
    def _senses(self) -> Ragged:
        return Ragged(np.arange(len(self.definitions)), self.sense_starts)

    @cached_property
    def _by_row(self) -> dict[int, int]:
        return dict(zip(self.rows.tolist(), range(len(self)), strict=True))


def _grouped(pairs: Iterable[tuple[str, int]]) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for name, member in pairs:
        groups[name].append(member)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))
