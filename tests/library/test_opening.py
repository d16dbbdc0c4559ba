import pickle
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import numpy as np
import pytest

import dewe_core as dewe
from dewe_core.corpus.catalog import catalog
from dewe_core.pretrained import encoders
from dewe_core.progress import silent
from dewe_core.runs import store, transfers

LAVA = "a mountain that throws out hot lava"


def test_from_vectors_copies_and_answers():
    given = np.array([[1.0, 0], [3, 4]], np.float32)
    space = dewe.Space.from_vectors(np.array(["cat", "dog"]), given)
    given[0] = 9
    assert space.similarity("cat", "Dog") == pytest.approx(0.6)
    assert space.embed(["cat dog dog", "", "zebra"]).tolist() == [pytest.approx([7 / 3, 8 / 3]), [0, 0], [0, 0]]
    assert space.embed([]).shape == (0, 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda space: dewe.Space.from_vectors("ab", [[1], [2]]), "list of strings"),
        (lambda space: dewe.Space.from_vectors(["a", "a"], [[1], [2]]), "more than once"),
        (lambda space: dewe.Space.from_vectors(["a", "b"], [[1]]), "a row for each"),
        (lambda space: dewe.Space.from_vectors(["a", "b"], [[1], [2, 3]]), "rows of one length"),
        (lambda space: dewe.Space.from_vectors(["a", "b"], [[1], [np.nan]]), "“b” has a value"),
        (lambda space: space.embed("one text"), "list of strings"),
        (lambda space: space.similarity("moon", 3), "must be a string"),
        (lambda space: space.similarity("moon", "qqq"), "not in the vocabulary"),
        (lambda space: space.with_dictionary(3), "not from int"),
        (lambda space: dewe.load(space.vectors), "from_vectors"),
        (lambda space: dewe.load(""), "no run or vector file"),
        (lambda space: dewe.load("glove"), "dewe data get glove"),
    ],
)
def test_bad_input_is_named(primer_space, call, message):
    with pytest.raises(dewe.DeweError, match=message):
        call(primer_space)


def test_a_used_space_can_be_pickled(primer_space):
    for space in (primer_space, dewe.Space.from_vectors(primer_space.terms, primer_space.vectors)):
        answers = space.lookup(LAVA)
        copy = pickle.loads(pickle.dumps(space))
        assert copy.lookup(LAVA).equals(answers) and not copy.vectors.flags.writeable


def test_keyed_vectors_answer_as_in_gensim(primer_space):
    from gensim.models import KeyedVectors

    theirs = KeyedVectors(32)
    theirs.add_vectors(primer_space.terms, primer_space.vectors)
    assert list(dewe.load(theirs).neighbors("violin")["term"]) == [term for term, _ in theirs.most_similar("violin")]
    assert len(dewe.load(theirs, limit=5)) == 5


def test_a_dictionary_is_lent_and_no_vector_is_lost(primer, primer_space, tmp_path):
    bare = dewe.Space.from_vectors([*primer_space.terms, "Zorch"], [*primer_space.vectors, primer_space["lava"]])
    bare.with_dictionary(primer).save(tmp_path / "lent")
    lent = dewe.load(tmp_path / "lent")
    assert all(np.array_equal(lent[term], bare[term]) for term in bare.terms)
    assert lent.definitions("volcano") == primer_space.definitions("volcano")
    assert lent.lookup(LAVA, method="cosine")["term"].equals(primer_space.lookup(LAVA, method="cosine")["term"])
    assert lent.lookup(LAVA)["term"][0] == "volcano"
    # A word that the corpus lacks is read in a text, and names of several words still are.
    name = next(term for term in primer_space.terms if " " in term and primer_space.definitions(term))
    assert list(lent.read(f"zorch, {name}")["term"]) == ["Zorch", name]
    assert "primer-model-written" in set(dewe.evaluate(lent, "reverse-dictionary")["test"])


def test_a_run_opens_by_its_id_and_its_name(primer_space, home):
    run_id = store.add(primer_space)
    assert np.array_equal(dewe.load(run_id).vectors, primer_space.vectors)
    store.rename(run_id, "my best")
    assert dewe.load("my best").terms == primer_space.terms


def test_a_zip_carries_notes_only_when_asked(primer_space, home, tmp_path, monkeypatch):
    dewe.add_note(primer_space, "volcano", LAVA, "Too easy.", ["easy"])
    dewe.add_note(primer_space, "moon", "a light", "Vague.")
    assert dewe.notes(dewe.save_zip(primer_space, tmp_path / "plain.zip")).empty
    (file := tmp_path / "noted.zip").write_bytes(transfers.download(store.add(primer_space), transfers.WITH_NOTES))
    assert dewe.load(file).lookup(LAVA).equals(primer_space.lookup(LAVA))
    with pytest.raises(dewe.DeweError, match="already exists"):
        dewe.save_zip(primer_space, file)

    monkeypatch.setenv("DEWE_HOME", str(tmp_path / "a colleague"))
    dewe.add_note(primer_space, "moon", "a light", "Mine.")
    run_id, _ = transfers.import_run(str(file), silent)
    assert dict(dewe.notes(run_id)[["target", "note"]].to_numpy()) == {"moon": "Mine.", "volcano": "Too easy."}


def test_a_damaged_zip_is_named(primer_space, tmp_path):
    whole = dewe.save_zip(primer_space, tmp_path / "whole.zip")
    (tmp_path / "cut.zip").write_bytes(whole.read_bytes()[:5000])
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(tmp_path / "part.zip", "w") as part:
        part.writestr("run.json", source.read("whole/run.json"))
    for name, message in (("cut.zip", "cut short"), ("part.zip", "run in part.zip is damaged")):
        with pytest.raises(dewe.DeweError, match=message):
            dewe.load(tmp_path / name)


def test_a_mistyped_path_is_not_taken_for_a_hub_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(encoders, "open_encoder", lambda model, *_: f"the model {model}")
    (tmp_path / "runs").mkdir()
    for path in ("runs/frist", "vectors/glove.txt", "a/b/c"):
        with pytest.raises(dewe.DeweError, match="no run or vector file"):
            dewe.load(path)
    assert dewe.load("someone/model") == "the model someone/model"


@pytest.fixture
def publisher(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(
    ("name", "published", "members"),
    [
        ("glove", "data/glove.6B.zip", {"glove.6B.50d.txt": "a 1\n", "glove.6B.100d.txt": "a 1 2\nb 3 4\nc 5 6\n"}),
        (
            "fasttext",
            "fasttext/vectors-english/wiki-news-300d-1M.vec.zip",
            {"wiki-news-300d-1M.vec": "3 2\na 1 2\nb 3 4\nc 5 6\n"},
        ),
    ],
)
def test_the_catalogs_vectors_download_and_keep_to_their_limit(
    name, published, members, publisher, tmp_path, home, monkeypatch
):
    data_set = catalog()[name]
    monkeypatch.setitem(catalog(), name, replace(data_set, url=publisher + urlsplit(data_set.url).path, limit=2))
    (file := tmp_path / published).parent.mkdir(parents=True)
    file.write_text("<html>Please log in</html>")
    with pytest.raises(dewe.DeweError, match="is not a zip that holds"):
        transfers.import_run(name, silent)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, text in members.items():
            archive.writestr(member, text)
    _, space = transfers.import_run(name, silent)
    assert space.vectors.tolist() == [[1, 2], [3, 4]] and store.listing()[0][0].model_label.endswith("(pretrained)")
    assert dewe.load(name, limit=10).terms == ["a", "b", "c"]
