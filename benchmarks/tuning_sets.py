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
    corpus = space.provenance.corpus
    found = []
    for file in sorted(FOLDER.glob(f"{'english' if corpus in ('wordnet', 'plain-words') else corpus}-*.tsv")):
        asked = read_descriptions(file)
        for target, text in zip(asked.targets, asked.texts, strict=True):
            for row in right_answers(space, target)[:1].tolist():
                if space.definitions(space.terms[row]):
                    found.append(Example(asked.name, text, row, zlib.crc32(target.encode()) % 5 == 0))
    return found


def with_names(space: dewe.Space, found: list[Example]) -> list[Example]:
    """The writers never used a word of the target. People do, as in "a fast kind of memory" for "cache memory"."""
    varied = []
    for example in found:
        words, draw = space.terms[example.row].split(), zlib.crc32(example.text.encode()) % 100
        if not example.held_out and draw < (30 if len(words) > 1 else 1):
            example = example._replace(text=f"{example.text} {words[-1 if draw % 3 else 0]}")
        varied.append(example)
    return varied
