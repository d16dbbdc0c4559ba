import io
import zipfile
from types import SimpleNamespace

import pytest

import dewe_core as dewe
from dewe_core.progress import silent
from dewe_core.runs import corpora, own_corpora, store, transfers


def upload(name, text):
    return SimpleNamespace(name=name, getvalue=text.encode)


def test_uploaded_notes_stay_in_their_folder_and_are_offered_for_training(home):
    notes = [upload("../../Cat.md", "It hunts a [[Mouse]]."), upload("Mouse.md", "It hides.")]
    for _ in range(2):
        assert own_corpora.add(notes, "", "", silent).summary()["links_resolved"] == 1
    assert {file.parent.name for file in home.parent.rglob("Cat.md")} == {"notes"}
    offered = corpora.available([])
    assert list(offered) == ["primer", "notes", "notes (2)"]
    assert len(dewe.load_corpus(**offered["notes (2)"].origin).entries) == 2


def test_removing_a_corpus_leaves_the_users_own_file(home, tmp_path):
    (tmp_path / "book.txt").write_text("Some words.")
    for _ in range(2):
        own_corpora.add(f'"{tmp_path / "book.txt"}"', "", "", silent)
    assert list(own_corpora.listing()) == ["book"]
    own_corpora.remove("book")
    assert not own_corpora.listing()
    assert (tmp_path / "book.txt").exists()


@pytest.mark.parametrize(
    ("names", "cause"), [(["a.md", "A.md"], "same name"), (["a.txt", "b.csv"], "own box"), (["a.xml"], "not valid XML")]
)
def test_a_failed_upload_leaves_nothing(home, names, cause):
    with pytest.raises(dewe.DeweError, match=cause):
        own_corpora.add([upload(name, "some words") for name in names], "", "", silent)
    assert not list(home.glob("corpora/*"))


def test_the_projector_download_is_a_zip_of_its_folder(home, primer_space):
    store.add(primer_space, "v1.2")
    names = zipfile.ZipFile(io.BytesIO(transfers.download("v1.2", "projector"))).namelist()
    assert {"v1-2/vectors.tsv", "v1-2/metadata.tsv"} <= set(names)
