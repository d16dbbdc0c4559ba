import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

import dewe_core as dewe
from dewe_core.space.exchange.exporting import FORMATS, tokens


@pytest.mark.parametrize("name", ["v", "v.gz"])
@pytest.mark.parametrize("format", ["word2vec", "word2vec-binary", "glove"])
def test_gensim_finds_the_same_neighbors(primer_space, tmp_path, format, name):
    (file,) = primer_space.export(tmp_path / name, format)
    theirs = KeyedVectors.load_word2vec_format(file, binary=format == "word2vec-binary", no_header=format == "glove")
    assert np.array_equal(theirs.vectors, primer_space.vectors)
    phrase = next(term for term in primer_space.terms if " " in term)
    ours = primer_space.neighbors(phrase, k=5)
    names, scores = zip(*theirs.most_similar(phrase.replace(" ", "_"), topn=5), strict=True)
    assert list(names) == [term.replace(" ", "_") for term in ours["term"]]
    assert scores == pytest.approx(ours["score"].tolist(), abs=1e-5)


@pytest.mark.parametrize("format", FORMATS)
def test_every_export_loads_again(primer_space, tmp_path, format):
    primer_space.export(tmp_path / "out", format)
    again = dewe.load(tmp_path / "out")
    assert np.array_equal(again.vectors, primer_space.vectors)
    assert [again.lexicon.find(term) for term in primer_space.terms] == list(range(len(primer_space)))


@given(st.lists(st.text("a _\t\xa0", min_size=1, max_size=4), unique=True))
def test_no_two_terms_merge(terms):
    written = tokens(terms)
    assert len(set(written)) == len(terms)
    assert all(token.split() == [token] for token in written)
    assert all(token == term for token, term in zip(written, terms, strict=True) if term.split() == [term])


def test_projector_metadata_has_a_header_only_for_several_columns(primer_space, tmp_path):
    vectors, metadata, config = primer_space.export(tmp_path / "board", "projector")
    lines = metadata.read_text("utf-8").splitlines()
    assert (lines[0], len(lines)) == ("term\tcount\tcategory", len(primer_space) + 1)
    assert np.loadtxt(vectors, delimiter="\t").shape == primer_space.vectors.shape
    assert f'"{vectors.name}"' in config.read_text()

    _, metadata = dewe.load(vectors).export(tmp_path / "bare.tsv")
    assert metadata.read_text("utf-8").splitlines() == primer_space.terms


def test_a_failed_export_leaves_the_old_file(primer_space, tmp_path, monkeypatch):
    def full_disk(*_):
        yield b"1"
        raise OSError(28, "No space left on device")

    (tmp_path / "v.txt").write_text("old")
    monkeypatch.setattr("dewe_core.space.exchange.exporting._numbers", full_disk)
    with pytest.raises(dewe.DeweError, match="No space left"):
        primer_space.export(tmp_path / "v.txt", overwrite=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
    with pytest.raises(dewe.DeweError, match="format must be one of"):
        primer_space.export(tmp_path / "v.txt", "excel")
