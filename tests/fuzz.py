"""Feeds each parser damaged input. It must give a result or a `DeweError`. Too slow for the test suite.

python tests/fuzz.py [SECONDS FOR EACH [PARSER ...]]
"""

import io
import logging
import os
import random
import shutil
import sys
import tarfile
import tempfile
import time
import traceback
import zipfile
from functools import cache
from pathlib import Path

import dewe_core as dewe
from dewe_core.corpus.loading import corpus_of
from dewe_core.corpus.sources import formats
from dewe_core.corpus.sources.mediawiki.wikitext import Wiki
from dewe_core.evaluation import analogy, categorization, descriptions, phrase_similarity, word_pairs
from dewe_core.runs.store import Run
from dewe_core.runs.sweep.grid import parse_values

PIECES = [
    *"\n\r\t ,;|\"'{}<>()[]#=*/+-:&%@\\.0\0éß東\u0301\ufeff",
    *"[[ ]] {{ }} {| |} <ref> </ref> <!-- --- &#0; &#99999999999; nan 1e999 -1 99999999999999999999 %00 %ff".split(),
    *("", "1. ", " Enlarge\n", "\\ud800", "\n\n", "sep=;\n"),
]
MARKUP = (
    "{{lang|fr|[[Chat|chat]]}} '''A''' [[cat]]s<ref>x</ref>\n{|\n|a\n|}\n== See also ==\n[[Category:P]] [http://a b]"
)
TEMPLATES = "a {{convert|6|ft|2|in|m}} {{frac|1|2}} {{birth date|1879|3|14}} {{val|1|e=3}} {{s-|XIX}} {{RFC|822}} b"
NOTE = "---\ntitle: Cat\ntags: [pet, b]\n---\n# Cat\n[[Mouse#a|mice]] [b](Dog%20x.md).\n\n|a|b|\n|-|-|\n<b>x</b>"
FRONT_MATTER = [
    '---\ncreated: {{date}}\naliases: &a [b, [[c]]]\ntags: #d\nid: *a\ndesc: "e"\n---\n',
    '+++\ntitle = "Cat"\ndate = 2024-01-02\n[taxonomies]\ntags = ["a"]\n+++\n',
    '{\n  "title": "Cat", "tags": ["a", 1]\n}\n',
    "# Cat\n\nTags: a, b\n\n",
    "title:: Cat\nalias:: [[a]], b\n",
]
NOTE_MARKS = [
    "%% a %% <!-- b --> `c` $d$ ", "\n> [!info] ==a== ^b1\n", "![[a.svg#x]] [[Dog#A#B|c]] ", "#a/b #[[c d]] #e f# ",
    "\n```ad-note\na\n```\n", "\n- TODO a\n  b:: [[Dog]]\n", '[a]({{< ref "Dog" >}}) [b](:/c) ', "a[^1] [b:: c] ",
    "{++d++} ", f"\n\nid: {'a' * 32}\ntype_: 1",
]  # fmt: skip
GLOSSARY = 'Title\n\nterm,definition,category,aliases\ncat,"a [[pet]], small",a;b,puss\ndog,it barks,,\n'
chance = random.Random(0)


def damaged(sample):
    """A string stays a string. Bytes may also stop being text."""
    for _ in range(chance.choice([0, 1, 1, 1, 2, 4, 9])):
        at, piece = chance.randrange(len(sample) + 1), chance.choice(PIECES) * chance.choice([1, 1, 1, 2, 60])
        if isinstance(sample, bytes):
            piece = piece.encode() if chance.random() < 0.95 else chance.randbytes(2)
        if chance.random() < 0.1:
            piece = sample[chance.randrange(len(sample) + 1) :][:40]
        sample = sample[:at] + piece + sample[at + chance.choice([0, 0, 1, 1, 5, 40]) :]
    return sample


def file(name, content, damage=True):
    content = content if isinstance(content, bytes) else content.encode()
    Path(name).write_bytes(damaged(content) if damage else content)
    return Path(name)


