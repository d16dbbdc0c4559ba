import json

import pytest
from typer.testing import CliRunner

import dewe_core as dewe
from dewe_core.cli import app
from dewe_core.corpus.catalog import DataSet, catalog
from dewe_core.runs import dictionaries, side_runs, store


@pytest.fixture
def joined(home, tmp_path, monkeypatch):
    """A catalog entry built as english is, from small parts."""
    (tmp_path / "words.tsv").write_text("term\tpart of speech\tdefinition\nviolin\tnoun\ta fiddle under the chin\n")
    (tmp_path / "text.jsonl").write_text('{"title": "Shed", "text": "An okapi lives in the shed."}\n')
    for name, file in {"words": "words.tsv", "text": "text.jsonl"}.items():
        monkeypatch.setitem(catalog(), name, DataSet(name, "corpus", "", "", "", shipped=str(tmp_path / file)))
    parts = {"dictionaries": ["words", "primer"], "texts": ["text"]}
    monkeypatch.setitem(catalog(), "joined", DataSet("joined", "corpus", "", "", "", **parts))


def test_joined_dictionaries_share_entries_and_texts_add_none(joined, primer):
    corpus = dewe.load_corpus("joined")
    entry = corpus.entries.of_term(corpus.lexicon.require("violin"))
    assert corpus.entries.senses(entry)[0] == "a fiddle under the chin" and len(corpus.entries.senses(entry)) == 2
    assert len(corpus.entries) == len(primer.entries) and corpus.lexicon.find("okapi") is not None
    assert corpus.entries.in_first_dictionary.sum() == 1


def test_one_command_prepares_a_dictionary_once_and_answers_early(joined):
    first, second = (CliRunner().invoke(app, ["lookup", "joined", "a fiddle", "--json"]) for _ in range(2))
    assert "First answers, from words alone: violin" in first.stderr and "Preparing" not in second.stderr
    assert first.stdout == second.stdout
    assert json.loads(first.stdout)[0]["definition"] == "a fiddle under the chin"
    (run,) = store.listing()[0]
    assert side_runs.is_side(run)


def test_the_last_dictionary_gives_way_to_a_newer_training(home, primer, primer_space):
    store.add(primer_space, "old")
    dictionaries.remember(["old", "deleted"])
    runs = store.listing()[0]
    assert dictionaries.last_used(runs, runs) == ["old"]
    store.add(dewe.train(primer, "skipgram", epochs=1), "new")
    runs = store.listing()[0]
    assert dictionaries.last_used(runs, side_runs.default_runs(runs)) == []


def test_the_shipped_dictionary_is_whole():
    corpus = dewe.load_corpus("plain-words")
    assert len(corpus.entries) > 6000 and not corpus.warnings
    assert set(corpus.entries.by_part_of_speech) == {"noun", "verb", "adjective", "adverb"}
    assert corpus.entries.of_term(corpus.lexicon.require("selfie")) is not None
