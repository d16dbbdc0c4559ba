import re
import tarfile

import pytest

import dewe_core as dewe
from dewe_core.corpus.sources import wordnet

FOLDOC = """\
binary

\t1. <mathematics> {Base} two, as in {Boolean
\talgebra}.

\t2. <file format, mathematics> A {file}.  {Home (http://example.org/)}, {loops (loop)}.

\t(2005-02-21)

base

\t<mathematics> The <number> of digits. <joe@example.org>

radix

\t{root}

root

\t{base}

nowhere

\t{missing}

loop

\tSee {binaries}.
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_foldoc_by_hand(tmp_path, newline):
    (tmp_path / "Dictionary").write_text(FOLDOC, newline=newline)
    binary, base, loop = dewe.load_corpus(tmp_path / "Dictionary").documents
    assert binary.definitions == ["Base two, as in Boolean algebra.", "A file. Home, loops."]
    assert binary.categories == ["mathematics", "file format"]
    assert binary.links == ["base", "loop"]
    assert (base.text, base.aliases) == ("The <number> of digits.", ["radix", "root"])
    assert loop.links == ["binary"]


def test_real_foldoc_keeps_no_tags_or_dates(foldoc):
    assert 11_500 < len(foldoc.entries) < 12_500
    leftover = re.compile(r"\(\d{4}-\d\d-\d\d\)|<(language|networking|programming|hardware|company)[,>]")
    assert [document.title for document in foldoc.documents if leftover.search(document.text)] == []


def test_wikispeedia_gives_clean_articles(real_data):
    corpus = dewe.load_corpus(real_data / "wikispeedia")
    documents = {document.title: document for document in corpus.documents}
    assert len(documents) == 4599 and "Directdebit" not in documents and "Édouard Manet" in documents
    assert documents["Aardvark"].definitions[0].startswith("The Aardvark (Orycteropus afer) is a medium-sized mammal")
    assert documents["London"].definitions[0].startswith("London (")
    assert "Africa" in documents["Aardvark"].links
    assert "Impact of a drop of water" not in documents["Water"].text
    leftover = re.compile(r'Related subjects:|#copyright|Retrieved from "|^ *Enlarge$', re.MULTILINE)
    assert [title for title, document in documents.items() if leftover.search(document.text)] == []
    terms = [corpus.lexicon.terms[mention.term] for mention in corpus.lexicon.read("water in the United States")]
    assert terms == ["Water", "in", "the", "United States"]


def test_wordnet_gives_every_sense(real_data):
    corpus = dewe.load_corpus(real_data / "wordnet")
    bank = corpus.documents[corpus.entries.of_term(corpus.lexicon.find("bank"))]
    assert len(bank.definitions) == 18 and set(bank.parts_of_speech) == {"noun", "verb"}
    assert bank.definitions[0] == "sloping land (especially the slope beside a body of water)"
    assert "pulled the canoe" in bank.text


@pytest.mark.parametrize("packed", [True, False])
@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("index.sense", "fly%1:05:00:: 00000001 1 6\nfly%2:38:00:: 00000002 1 33\n"),
        ("cntlist.rev", "fly%1:05:00:: 1 6\nfly%2:38:00:: 1 33\n"),
    ],
)
def test_wordnets_most_tagged_sense_comes_first(write, tmp_path, name, counts, packed):
    files = {f"{kind}.{part}": "" for kind in ("data", "index") for part in ("adj", "adv")} | {
        "data.noun": "00000001 05 n 01 fly 0 000 | an insect\n",
        "index.noun": "fly n 1 0 1 1 00000001\n",
        "data.verb": "00000002 38 v 01 fly 0 000 | travel through the air\n",
        "index.verb": "fly v 1 0 1 1 00000002\n",
        name: counts,
    }
    with tarfile.open(tmp_path / wordnet.ARCHIVE, "w:gz") as archive:
        for file, text in files.items():
            archive.add(write(f"dict/{file}", text), f"dict/{file}")
    (fly,) = wordnet.read(tmp_path / (wordnet.ARCHIVE if packed else "dict"))
    assert (fly.definitions, fly.parts_of_speech) == (["travel through the air", "an insect"], ["verb", "noun"])


@pytest.mark.parametrize("record", ["00000001 05 n zz", "00000001 05 n 01 cat 0 99999999999999999999 @ 1 | a pet"])
def test_a_damaged_wordnet_is_refused_at_once(tmp_path, record):
    names = [
        "index.sense",
        *(f"{kind}.{part}" for kind in ("data", "index") for part in ("noun", "verb", "adj", "adv")),
    ]
    with tarfile.open(tmp_path / "WNdb-3.0.tar.gz", "w:gz") as archive:
        for name in names:
            (tmp_path / name).write_text(record * (name == "data.noun"))
            archive.add(tmp_path / name, name)
    with pytest.raises(dewe.DeweError, match="not in WordNet's format"):
        dewe.load_corpus(tmp_path / "WNdb-3.0.tar.gz")


def test_the_primer_is_linked_and_categorized(primer):
    summary = primer.summary()
    assert summary["entries"] >= 250 and summary["tokens"] >= 15_000 and summary["links_dangling"] == 0
    assert all(document.categories and document.links for document in primer.documents)