def tar(name, members):
    """With one member damaged."""
    unlucky = chance.choice(list(members))
    with tarfile.open(name, "w:gz", compresslevel=1) as archive:
        for member, text in members.items():
            content, about = damaged(text.encode()) if member == unlucky else text.encode(), tarfile.TarInfo(member)
            about.size = len(content)
            archive.addfile(about, io.BytesIO(content))
    return Path(name)


def read(path, columns=""):
    return list(formats.read(path, columns))


@cache
def space():
    return dewe.train(dewe.load_corpus("primer"), dim=4, epochs=1, threads=1)


def tables():
    read(file("g.csv", GLOSSARY), chance.choice(["", "", damaged("term=1,definition=definition,header=yes")]))


def own_sets():
    word_pairs.read_pairs(file("p.csv", "a,b,score\ncat,dog,7.5\nsun,moon,3\n"))
    descriptions.read_descriptions(file("d.tsv", "target\tdescription\ncat\ta small pet\n"))


def benchmarks():
    reader, text = chance.choice(
        [
            (analogy.read_questions, ": family\nman king woman queen\n"),
            (categorization.read_concepts, ",category,word\n0,pet,cat\n1,tool,saw\n"),
            (phrase_similarity.read_ratings, "p t g a b c d r\np1 verbobjects 2 a b c d 3\n"),
        ]
    )
    reader(file("b.txt", text))


def text():
    read(file("t.jsonl", '{"title": "Cat", "text": "a [[Dog|dog]]", "aliases": ["puss"], "definitions": "x"}\n'))
    read(file("t.txt", "A [[cat]] sat.\n\nIt purred.\n"))


def notes():
    read(tar("n.tgz", {"a/Cat.md": NOTE, "a/Dog x.txt": "It [[barks]]."}))
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Cat.md", NOTE)
    read(chance.choice([file("n.zip", packed.getvalue()), file("n.tgz", tar("n.tgz", {"a.md": NOTE}).read_bytes())]))


def note_tools():
    name = chance.choice(
        ["Cat.md", "_posts/2024-01-02-a.md", f"Cat {'a' * 32}.md", "a___b.md", "C.textbundle/text.txt"]
    )
    text = chance.choice(FRONT_MATTER) + "".join(chance.sample(NOTE_MARKS, 4))
    read(tar("n.tgz", {damaged(name).replace("\0", "") or name: text, "Dog.md": "[[Cat#a]] [b](Cat.md)"}))


def archive_names():
    with tarfile.open("n.tar", "w", format=tarfile.GNU_FORMAT) as archive:
        name = damaged(chance.choice(["细胞".encode("gbk"), b"Caf\x82"])).decode(errors="surrogateescape")
        archive.addfile(tarfile.TarInfo(f"{name}.md"))
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        member = zipfile.ZipInfo("Cat.md")
        member.extra = b"up\x0a\0\1\0\0\0\0\xc3\xa9.md"  # A name in UTF-8 beside the stored one.
        archive.writestr(member, "A pet.")
    read(chance.choice([Path("n.tar"), file("n.zip", packed.getvalue())]))


def dictionaries():
    name, which = chance.choice(["d", "foldoc"]), chance.randrange(3)
    file(f"{name}.dict", "C++\nCPP\n\n  <a> A language, unlike {Tea}.\nTea /ti/ <n>\n1. leaf\n2. a meal\n" * 2, which)
    read(file(f"{name}.index", "c\tA\tp\ntea\tp\tg\ncpp\tA\tp\n", not which))
    read(file("Dictionary", "bit\n\n\t1. <unit> A {digit (base)}.\n\n\t(2001-01-01)\n\nbase\n\n\t{bit}\n"))


def wordnet():
    members = {"index.sense": "cat%1:05:00:: 00000001 1 3\n"}
    for part in ("noun", "verb", "adj", "adv"):
        members[f"data.{part}"] = '  license\n00000001 05 n 01 cat 0 001 @ 00000001 n 0000 | a pet; "it sat"\n'
        members[f"index.{part}"] = "cat n 1 1 @ 1 0 00000001\n"
    read(tar("WNdb-3.0.tar.gz", members))


