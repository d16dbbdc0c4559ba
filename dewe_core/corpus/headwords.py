"""Titles, aliases and links, gathered from a source and then resolved."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from dewe_core.arrays import Ints, Ragged
from dewe_core.corpus.document import Document, Redirect
from dewe_core.corpus.names import Names
from dewe_core.corpus.tokenizer import Tokenizer, tidy


@dataclass
class Headword:
    """An entry while its source is being read. A repeated title adds its senses and categories to the first."""

    definitions: list[str] = field(default_factory=list)
    parts_of_speech: list[str] = field(default_factory=list)
    dictionaries: list[str] = field(default_factory=list)
    categories: dict[str, None] = field(default_factory=dict)
    antonyms: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Graph:
    """The entries, with their aliases and links resolved. Entries are numbered in the order of `titles`."""

    titles: list[str]
    aliases: dict[str, int]
    document_entries: Ints
    """The entry that each document defines, or -1."""
    links: Ragged
    """The entries that each document links to, once each."""
    resolved: int
    dangling: int


class Headwords:
    def __init__(self) -> None:
        self.by_title: dict[str, Headword] = {}
        self._redirects: dict[str, str] = {}
        self._titles: list[str] = []
        self._targets: dict[str, int] = {}
        self._links: list[list[int]] = []

    def add(self, document: Document) -> None:
        self._titles.append(document.title)
        self._links.append([self._targets.setdefault(link, len(self._targets)) for link in document.links])
        if not document.title:
            return
        headword = self.by_title.setdefault(document.title, Headword())
        headword.definitions += document.definitions
        headword.parts_of_speech += document.parts_of_speech or [""] * len(document.definitions)
        headword.dictionaries += [document.dictionary] * len(document.definitions)
        headword.antonyms += document.antonyms
        headword.categories |= dict.fromkeys(document.categories)
        for alias in document.aliases:
            self.redirect(Redirect(alias, document.title))

    def redirect(self, redirect: Redirect) -> None:
        if name := tidy(redirect.name):
            self._redirects.setdefault(name, tidy(redirect.target))

    def resolve(self, tokenizer: Tokenizer) -> Graph:
        titles = list(self.by_title)
        numbers = {title: entry for entry, title in enumerate(titles)}
        links = Ragged.of(self._links)
        # Mentions cannot be counted before names are known, so links stand in for frequency here.
        uses = Counter(dict(zip(self._targets, np.bincount(links.values).tolist(), strict=True)))
        popularity = np.array([uses[title] for title in titles], np.int64)

        by_title = Names(titles, {}, popularity, tokenizer)
        ends = self._ends_of_redirects()
        followed = {name: by_title.find_link(end) for name in self._redirects if (end := ends.get(name)) is not None}
        aliases = {name: entry for name, entry in followed.items() if entry is not None}

        names = Names(titles, aliases, popularity, tokenizer)
        found = [names.find_link(target) for target in self._targets]
        linked = links.renumbered(np.array([-1 if entry is None else entry for entry in found], np.int32))
        return Graph(
            titles=titles,
            aliases=aliases,
            document_entries=np.array([numbers.get(title, -1) for title in self._titles], np.int32),
            links=Ragged.of(list(dict.fromkeys(linked[row].tolist())) for row in range(len(linked))),
            resolved=len(linked.values),
            dangling=len(links.values) - len(linked.values),
        )

    def _ends_of_redirects(self) -> dict[str, str | None]:
        """Where each chain of redirects leads, or None if it loops. Each redirect is followed once."""
        ends: dict[str, str | None] = {}
        for name in self._redirects:
            chain = []
            while name in self._redirects and name not in self.by_title and name not in ends:
                chain.append(name)
                ends[name], name = None, self._redirects[name]
            ends |= dict.fromkeys(chain, ends.get(name, name))
        return ends
