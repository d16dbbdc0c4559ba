"""The model-written descriptions in benchmarks/tuning, on which every weight of the reverse dictionary is fitted.

Their targets were drawn at random from frequency lists and from the corpora's titles, and they were written without
sight of a test set or of the plain-words dictionary.
"""

import zlib
from pathlib import Path
from typing import NamedTuple

import dewe_core as dewe
from dewe_core.evaluation.descriptions import read_descriptions
from dewe_core.evaluation.reverse_dictionary import right_answers

FOLDER = Path(__file__).parent / "tuning"


class Example(NamedTuple):
    style: str
    text: str
    row: int
    held_out: bool
    """A fifth of the targets are left out of the fitting, to measure it."""


def examples(space: dewe.Space) -> list[Example]:
    """Those for a run's corpus whose targets have entries."""
    corpus = "english" if space.require_entries().by_part_of_speech else space.provenance.corpus
    found = []
    for file in sorted(FOLDER.glob(f"{corpus}-*.tsv")):
        asked = read_descriptions(file)
        for target, text in zip(asked.targets, asked.texts, strict=True):
            for row in right_answers(space, target)[:1].tolist():
                if space.definitions(space.terms[row]):
                    found.append(Example(asked.name, text, row, zlib.crc32(target.encode()) % 5 == 0))
    return found


def with_names(space: dewe.Space, found: list[Example]) -> list[Example]:
    """The writers seldom used a word of the target. People do, as in "a fast kind of memory" for "cache memory"."""
    varied = []
    for example in found:
        name, draw = space.terms[example.row].split(), zlib.crc32(example.text.encode()) % 100
        if len(name) == 1:
            used = name if draw < 2 else []
        else:
            used = name if draw < 6 else name[:1] if draw < 16 else name[-1:] if draw < 50 else []
        words = example.text.split()
        for order, word in enumerate([] if example.held_out else used):
            words.insert(2 + 3 * order, word)
        varied.append(example._replace(text=" ".join(words)))
    return varied
