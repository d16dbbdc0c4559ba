import bz2

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dewe_core as dewe
from dewe_core.corpus.sources import plain_text


def test_a_document_for_each_paragraph(load):
    documents = load("t.txt", "One line\r\nwraps.\r\n \r\n\r\nTwo [[a|b]].\r\n")
    assert [(each.title, each.text) for each in documents] == [("", "One line\nwraps."), ("", "Two b.")]


def test_with_no_blank_lines_each_line_is_a_paragraph(load):
    assert len(load("t.txt.bz2", bz2.compress(b"a sentence on a line\n" * 1000))) == 1000


@given(st.lists(st.sampled_from(["ab ", "é ", "c\n", "\n", "defg "]), min_size=1))
def test_no_word_is_lost_or_cut_between_blocks(tmp_path, monkeypatch, pieces):
    monkeypatch.setattr(plain_text, "_BLOCK", 8)
    (tmp_path / "t.txt").write_text("".join(pieces), "utf-8")
    assert [word for each in plain_text.read(tmp_path / "t.txt") for word in each.text.split()] == "".join(
        pieces
    ).split()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.txt", "", "t.txt is empty"),
        ("t.txt", " \n", "holds no words"),
        ("t.txt.bz2", bz2.compress(b"words " * 99)[:-9], "t.txt.bz2 is cut short"),
        ("t.txt.gz", "not packed", "Could not read .*t.txt.gz"),
        ("t.pdf", "%PDF-1.4", "Save it as plain text"),
    ],
)
def test_errors(load, name, content, cause):
    with pytest.raises(dewe.DeweError, match=cause):
        load(name, content)
