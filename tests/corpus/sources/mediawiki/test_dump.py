import bz2
import gzip
import lzma
import re

import mwparserfromhell
import pytest

import dewe_core as dewe
from dewe_core.corpus.sources.mediawiki import dump

ENGLISH = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"


def page(title, *texts, ns=0, redirect=""):
    revisions = "".join(f"<revision><text>{text}</text></revision>" for text in texts)
    target = f'<redirect title="{redirect}"/>' if redirect else ""
    return f"<page><title>{title}</title><ns>{ns}</ns>{target}{revisions}</page>\n"


XML = (
    "<mediawiki>\n"
    + page("Cat", "An old revision.", "It hunts [[mice]], [[loop]]s and [[ghost]]s.[[Category:Pets]]")
    + page("Mouse", "A rodent.")
    + page("Mice", "", redirect="Mouses")
    + page("Mouses", "#REDIRECT [[mouse#Plural]]")
    + page("Loop", "", redirect="Loop")
    + page("Talk:Cat", "Chatter.", ns=1)
    + "</mediawiki>"
).encode()


@pytest.mark.parametrize(
    ("name", "pack"),
    [("w.xml", bytes), ("w.xml.gz", gzip.compress), ("w.xml.xz", lzma.compress), ("w.xml-p1p9.bz2", bz2.compress)],
)
def test_articles_redirects_and_dangling_links(write, name, pack):
    corpus = dewe.load_corpus(write(name, pack(XML)))
    cat, mouse = corpus.documents
    assert (cat.text, cat.links, cat.categories) == ("It hunts mice, loops and ghosts.", ["Mouse"], ["Pets"])
    assert mouse.aliases == ["Mice", "Mouses"]
    assert (corpus.summary()["links_resolved"], corpus.summary()["links_dangling"]) == (1, 2)


def test_workers_give_the_same_pages_in_the_same_order(write, monkeypatch):
    file = write("w.xml", "<mediawiki>" + "".join(page(n, f"[[{n}]] words") for n in range(300)) + "</mediawiki>")
    alone = list(dump.read(file))
    monkeypatch.setattr(dump, "_BLOCK", 500)
    assert list(dump.read(file)) == alone
    assert len(alone) == 300


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("w.xml", XML[:-30], "line 7: the dump is empty or cut short"),
        ("w.xml.bz2", bz2.compress(XML)[:-20], "cut short"),
        ("w.xml", XML.replace(b"A rodent", b"a & b"), "line 3: not valid XML"),
        ("w.xml", b"<html></html>", "not a MediaWiki dump"),
        ("w.xml", b'<!DOCTYPE m [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><mediawiki>&b;</mediawiki>', "entities"),
        ("w.xml.gz", gzip.compress(b"<mediawiki>" + b"a" * (18 << 20), 1), "larger than the limit"),
    ],
    ids=["cut", "cut archive", "bad XML", "other XML", "entities", "huge page"],
)
def test_errors(load, name, content, cause):
    with pytest.raises(dewe.DeweError, match=cause):
        load(name, content)


def test_real_dumps_are_left_with_no_markup(real_data):
    counts = {}
    for file in (real_data / "mediawiki-dumps").iterdir():
        documents = [each for each in dump.read(file) if isinstance(each, dewe.Document)]
        counts[file.name[:8]] = len(documents)
        markup = r"\[\[|\]\]|\{\{|\}\}|\{\||</?ref|''|==|thumb\||\d+px|&\w+;|https?:|File:|Category:|Категория:"
        assert [found for each in documents for found in re.findall(markup, each.text)] == []
    assert counts == {"enwiki-l": 106, "enwiki-t": 5, "bgwiki-l": 1}


def test_the_lead_of_real_articles_has_the_links_that_another_parser_finds(real_data):
    wiki, pages = next(dump._Parser(real_data / "mediawiki-dumps" / ENGLISH).batches())
    ours, theirs = set(), set()
    for each in (each for each in pages if not each.redirect):
        lead = each.markup.partition("\n==")[0]
        ours |= {(each.title, link) for link in wiki.article("", lead).links}
        links = mwparserfromhell.parse(lead, skip_style_tags=True).filter_wikilinks(recursive=False)
        theirs |= {(each.title, wiki.title(str(link.title))) for link in links if ":" not in link.title}
    assert len(theirs) > 100
    assert theirs <= ours
