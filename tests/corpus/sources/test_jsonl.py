import gzip

import pytest

import dewe_core as dewe

LINES = (
    '{"title": "Cat", "text": "A pet that hunts [[Mouse|mice]] and [[birds]].", "aliases": "kitty"}\n\n'
    '{"Title": "Mouse", "text": "A rodent, naïve.", "definitions": ["rodent", "pointer"], "categories": null}\n'
    '{"text": "Only context.", "id": 7}\n'
)


def test_fields_links_and_defaults(load):
    cat, mouse, context = load("c.jsonl", LINES)
    assert (cat.text, cat.links, cat.aliases) == ("A pet that hunts mice and birds.", ["Mouse"], ["kitty"])
    assert (cat.definitions, mouse.definitions, context.definitions) == ([cat.text], ["rodent", "pointer"], [])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.jsonl", LINES.replace("\n", "\r\n").encode("utf-16")),
        ("d.ndjson", LINES.encode("utf-8-sig")),
        ("d.jsonl.gz", gzip.compress(LINES.encode(), mtime=0)),
    ],
    ids=["utf-16", "bom", "gzip"],
)
def test_other_encodings_and_compression(load, name, content):
    assert load(name, content) == load("c.jsonl", LINES)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "cut', "not valid JSON"),
        ("[1]", "each line must be an object"),
        ('{"title": "a"}', 'the field "text" is missing'),
        ('{"text": 5}', '"text" must be a string'),
        ('{"text": "a", "links": [1]}', '"links" must be a list of strings'),
    ],
)
def test_a_bad_line_is_named(load, line, cause):
    with pytest.raises(dewe.DeweError, match=f"c.jsonl, line 5: {cause}"):
        load("c.jsonl", LINES + line)
