"""No command replaces a user's file unless it is told to, and none ever replaces its own input."""

import json
import shutil

import numpy as np
import pytest
from typer.testing import CliRunner

import dewe_core as dewe
from dewe_core.cli import app


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """It has a glossary, a run of it, and an export of that."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.tsv").write_text("term\tdefinition\nanvil\tan iron block\nhammer\tan iron tool\n")
    space = dewe.train(dewe.load_corpus("words.tsv"), "dewe", dim=4, epochs=1)
    space.save("run")
    space.export("v.bin")
    return tmp_path


@pytest.mark.parametrize(
    ("taken", "target"),
    [("v.txt", "v.txt"), ("v_metadata.tsv", "v.tsv"), ("board/projector_config.pbtxt", "board")],
)
def test_an_existing_file_needs_overwrite(folder, taken, target):
    (folder / taken).parent.mkdir(exist_ok=True)
    (folder / taken).write_text("mine")
    before, arguments = contents(folder), ["export", "run", target, *["--format", "projector"] * (taken != target)]
    with pytest.raises(dewe.DeweError, match="--overwrite"):
        command(*arguments)
    assert contents(folder) == before
    assert command(*arguments, "--overwrite").exit_code == 0 and (folder / taken).read_text() != "mine"
    assert np.array_equal(dewe.load(target).vectors, dewe.load("run").vectors)


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("run", "words.tsv"),
        ("run", "link.tsv"),
        ("run", "run/vectors.npy"),
        ("run", "run/new.txt"),
        ("v.bin", "v.bin"),
        ("m_tensor.tsv", "m.tsv"),
    ],
)
def test_an_input_is_never_written_over(folder, source, target):
    (folder / "link.tsv").symlink_to("words.tsv")
    dewe.load("run").export("m.tsv")[0].rename("m_tensor.tsv")
    before = contents(folder)
    with pytest.raises(dewe.DeweError, match=r"one of the inputs|inside the saved run"):
        command("export", source, target, "--overwrite")
    assert contents(folder) == before


def test_reproduce_keeps_an_earlier_report(folder):
    (folder / "paper-primer.md").write_text("with my notes")
    with pytest.raises(dewe.DeweError, match="--overwrite"):
        command("reproduce", "primer")
    assert (folder / "paper-primer.md").read_text() == "with my notes"


@pytest.mark.parametrize("theirs", ["{}", "[1]", "not JSON", json.dumps({"format_version": 1, "files": ["run.json"]})])
def test_train_keeps_another_tools_folder(folder, theirs):
    (folder / "theirs").mkdir()
    (folder / "theirs" / "run.json").write_text(theirs)
    with pytest.raises(dewe.DeweError, match="not part of a DEWE run"):
        command("train", "words.tsv", "--out", "theirs")
    assert (folder / "theirs" / "run.json").read_text() == theirs


def test_train_replaces_a_run_even_if_it_is_damaged(folder):
    shutil.copy("v.bin", "run/vectors.npy")
    command("train", "words.tsv", "--out", "run", "--model", "dewe", "--dim", "3", "--epochs", "1")
    assert dewe.load("run").vectors.shape[1] == 3
