import pytest

import dewe_core as dewe
from dewe_core.corpus import preview
from dewe_core.corpus.document import Document, Notice, Redirect
from dewe_core.corpus.sources import formats


@pytest.fixture
def files(tmp_path):
    (tmp_path / "book.txt").write_text("The cell wall guards the cell.\n\nA cell has DNA.\n" * 20, "utf-8")
    (tmp_path / "terms.csv").write_text("a,b\ncell wall,A layer around a cell\nDNA,The genes of a cell\n", "utf-8")
    return tmp_path / "book.txt", tmp_path / "terms.csv"


def test_contexts_from_a_text_and_definitions_from_a_glossary(files):
    corpus = dewe.load_corpus(files[0], glossary=files[1], columns="term=a,definition=b")
    space = dewe.train(corpus, "dewe", dim=8, min_count=1, threads=1)
    assert corpus.lexicon.counts[corpus.lexicon.require("cell wall")] == 20
    assert space.definitions("dna") == ["The genes of a cell"]
    assert dewe.load_corpus(**space.provenance.origin).folder == corpus.folder


def test_with_a_glossary_the_source_defines_nothing(files):
    corpus = dewe.load_corpus("primer", glossary=files[1], columns="term=a,definition=b")
    assert [each.title for each in corpus.documents if each.title] == ["cell wall", "DNA"]


def test_with_no_definitions_dewe_says_so(files):
    with pytest.raises(dewe.DeweError, match=r"no definitions.*glossary"):
        dewe.train(dewe.load_corpus(files[0]), "dewe", min_count=1)


def test_a_glossary_must_define_something(files, tmp_path):
    (tmp_path / "g.jsonl").write_text('{"text": "words"}')
    with pytest.raises(dewe.DeweError, match="defines no terms"):
        dewe.load_corpus(files[0], glossary=tmp_path / "g.jsonl")


def test_titles_find_the_words_of_a_script_without_spaces(tmp_path):
    (tmp_path / "t.txt").write_text("我喜欢计算机。Кошка любит计算机。", "utf-8")
    (tmp_path / "g.csv").write_text("term,definition\n计算机,一种机器\nкошка,животное\n", "utf-8")
    corpus = dewe.load_corpus(tmp_path / "t.txt", glossary=tmp_path / "g.csv")
    read = [corpus.lexicon.terms[term] for term in corpus.tokens[2]]
    assert read == ["我", "喜", "欢", "计算机", "кошка", "любит", "计算机"]


@pytest.mark.parametrize("source", ["", "no/such/file", "a\0b", "x" * 5000], ids=range(4))
def test_what_is_not_there(source):
    with pytest.raises(dewe.DeweError, match="is not a file, a folder or one of: primer"):
        dewe.load_corpus(source)


def test_what_a_reader_reports_is_kept_with_the_cached_corpus(files, monkeypatch, caplog):
    items = [Notice("One note was skipped."), Document(title="cat", text="a pet")]
    monkeypatch.setattr(formats, "read", lambda *_, **__: iter(items))
    dewe.load_corpus(files[0])
    items.clear()
    assert preview.warnings(dewe.load_corpus(files[0]))[0] == "One note was skipped."
    assert caplog.messages == ["One note was skipped."] * 2


def test_the_digest_follows_redirects_but_not_the_file(tmp_path, monkeypatch):
    def digest(name, *redirects):
        (tmp_path / name).touch()
        monkeypatch.setattr(formats, "read", lambda *_, **__: iter([Document(title="cat", text="a pet"), *redirects]))
        return dewe.load_corpus(tmp_path / name).digest

    kitty, puss = Redirect("kitty", "cat"), Redirect("puss", "cat")
    assert digest("a", kitty, puss) == digest("b", puss, kitty)
    assert len({digest("c"), digest("d", kitty), digest("e", puss)}) == 3
