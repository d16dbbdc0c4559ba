import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dewe_core as dewe
from dewe_core.corpus.loading import corpus_of
from dewe_core.progress import silent
from dewe_core.runs import store, transfers
from dewe_core.runs.retraining import reseeded
from dewe_core.space.history import loss_curves
from dewe_core.version import __version__

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_a_saved_run_answers_the_same_with_its_corpus_gone(primer, tmp_path, home):
    shutil.copy(primer.folder / "documents.jsonl", source := tmp_path / "mine.jsonl")
    space = dewe.train(dewe.load_corpus(source), "paragraph-vector", epochs=2)
    space.save(tmp_path / "run")
    source.unlink()
    shutil.rmtree(home)

    opened = dewe.load(tmp_path / "run")
    assert opened.provenance == space.provenance and loss_curves(opened.history) == loss_curves(space.history)
    for table in ("vectors", "mean", "context_vectors", "document_vectors"):
        assert np.array_equal(getattr(opened, table), getattr(space, table))
    assert opened.neighbors("cpu").equals(space.neighbors("cpu"))
    assert opened.lookup("a gray animal with a trunk").equals(space.lookup("a gray animal with a trunk"))


@given(st.lists(st.text(min_size=1, max_size=12).filter(str.strip), min_size=1, max_size=4))
def test_any_titles_survive_a_round_trip(tmp_path_factory, titles):
    documents = [dewe.Document(title=title, text=f"one two {title}", categories=[title]) for title in titles]
    space = dewe.train(corpus_of(documents), "skipgram", dim=2, epochs=1, threads=1)
    space.save(folder := tmp_path_factory.mktemp("run"))
    opened = dewe.load(folder)
    assert opened.terms == space.terms and len(set(opened.terms)) == len(opened)
    assert all(opened.definitions(title) == space.definitions(title) != [] for title in titles)


@pytest.mark.parametrize("run", sorted(FIXTURES.glob("run-v?/")), ids=lambda run: run.name)
def test_every_format_that_users_may_have_opens_whole(run):
    """Never rewrite a fixture: add one for each new format."""
    space, then = dewe.load(run), json.loads(run.with_suffix(".json").read_text())
    assert space.terms == then["terms"] and space.definitions("rivers edge") == then["definitions"]
    assert space.neighbors("river", 3)["term"].tolist() == then["neighbors"]
    assert space.lookup("water that flows", 3, method="cosine")["term"].tolist() == then["cosine"]
    assert space.lookup("it keeps money")["term"][0] == "bank"
    assert len(space.history.losses) == 120 and space.document_vectors.shape == (3, 4)


def test_there_is_a_fixture_of_the_current_format(primer_space, tmp_path):
    primer_space.save(tmp_path / "run")
    assert (FIXTURES / f"run-v{json.loads((tmp_path / 'run' / 'run.json').read_text())['format_version']}").is_dir()


def truncate(file):
    file.write_bytes(file.read_bytes()[:100])


def misdate(file):
    file.write_text(file.read_text().replace('"started": "', '"started": "x'))


def scramble(file):
    file.write_bytes(file.read_bytes()[::-1])


def from_the_future(file):
    file.write_text(json.dumps(json.loads(file.read_text()) | {"format_version": 99}))


@pytest.mark.parametrize(
    ("name", "harm", "message"),
    [
        ("vectors.npy", truncate, "damaged"),
        ("lexicon.npz", scramble, "damaged"),
        ("run.json", misdate, "damaged"),
        ("entries.json", Path.unlink, "damaged"),
        ("run.json", truncate, "damaged"),
        ("run.json", from_the_future, "format version 99.*Upgrade"),
    ],
)
def test_a_harmed_run_says_so_and_the_others_open(primer_space, home, name, harm, message):
    good, bad = store.add(primer_space), store.add(primer_space)
    harm(store.folder_of(bad) / name)
    with pytest.raises(dewe.DeweError, match=message):
        dewe.load(store.folder_of(bad))
    assert good in [run.id for run in store.listing()[0]]
    assert dewe.load(store.folder_of(good)).terms == primer_space.terms


def test_saving_replaces_a_run_but_never_other_files(primer_space, tmp_path):
    primer_space.save(tmp_path / "run")
    primer_space.save(tmp_path / "run")
    (tmp_path / "run" / "thesis.txt").write_text("mine")
    with pytest.raises(dewe.DeweError, match=r"thesis\.txt"):
        primer_space.save(tmp_path / "run")
    assert (tmp_path / "run" / "thesis.txt").read_text() == "mine"


@pytest.mark.parametrize("run_id", ["../x", "/etc", "..", "a/b", ""])
def test_an_id_cannot_leave_the_store(run_id):
    with pytest.raises(dewe.DeweError):
        store.folder_of(run_id)


def test_a_flipped_bit_in_any_file_is_noticed(tmp_path):
    shutil.copytree(FIXTURES / "run-v2", run := tmp_path / "run")
    for file in run.iterdir():
        sound = file.read_bytes()
        for place in np.linspace(0, len(sound) - 1, 40, dtype=int):
            file.write_bytes(sound[:place] + bytes([sound[place] ^ 1]) + sound[place + 1 :])
            with pytest.raises(dewe.DeweError, match=r"damaged|format version"):
                dewe.load(run)
        file.write_bytes(sound)
    assert len(dewe.load(run)) == 16


def test_a_run_records_the_version_of_dewe(primer_space, tmp_path):
    primer_space.save(tmp_path / "run")
    assert dewe.load(tmp_path / "run").provenance.dewe_version == __version__
    assert dewe.load(FIXTURES / "run-v1").provenance.dewe_version == ""


@pytest.fixture
def version_1_home(home):
    """A DEWE+ run and its seed copies, as 0.1.0 stored them."""
    shutil.unpack_archive(FIXTURES / "seeds-v1.zip", home)
    return dewe.load(store.folder_of("old"))


def test_version_1_losses_take_their_present_names(version_1_home):
    assert set(loss_curves(version_1_home.history)) == {"context", "contrastive"}


def test_seed_copies_stay_until_the_last_copy_of_their_run_is_deleted(version_1_home):
    copy = transfers.import_vectors(str(store.folder_of("old")), None, silent)
    store.delete(copy.id)
    assert len(reseeded(version_1_home)) == 3
    store.delete("old")
    assert reseeded(version_1_home) == []
