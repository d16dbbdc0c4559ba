import io
import json
import os
import zipfile
from dataclasses import replace
from types import SimpleNamespace

import pytest

import dewe_core as dewe
from dewe_core.progress import silent
from dewe_core.runs import corpora, own_corpora, store, transfers, what_if

GLOSSARY = "term,definition\nleaf,it is green\nstem,it holds a leaf\n"


def upload(name, text):
    return SimpleNamespace(name=name, getvalue=text.encode)


def test_uploaded_notes_stay_in_their_folder_and_are_offered_for_training(home):
    notes = [upload("../../Cat.md", "It hunts a [[Mouse]]."), upload("Mouse.md", "It hides.")]
    for _ in range(2):
        assert own_corpora.add(notes, "", {}, silent).summary()["links_resolved"] == 1
    assert {file.parent.name for file in home.parent.rglob("Cat.md")} == {"notes"}
    offered = corpora.available([])
    assert list(offered) == ["primer", "plain-words", "notes"]
    assert len(dewe.load_corpus(**offered["notes"].origin).entries) == 2


def test_a_revised_upload_is_preselected_and_keeps_its_label(home):
    old = own_corpora.add([upload("bio.csv", GLOSSARY)], "", {}, silent)
    run = dewe.train(old, "skipgram", epochs=1).provenance
    assert corpora.preselected(corpora.available([]), run) == "bio"
    own_corpora.add([upload("bio.csv", GLOSSARY + "root,it drinks\n")], "", {}, silent)
    assert corpora.preselected(corpora.available([]), run) == "bio (2)"

    first = own_corpora.listing()[0]
    assert "Its run keeps answering" in corpora.cost_of_removing(first, [store.Run("id", run)])
    for _ in range(2):
        own_corpora.remove(first.id)
    assert [own.label for own in own_corpora.listing()] == ["bio (2)"]


def test_version_1_uploads_get_labels_that_last(home):
    for age, folder in enumerate(("aaa", "bbb")):
        (file := home / "corpora" / folder / "text" / "notes" / "bio.csv").parent.mkdir(parents=True)
        file.write_text(GLOSSARY)
        record = {"format_version": 1, "name": "bio", "origin": {"source": str(file)}, "tokens": 8}
        (home / "corpora" / folder / "corpus.json").write_text(json.dumps(record))
        os.utime(home / "corpora" / folder, (age, age))
    assert [(own.id, own.label) for own in own_corpora.listing()] == [("aaa", "bio"), ("bbb", "bio (2)")]
    own_corpora.remove("aaa")
    assert len(dewe.load_corpus(**corpora.available([])["bio (2)"].origin).entries) == 2


def test_a_small_corpus_gets_the_same_defaults_on_the_page_as_in_python(home, tmp_path):
    (file := tmp_path / "bio.csv").write_text(GLOSSARY)
    space = dewe.train(dewe.load_corpus(file), "dewe")
    what_if.edited(dewe.load_corpus(file), "leaf", ["it is flat"], True, silent)
    choices = corpora.available([store.Run("id", space.provenance)])
    del choices["plain-words"]
    assert len(choices) == 3
    for choice in choices.values():
        assert (choice.settings["dim"], choice.settings["epochs"]) == (space.vectors.shape[1], 60)


def test_removing_a_corpus_leaves_the_users_own_file(home, tmp_path):
    (tmp_path / "book.txt").write_text("Some words.")
    for _ in range(2):
        own_corpora.add(f'"{tmp_path / "book.txt"}"', "", {}, silent)
    (book,) = own_corpora.listing()
    own_corpora.remove(book.id)
    assert not own_corpora.listing()
    assert (tmp_path / "book.txt").exists()


@pytest.mark.parametrize(
    ("names", "cause"), [(["a.md", "A.md"], "same name"), (["a.txt", "b.csv"], "own box"), (["a.xml"], "not valid XML")]
)
def test_a_failed_upload_leaves_nothing(home, names, cause):
    with pytest.raises(dewe.DeweError, match=cause):
        own_corpora.add([upload(name, "some words") for name in names], "", {}, silent)
    assert not list(home.glob("corpora/*"))


def test_the_projector_download_is_a_zip_of_its_folder(home, primer_space):
    store.add(primer_space, "v1.2")
    names = zipfile.ZipFile(io.BytesIO(transfers.download("v1.2", "projector"))).namelist()
    assert {"v1-2/vectors.tsv", "v1-2/metadata.tsv"} <= set(names)


def test_what_version_1_stored_is_read_as_it_was_then(home):
    (file := home / "corpora" / "aaa" / "text" / "notes" / "vault.zip").parent.mkdir(parents=True)
    with zipfile.ZipFile(file, "w") as zipped:
        zipped.writestr("XXX.md", "A naïve thing that is small.\nThe basic unit of life.\n".encode("cp1252"))
        zipped.writestr("eau.md", "Water is l'eau, and Maße or Masse is small.")
    file.write_bytes(file.read_bytes().replace(b"XXX", "Кот".encode("cp866")))
    record = {"format_version": 1, "name": "vault", "origin": {"source": str(file)}, "tokens": 20}
    (home / "corpora" / "aaa" / "corpus.json").write_text(json.dumps(record))
    with pytest.raises(dewe.DeweError, match="Name their encoding"):
        dewe.load_corpus(file)
    for _ in range(2):  # The first listing rewrites the record.
        corpus = dewe.load_corpus(**corpora.available([])["vault"].origin)
        assert (corpus.documents[0].title, corpus.documents[0].text[:7]) == ("è«Γ", "A naïve")

    old = dewe.train(dewe.load_corpus(file, encoding="version 1", language="version 1"), "dewe", epochs=1, min_count=1)
    assert "l'eau" in old.terms
    assert old.lexicon.find("Maße") == old.lexicon.find("Masse")
    old = replace(old, provenance=replace(old.provenance, origin=record["origin"], fingerprint="", dewe_version=""))
    edit = dewe.load(store.folder_of(what_if.answer(old, "eau", "a small thing", False, silent)))
    assert "l'eau" in edit.terms
    assert corpora.reopen_for(edit, silent).lexicon.tokenizer_version == 1
