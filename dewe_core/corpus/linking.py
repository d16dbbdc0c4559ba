"""Entity linking: deciding which spellings in the text mean which entry.

The paper links every occurrence of a linked word (section 3.1.1). Taken literally, that would turn every "it" into
the entry `IT`, and every logic gate into Bill Gates. So the decision is made for each name in each letter case,
from the share of the documents with that spelling that also link to the entry. `_accepted` has the rules.

In this example, the entry for Water uses "water", so the lower case means the entry too. No document about Bill Gates
uses "gates", and `IT` is an acronym, so those two are linked only in their own case. The plural of a phrase is linked
like the phrase.

>>> from dewe_core.corpus.document import Document
>>> from dewe_core.corpus.loading import corpus_of
>>> corpus = corpus_of([
...     Document(title="Water", text="We drink water."),
...     Document(title="IT", text="The use of computers."),
...     Document(title="Bill Gates", aliases=["Gates"], text="Gates founded a company."),
...     Document(title="circuit board", text="A card that holds chips."),
...     Document(text="IT made Gates rich.", links=["IT", "Gates"]),
...     Document(text="water ruins circuit boards, and it rusts gates."),
... ])
>>> [corpus.lexicon.terms[term] for term in corpus.tokens[4]]
['IT', 'made', 'Bill Gates', 'rich']
>>> [corpus.lexicon.terms[term] for term in corpus.tokens[5]]
['Water', 'ruins', 'circuit board', 'and', 'it', 'rusts', 'gates']
"""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import reduce
from typing import Any

import numpy as np
from scipy import sparse

from dewe_core.arrays import Ints, Mask, Ragged
from dewe_core.corpus.headwords import Graph
from dewe_core.corpus.phrases import Phrases
from dewe_core.corpus.spellings import Words
from dewe_core.corpus.tokenizer import Case, Tokenizer, is_word

_LONGEST_NAME = 16
_SHORT_NAME = 4
_QUALIFIED = re.compile(r"(.+) \([^()]+\)")

# A spelling is not linked if its link probability is below this share of the corpus's average.
_RARELY, _RARELY_FOR_AN_ALIAS = 0.01, 0.08
# A spelling is always linked if its link probability is at least this.
_OFTEN = 0.1


class Kind(IntEnum):
    """Where a name comes from. If two entries have the same name, the earlier kind wins."""

    TITLE = 0
    ALIAS = 1
    PLURAL = 2
    """"operating systems", which would otherwise be read as two words."""
    UNQUALIFIED = 3
    """"Egg" for `Egg (food)`."""


@dataclass(frozen=True)
class Candidates:
    """Every name by which a text might mention an entry."""

    names: list[str]
    entries: Ints
    kinds: Ints

    @classmethod
    def of(cls, graph: Graph, tokenizer: Tokenizer) -> Candidates:
        found = [(title, entry, Kind.TITLE) for entry, title in enumerate(graph.titles)]
        found += [(alias, entry, Kind.ALIAS) for alias, entry in graph.aliases.items()]
        phrases = [(name, entry) for name, entry, _ in found if " " in name and name[-1].isalpha()]
        found += [(f"{name}s", entry, Kind.PLURAL) for name, entry in phrases if tokenizer.is_plural(f"{name}s", name)]
        bare = enumerate(map(_QUALIFIED.fullmatch, graph.titles))
        found += [(match[1], entry, Kind.UNQUALIFIED) for entry, match in bare if match]
        found = [candidate for candidate in found if _can_be_mentioned(tokenizer.tokenize(candidate[0]))]
        entries = np.array([entry for _, entry, _ in found], np.int64)
        return cls([name for name, _, _ in found], entries, np.array([kind for _, _, kind in found], np.int64))


def link(text: Ragged, words: Words, candidates: Candidates, spelled: Ragged, graph: Graph) -> tuple[Phrases, Ints]:
    """The trie of names, and the entry that each of its nodes means in each case, or -1.

    `text` and `spelled` hold the documents and the candidates' names, as spellings.
    """
    names, cases = words.fold(spelled)
    phrases, nodes = Phrases.of([names[row].tolist() for row in range(len(names))], len(words.written))
    written = cases[names.starts[1:] - 1][:, None] == np.arange(len(Case))
    # Names of one entry that differ only in case have the same counts, so each such pair is counted once.
    pairs = nodes * len(graph.titles) + candidates.entries
    _, first, inverse = np.unique(pairs, return_index=True, return_inverse=True)
    counts = _document_counts(text, words, phrases, nodes[first], candidates.entries[first], graph)
    used, linked, own = (count[inverse] for count in counts)
    if 2 * linked.sum() < len(graph.links.values):
        # Links that the text does not mention, such as WordNet's, say nothing about its words.
        linked[:] = 0
    accepted = _accepted(candidates, names.lengths > 1, written, used, linked, own)

    # If entries share a name, the one written in this case wins, then the earlier kind, then the more linked one.
    candidate, case = np.nonzero(accepted)
    kinds = candidates.kinds[candidate]
    order = np.lexsort((-linked[candidate, case], kinds, ~written[candidate, case], kinds >= Kind.PLURAL))
    cells, winners = np.unique((nodes[candidate] * len(Case) + case)[order], return_index=True)
    meanings = np.full((phrases.nodes, len(Case)), -1, np.int32)
    meanings.flat[cells] = candidates.entries[candidate[order[winners]]]
    return phrases, meanings


