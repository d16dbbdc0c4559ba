import gzip
import struct

import numpy as np
import pytest
from gensim.models import KeyedVectors

import dewe_core as dewe


@pytest.fixture
def load(tmp_path):
    def load(content, name="v.txt", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return dewe.load(tmp_path / name, **options)

    return load


def binary(rows, end=b"\n", claimed=None):
    body = b"".join(token + b" " + struct.pack("<2f", *values) + end for token, values in rows)
    return b"%d 2\n" % (claimed or len(rows)) + body


@pytest.mark.parametrize("name", ["v.txt", "v.gz"])
@pytest.mark.parametrize("options", [{}, {"binary": True}, {"write_header": False}])
def test_what_gensim_writes(tmp_path, name, options):
    theirs = KeyedVectors(7)
    theirs.add_vectors([f"wörd{n}" for n in range(2500)], np.random.default_rng(1).normal(size=(2500, 7)))
    theirs.save_word2vec_format(str(tmp_path / name), **options)
    space, first = dewe.load(tmp_path / name), dewe.load(tmp_path / name, limit=1200)
    assert (space.terms, first.terms) == (theirs.index_to_key, theirs.index_to_key[:1200])
    assert space.vectors.dtype == np.float32
    assert np.array_equal(space.vectors, theirs.vectors)


@pytest.mark.parametrize(
    "content",
    [
        "2 2\na 1 2 \nb 3 4 \n",
        "\ufeff2 2\r\na 1 2\r\n\r\nb 3 4",
        "\ufeffa\t1\t2\nb\t3e0\t+4.\n",
        "a\t1 2\nb\t3 4\n",
        binary([(b"a", (1, 2)), (b"b", (3, 4))]),
        binary([(b"a", (1, 2)), (b"b", (3, 4))], end=b""),
    ],
)
def test_the_ways_to_lay_out_the_same_rows(load, content):
    space = load(content)
    assert (space.terms, space.vectors.tolist()) == (["a", "b"], [[1, 2], [3, 4]])


def test_stanfords_header_does_not_count_its_last_row(load, tmp_path):
    space = load("2 2\nthe 0.1 0.2\ncat 0.3 0.4\n<unk> 0.2 0.3\n")
    theirs = KeyedVectors.load_word2vec_format(str(tmp_path / "v.txt"))
    assert space.terms == theirs.index_to_key == ["the", "cat"]
    assert np.array_equal(space.vectors, theirs.vectors)
    assert load("2 2\nthe 0.1 0.2\n<unk> 0.2 0.3\n").terms == ["the", "<unk>"]


@pytest.mark.parametrize("header", ["", "2 2\n"])
def test_the_nodes_of_a_graph_are_named_by_numbers(load, header):
    assert load(f"{header}7 0.5 1.5\n12 2.5 0.25\n").terms == ["7", "12"]


def test_tokens_with_spaces_and_tokens_that_are_numbers(load):
    tokens = ["1", ". . .", "at name@example.org", "Windows 95", "Web 2.0", "nan", "a\xa0b", "#"]
    assert load("".join(f"{token} 0.125 -0.375\n" for token in tokens)).terms == tokens


def test_cut_and_repeated_tokens_load_and_are_counted(load, caplog):
    space = load(binary([(b"caf\xc3", (1, 0)), (b"caf\xc4", (0, 1)), (b"a", (1, 1)), (b"a", (2, 2))]))
    assert (space.terms, space["a"].tolist()) == (["caf\\xc3", "caf\\xc4", "a"], [1, 1])
    assert "not valid UTF-8, kept with their stray bytes written as \\xNN: 2." in caplog.text
    assert "repeat an earlier token: 1." in caplog.text


def test_imported_vectors_answer_queries_and_survive_saving(load, tmp_path):
    space = load("sushi 1 0 0\nBill_Gates 0 1 0\nrice 0.9 0 0.3\nrice. 0 0 1\nzero 0 0 0\n")
    space.save(tmp_path / "run")
    for each in (space, dewe.load(tmp_path / "run")):
        assert each.neighbors("Sushi", k=1)["term"].tolist() == ["rice"]
        assert each["bill gates"].tolist() == [0, 1, 0]
        assert each.read("Bill Gates eats RICE.")["term"].dropna().tolist() == ["Bill_Gates", "rice"]
        assert each.lookup("sushi", k=2, method="cosine")["term"].tolist() == ["sushi", "rice"]
        with pytest.raises(dewe.DeweError, match="needs entries"):
            each.require_entries()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "v.txt is empty"),
        ("a 1 2\rb 3 4\r", "bare carriage return"),
        ("0 2\n", "holds no vectors"),
        ("Just some words.\n", "line 1: expected a word and then its numbers"),
        ("a 0.1 0.2\nb 0.3\nc 0.1 0.2\n", "line 2: expected 2 numbers after the word, and found 1"),
        ("2 2\na 0.1 0.2\nb 0.3 0.4 0.5\n", "line 3: expected 2 numbers after the word, and found 3"),
        ("2 2\na 1\nb 3 4\n", "line 2: expected 2 numbers"),
        ("2 2\na 1 2\nb 3 4,5\n", "line 3: “4,5” is not a number"),
        ("a 1 2\nb nan 4\n", "line 2: “b” has a value that is not finite"),
        ("a 1 2\nb 1e99 4\n", "line 2: “b” has a value that is not finite"),
        (binary([(b"a", (1, 2)), (b"b", (np.inf, 4))]), "row 2: “b” has a value that is not finite"),
        (binary([(b"a", (1, 2)), (b"b", (3, 4))])[:-3], "row 2: the file is cut short"),
        ("1000000000 300\na 1\n", "1,000,000,000 rows of 300 numbers are over the limit"),
        (binary([(b"a", (1, 2))], claimed=400_000_000), "claims 400,000,000 rows, and the file has only 1"),
        ("1 2\na 1 2\nb 3 4\n", "the file has more"),
        ("1 2\na 1 2\n<unk> 3 4\nb 5 6\n", "the file has more"),
        ("0.5\t1.5\t2\n0\t-1e-3\t3\n", "only numbers, and no words.*v_metadata.tsv"),
        ("1\t0\t0\n0\t1\t0\n", "only numbers, and no words"),
        ("5.0e-01 1.5e+00 2.0e+00", "only numbers, and no words"),
        ("1 99999999\na 1\n", "1 to 20,000 dimensions"),
        (b"\x80\x04\x95", "a pickle"),
        (bytes(range(256)), "binary data"),
    ],
)
def test_errors_name_the_row_and_the_cause(load, content, cause):
    with pytest.raises(dewe.DeweError, match=cause):
        load(content)


def test_a_truncated_archive_and_a_bad_limit(load):
    with pytest.raises(dewe.DeweError, match="cut short"):
        load(gzip.compress(b"a 1 2\n" * 99)[:-9], "v.vec.gz")
    with pytest.raises(dewe.DeweError, match="limit must be"):
        load("a 1 2\n", limit=0)