def wikispeedia():
    page = "Cat\n\n2007 Schools Wikipedia Selection. x\n\n   A cat\n    Enlarge\n   A cat\n   The cat is" + " a pet" * 9
    Path("w").mkdir(exist_ok=True)
    tar("w/wikispeedia_paths-and-graph.tar.gz", {"links.tsv": "# a\nCat\tDog\n", "categories.tsv": "Cat\tsubject.A\n"})
    tar("w/wikispeedia_articles_plaintext.tar.gz", {"Cat.txt": page + ".\n"})
    read(Path("w"))


def mediawiki():
    Wiki().article("Cat", damaged(MARKUP))
    site = '<siteinfo><case>x</case><namespace key="14">Category</namespace></siteinfo>'
    page = '<page><title>A</title><ns>0</ns><redirect title="B"/><revision><text>[[b]]</text></revision></page>'
    Wiki().article("Cat", damaged(TEMPLATES))
    read(file("w.xml", f"<mediawiki>{site}{page}</mediawiki>"))


def vectors():
    rows = "cat 0.5 -1e-3\nNew York 2 3\n"
    sample = chance.choice(
        [rows, f"2 2\n{rows}", f"2 2\n{rows}<unk> 1 2\n", b"2 2\ncat \0\0\x80?\0\0\0@\ndog \0\0\0@\0\0\x80?\n"]
    )
    dewe.load(file("v.vec", sample)).neighbors("cat")


def projector():
    Path("p").mkdir(exist_ok=True)
    file("p/tensors.tsv", "0.5\t1\t-2\n3\t4\t5\n")
    file("p/metadata.tsv", chance.choice(["cat\nApollo 11\n", "id\tword\n0\tcat\n1\tdog\n"]))
    file("p/projector_config.pbtxt", 'embeddings { tensor_path: "tensors.tsv" metadata_path: "metadata.tsv" }')
    dewe.load(chance.choice(["p", "p/tensors.tsv"]))


def saved_runs():
    shutil.copytree(Path(__file__).parent / "fixtures" / "run-v1", "run", dirs_exist_ok=True)
    part = chance.choice(sorted(Path("run").iterdir()))
    content = part.read_bytes()
    part.write_bytes(
        damaged(content) if part.name == "run.json" else damaged(content).ljust(len(content))[: len(content)]
    )
    assert isinstance(Run("run", dewe.load("run").provenance).started, str)


def queries():
    chance.choice(
        [
            lambda: space().lookup(damaged("a large gray animal"), pattern=damaged("e*")),
            lambda: space().calculate(damaged('king - "man" + 2 * (woman)')),
            lambda: space().neighbors(damaged("Milky Way")),
            lambda: parse_values([damaged("dim=5,6")]),
        ]
    )()


def linking():
    entry = dewe.Document(title=damaged("a b"), text=damaged("a b c"), aliases=[damaged("c")], links=[damaged("x")])
    corpus = corpus_of([entry, dewe.Document(title=damaged("x"), text=damaged("b c a b"))])
    dewe.train(corpus, epochs=1, dim=4, threads=1).lookup("b c")


PARSERS = [
    tables, own_sets, benchmarks, text, notes, dictionaries, wordnet, wikispeedia, mediawiki, vectors, saved_runs,
    queries, linking, note_tools, archive_names, projector,
]  # fmt: skip


def fuzz(parser, seconds):
    """Prints the first crash at each place, and returns how many places there were."""
    places, tries, refusals, end = set(), 0, 0, time.process_time() + seconds
    while time.process_time() < end:
        tries += 1
        try:
            parser()
        except dewe.DeweError:
            refusals += 1
        except Exception as error:
            ours = [frame for frame in traceback.extract_tb(error.__traceback__) if "dewe_core" in frame.filename]
            place = f"{ours[-1].filename}:{ours[-1].lineno}: {type(error).__name__}"
            if place not in places:
                print(f"{place}: {str(error)[:100]}")
            places.add(place)
    print(f"{parser.__name__}: {tries:,} inputs, {refusals:,} refused, {len(places)} kinds of crash", flush=True)
    return len(places)


if __name__ == "__main__":
    logging.disable()
    seconds, *names = sys.argv[1:] or ["120"]
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["DEWE_HOME"] = scratch
        sys.exit(sum(fuzz(each, float(seconds)) for each in PARSERS if not names or each.__name__ in names))
