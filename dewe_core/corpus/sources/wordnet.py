"""WordNet 3.0: one entry for each word, with a sense for each synset that it belongs to."""

import re
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from dewe_core.corpus.category_names import WORDNET_TOPICS
from dewe_core.corpus.document import Document
from dewe_core.corpus.sources.archives import members

ARCHIVE = "WNdb-3.0.tar.gz"

_PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
_DATABASE = tuple(f"{kind}.{part}" for kind in ("data", "index") for part in _PARTS)
# The publisher's archive has the first, and Debian's wordnet-base the second. In both, a line starts with
# a sense key, and ends with the sense's number and how often it is tagged; see senseidx(5WN) and cntlist(5WN).
_COUNTS = ("index.sense", "cntlist.rev")
_FILE_OF_POINTER = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_FILE_OF_SENSE_KEY = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
# Hypernyms, similar adjectives, "see also" and verb groups.
_LINKING_POINTERS = {"@", "@i", "&", "^", "$"}
# These join one word to another, not whole synsets: derived forms, pertainyms and participles, then antonyms.
_DERIVING_POINTERS, _ANTONYM_POINTERS = {"+", "\\", "<"}, {"!"}
_USED_POINTERS = _LINKING_POINTERS | _DERIVING_POINTERS | _ANTONYM_POINTERS
_TOPICS = list(WORDNET_TOPICS)


class _Pointer(NamedTuple):
    symbol: str
    synset: tuple[str, str]
    source: int
    target: int
    """The place of a word in each synset, from 1. Both are 0 where the whole synsets are meant."""


@dataclass(frozen=True)
class _Synset:
    words: list[str]
    part: str
    topic: str
    pointers: list[_Pointer]
    gloss: str

    @property
    def definition(self) -> str:
        """The gloss without its quoted examples."""
        return re.split(r'[;:,] *"', self.gloss)[0].strip()


def is_unpacked(folder: Path) -> bool:
    return all((folder / name).is_file() for name in _DATABASE)


def read(source: Path) -> Iterator[Document]:
    """The publisher's archive, or a folder of its files such as Debian's /usr/share/wordnet."""
    wanted = (*_DATABASE, *_COUNTS)
    if source.is_dir():
        files = {name: (source / name).read_text("utf-8") for name in wanted if (source / name).is_file()}
    else:
        files = dict(members(source, wanted))
    if missing := set(_DATABASE if files.keys() & _COUNTS else (*_DATABASE, _COUNTS[0])) - set(files):
        raise tarfile.ReadError(f"it lacks {', '.join(sorted(missing))}")
    try:
        yield from _entries(files)
    except (LookupError, ValueError) as error:
        raise tarfile.ReadError("a line in it is not in WordNet's format") from error


def _entries(files: dict[str, str]) -> Iterator[Document]:
    synsets = {(part, line[:8]): _synset(line, part) for part in _PARTS for line in _records(files[f"data.{part}"])}
    for word, senses in _senses(files, synsets).items():
        synonyms = [name for sense in senses for name in sense.words]
        linked = synonyms + _pointed_to(word, senses, _LINKING_POINTERS | _DERIVING_POINTERS, synsets)
        yield Document(
            title=word,
            # Synonyms share a gloss, which enters the running text once, under the first of them.
            text="\n".join(sense.gloss for sense in senses if sense.words[0] == word),
            definitions=[sense.definition for sense in senses],
            parts_of_speech=[sense.part for sense in senses],
            categories=list(dict.fromkeys(sense.topic for sense in senses)),
            links=[name for name in linked if name != word],
            antonyms=_pointed_to(word, senses, _ANTONYM_POINTERS, synsets),
        )


def _pointed_to(
    word: str, senses: list[_Synset], symbols: set[str], synsets: dict[tuple[str, str], _Synset]
) -> list[str]:
    found = []
    for sense in senses:
        for symbol, synset, source, target in sense.pointers:
            if symbol in symbols and (not source or sense.words[source - 1] == word):
                found += [synsets[synset].words[target - 1]] if target else synsets[synset].words
    return found


def _records(text: str) -> list[str]:
    """The lines after the license, which is indented."""
    return [line for line in text.splitlines() if line[:1].strip()]


def _synset(line: str, part: str) -> _Synset:
    head, _, gloss = line.partition("|")
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    starts = range(end + 1, len(fields), 4)[: int(fields[end])]
    pointers = [fields[start : start + 4] for start in starts if fields[start] in _USED_POINTERS]
    return _Synset(
        words=[re.sub(r"\((?:a|p|ip)\)$", "", word).replace("_", " ") for word in fields[4:end:2]],
        part=_PARTS[part],
        topic=_TOPICS[int(fields[1])],
        pointers=[
            _Pointer(symbol, (_FILE_OF_POINTER[file], offset), int(words[:2], 16), int(words[2:], 16))
            for symbol, offset, file, words in pointers
        ],
        gloss=gloss.strip(),
    )


def _senses(files: dict[str, str], synsets: dict[tuple[str, str], _Synset]) -> dict[str, list[_Synset]]:
    """Each word's synsets, with the sense that WordNet's tagged texts use most at the front."""
    tagged: Counter[tuple[str, str, int]] = Counter()
    counts = next(files[name] for name in _COUNTS if name in files)
    for key, *_, place, count in map(str.split, _records(counts)):
        lemma, _, sense_key = key.partition("%")
        tagged[lemma, _FILE_OF_SENSE_KEY[sense_key[0]], int(place)] = int(count)

    found = defaultdict(list)
    for part in _PARTS:
        for fields in map(str.split, _records(files[f"index.{part}"])):
            lemma = fields[0]
            for number, offset in enumerate(fields[-int(fields[2]) :], start=1):
                synset = synsets[part, offset]
                for word in dict.fromkeys(synset.words):
                    if word.lower() == lemma.replace("_", " "):
                        found[word].append((-tagged[lemma, part, number], number, synset))
    return {word: [sense[2] for sense in sorted(senses, key=lambda sense: sense[:2])] for word, senses in found.items()}