def _document_counts(
    text: Ragged, words: Words, phrases: Phrases, nodes: Ints, entries: Ints, graph: Graph
) -> tuple[Ints, Ints, Ints]:
    """Three counts for each candidate in each case.

    They are the documents that use the spelling, those of them that link to the entry, and those that define it.
    """
    is_name = np.zeros(phrases.nodes, bool)
    is_name[nodes] = True
    defines = Ragged(graph.document_entries, np.arange(len(text) + 1)).where(graph.document_entries >= 0)
    links, defined = graph.links.bags(len(graph.titles)), defines.bags(len(graph.titles))

    def count(rows: slice, spelled: Ragged) -> Ints:
        batch, cases = words.fold(spelled)
        used, linked, own = counts = np.zeros((3, len(nodes), len(Case)), np.int64)
        first, last, found = map(np.concatenate, zip(*phrases.matches(batch), strict=True))
        named = is_name[found]
        documents, found, cases = batch.owners[first[named]], found[named], cases[last[named]]
        linking, defining = links[rows].tocsc(), defined[rows].tocsc()
        for case in Case:
            mentions = (documents[cases == case], found[cases == case])
            uses = sparse.csc_array((np.ones(len(mentions[0]), bool), mentions), (len(batch), phrases.nodes))
            used[:, case] = np.diff(uses.indptr)[nodes]
            linked[:, case] = _shared_rows(uses, nodes, linking, entries)
            own[:, case] = _shared_rows(uses, nodes, defining, entries)
        return counts

    used, linked, own = reduce(np.add, text.map_batches(count))
    return used, linked, own


def _shared_rows(first: Any, first_columns: Ints, second: Any, second_columns: Ints) -> Ints:
    """For pairs of columns of two CSC matrices, the number of rows that both fill.

    Thousands of entries may share one name, or thousands of names one entry. So each pair looks up the rows of its
    shorter column in the longer, which is never copied.
    """
    sides = [(first, first_columns), (second, second_columns)]
    first_is_shorter = np.diff(first.indptr)[first_columns] <= np.diff(second.indptr)[second_columns]
    shared = np.zeros(len(first_columns), np.int64)
    for chosen, (short, short_columns), (long, long_columns) in [
        (first_is_shorter, *sides),
        (~first_is_shorter, *reversed(sides)),
    ]:
        pairs, height = np.flatnonzero(chosen), np.int64(long.shape[0])
        rows = Ragged(short.indices, short.indptr).take(short_columns[pairs])
        filled = Ragged(long.indices, long.indptr).owners * height + long.indices
        wanted = long_columns[pairs][rows.owners] * height + rows.values
        shared[pairs] = rows.where(np.append(filled, -1)[np.searchsorted(filled, wanted)] == wanted).lengths
    return shared


def _accepted(candidates: Candidates, phrase: Mask, written: Mask, used: Ints, linked: Ints, own: Ints) -> Mask:
    """Whether each candidate, in each case, means its entry.

    A spelling's link probability is `linked / used`: the share of the documents with it that link to the entry.
    """
    kinds = candidates.kinds[:, None]
    seen = written & (used > own)
    usual_rate = np.mean(linked[seen] / used[seen]) if seen.any() else 0.0
    short = np.array([len(name) <= _SHORT_NAME for name in candidates.names], bool)[:, None]
    # A name such as ΟΔΟΣ or ÉTÉ is more often a headword in capitals.
    acronym = short & np.array([name.isupper() and name.isascii() for name in candidates.names], bool)[:, None]

    # An alias would merge two different words, so it has a higher threshold than a title.
    # Add-one smoothing keeps a few unlinked uses from rejecting a name.
    threshold = np.where((kinds == Kind.TITLE) | phrase[:, None], _RARELY, _RARELY_FOR_AN_ALIAS)
    rarely = linked + 1 < threshold * usual_rate * used
    # Nobody links "system", yet its own entry uses the word. The entry for the country code `it` does not.
    rarely &= (kinds != Kind.TITLE) | short | phrase[:, None] | ~own.any(axis=1, keepdims=True)
    often = (linked > 0) & (linked >= _OFTEN * used)

    # Documents about Water write "water", but those about Bill Gates never write "gates".
    about = linked + own
    lower_case_too = 3 * about[:, [Case.LOWER]] >= about.max(axis=1, keepdims=True)
    lower_case_too &= (about[:, [Case.LOWER]] > 0) | (kinds == Kind.TITLE) | (usual_rate == 0)
    recased = np.where(np.arange(len(Case)) == Case.LOWER, lower_case_too, True) & ~acronym

    plausible = (written | phrase[:, None] | recased) & ~rarely & (kinds != Kind.UNQUALIFIED)
    return plausible | often


def _can_be_mentioned(tokens: list[str]) -> bool:
    return len(tokens) <= _LONGEST_NAME and any(map(is_word, tokens))
