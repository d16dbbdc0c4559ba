"""Reading and writing other tools' formats, against gensim in the same run.

Usage: python benchmarks/formats.py [DUMP.xml.bz2]
"""

import bz2
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from gensim.corpora.wikicorpus import WikiCorpus
from gensim.models import KeyedVectors

import dewe_core as dewe
from dewe_core.corpus.sources.mediawiki import dump

ROWS, DIM = 100_000, 100
DUMP_COPIES = 16


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def compare(task: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    a, b = seconds(ours), seconds(theirs)
    print(f"{task:32} DEWE {a:6.2f} s   gensim {b:6.2f} s   {b / a:5.1f} times as fast")


def vectors(folder: Path) -> None:
    theirs = KeyedVectors(DIM)
    theirs.add_vectors([f"word{n}" for n in range(ROWS)], np.random.default_rng(1).normal(size=(ROWS, DIM)))
    theirs.save_word2vec_format(str(folder / "start.bin"), binary=True)
    ours = dewe.load(folder / "start.bin")
    for name, binary in (("word2vec", False), ("word2vec-binary", True)):
        file = str(folder / name)
        write = partial(theirs.save_word2vec_format, file, binary=binary)
        compare(f"Write {name}", partial(ours.export, file, name), write)
        read = partial(KeyedVectors.load_word2vec_format, file, binary=binary)
        compare(f"Read {name}", partial(dewe.load, file), read)


def wiki(sample: Path, folder: Path) -> None:
    """The sample's pages, repeated. Both sides stop at clean text, with no tokenizing."""
    xml = bz2.decompress(sample.read_bytes())
    first, last = xml.index(b"<page>"), xml.rindex(b"</mediawiki>")
    file = folder / "dump.xml.bz2"
    head, pages, tail = (bz2.compress(part) for part in (xml[:first], xml[first:last], xml[last:]))
    file.write_bytes(head + pages * DUMP_COPIES + tail)
    theirs = WikiCorpus(str(file), dictionary={}, tokenizer_func=untokenized, article_min_tokens=0, processes=None)
    task = f"Read a {DUMP_COPIES * len(xml) / 1e6:.0f} MB dump from bz2"
    compare(task, lambda: sum(1 for _ in dump.read(file)), lambda: sum(1 for _ in theirs.get_texts()))


def untokenized(text: str, *_: object) -> list[str]:
    return [text]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        vectors(Path(scratch))
        for sample in sys.argv[1:]:
            wiki(Path(sample), Path(scratch))
