import json
import sys

import pytest

from dewe_core.cli import main


@pytest.fixture
def command(home, tmp_path, monkeypatch, capsys):
    """Runs `dewe ARGUMENTS --json`, and gives its result or its line of complaint."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book.txt").write_text("The cat hunts a mouse.\n\nA mouse fears the cat.\n" * 30)
    (tmp_path / "terms.csv").write_text("a;b\ncat;It hunts a [[mouse]]\nmouse;It fears the [[dog]]\n")

    def run(line):
        monkeypatch.setattr(sys, "argv", ["dewe", *line.split(), "--json"])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or json.loads(capsys.readouterr().out)

    return run


def test_preview_counts_before_any_training(command):
    assert "terms.csv, line 1: it is unclear which column" in command("data preview terms.csv")
    found = command("data preview book.txt --glossary terms.csv --columns term=a,definition=b")
    assert [found[count] for count in ("entries", "tokens", "links_resolved", "links_dangling")] == [2, 308, 1, 1]
    assert found["first"][0]["title"] == "cat"


def test_train_export_import_and_query(command):
    assert "no definitions" in command("train book.txt --model dewe")
    command("train book.txt --glossary terms.csv --columns term=a,definition=b --dim 8 --threads 1 --out run")
    exported = command("export run v.bin.gz")
    assert command("neighbors v.bin.gz cat") == command("neighbors run cat")
    imported = command("data import v.bin.gz --limit 4")
    assert exported["terms"] > imported["terms"] == 4
    assert [run["id"] for run in command("runs")] == [imported["run"]]


def test_a_bad_vector_file_leaves_no_run(command, tmp_path):
    (tmp_path / "v.txt").write_text("a 1 2\nb 3 inf\n")
    assert command("data import v.txt").startswith("dewe: v.txt, line 2:")
    assert command("runs") == []


def test_a_crawl_needs_a_contact(command, monkeypatch):
    monkeypatch.delenv("DEWE_CONTACT", raising=False)
    assert "--contact" in command("data crawl --category Pets --site http://127.0.0.1")
