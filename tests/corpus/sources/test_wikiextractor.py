import bz2
import json

import pytest

import dewe_core as dewe

ARTICLES = [
    ("AT&amp;T", 'A firm that sells &lt;a href="%22Smart%22%20phone"&gt;phones&lt;/a&gt; &amp; lines.'),
    ("Redirected", ""),
    ('"Smart" phone', "A small computer."),
]


def as_json(title, text):
    return json.dumps({"id": "1", "revid": "2", "url": "?curid=1", "title": title, "text": text}) + "\n"


def as_doc(title, text):
    return f'<doc id="1" url="?curid=1" title="{title}">\n{title}\n\n{text}\n\n</doc>\n'


@pytest.mark.parametrize("form", [as_json, as_doc])
def test_a_folder_of_parts(write, form):
    first = write("text/AA/wiki_00", form(*ARTICLES[0]) + form(*ARTICLES[1]))
    write("text/AB/wiki_00.bz2", bz2.compress(form(*ARTICLES[2]).encode()))
    write("text/README.md", "About this")
    assert [(each.title, each.text, each.links) for each in dewe.load_corpus(first.parents[1]).documents] == [
        ("AT&T", "A firm that sells phones & lines.", ['"Smart" phone']),
        ('"Smart" phone', "A small computer.", []),
    ]
    assert [each.title for each in dewe.load_corpus(first).documents] == ["AT&T"]


@pytest.mark.parametrize(("form", "cause"), [(as_json, "not valid JSON"), (as_doc, "cut short")])
def test_a_part_that_is_cut_short(load, form, cause):
    with pytest.raises(dewe.DeweError, match=cause):
        load("wiki_00", form(*ARTICLES[0])[:-9])
