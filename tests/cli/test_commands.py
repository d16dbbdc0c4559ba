"""The command line, as whole processes."""

import json
import os
import subprocess
import sys

import pytest


def dewe(*arguments, **environment):
    command = [sys.executable, "-m", "dewe_core", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def answer(*arguments):
    run = dewe(*arguments, "--json")
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


@pytest.fixture(scope="module")
def run(primer_space, tmp_path_factory):
    primer_space.save(folder := tmp_path_factory.mktemp("run"))
    return folder


def test_train_then_question_by_id(home):
    trained = answer("train", "primer", "--model", "dewe", "--preset", "paper", "--dim", "12", "--no-center")
    assert (trained["settings"]["dim"], trained["settings"]["window"], trained["settings"]["center"]) == (12, 3, False)
    (listed,) = answer("runs")
    assert len(answer("neighbors", listed["id"], "violin", "-k", "3")) == 3


def test_answers_are_those_of_python(run, primer_space):
    for printed, expected in (
        (answer("neighbors", run, "VIOLIN"), primer_space.neighbors("violin")),
        (answer("lookup", run, "a big cat", "--starts-with", "t"), primer_space.lookup("a big cat", starts_with="t")),
    ):
        assert [row["term"] for row in printed] == list(expected["term"])
        assert [row["score"] for row in printed] == pytest.approx(list(expected["score"]))
    assert (
        primer_space.neighbors("violin")["term"][0] in dewe("neighbors", run, "violin", PYTHONIOENCODING="ascii").stdout
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.txt", "a big, wild cat\n\nqqqq\n"), ("a.csv", "Target;Description\nx;a big, wild cat\ny;qqqq\n")],
)
def test_lookup_takes_a_file(run, primer_space, tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-16")
    good, bad = answer("lookup", run, "--file", tmp_path / name)
    assert good["results"][0]["term"] == primer_space.lookup("a big, wild cat")["term"][0]
    assert bad["results"] == [] and "qqqq" in bad["error"]


def test_eval_runs_what_it_can_and_says_what_it_skipped(run):
    report = answer("eval", run)
    assert {"reverse-dictionary", "link-prediction", "classification"} <= {score["task"] for score in report["scores"]}
    assert "dewe data get word-similarity" in report["skipped"]["similarity"]
    assert "MAP@10" in dewe("eval", run, "--task", "link-prediction").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["neighbors", "RUN", "violinn"], "Did you mean: violin"),
        (["neighbors", "nowhere", "violin"], "no saved run has that id"),
        (["lookup", "RUN", "qqqq"], "No word"),
        (["eval", "RUN", "--task", "similarity"], "dewe data get"),
        (["train", "nowhere"], "not a file"),
        (["train", "primer", "--dim", "0"], "dim must be"),
        (["data", "get", "nothing"], "No data set"),
    ],
)
def test_an_error_is_one_clear_line(run, arguments, cause):
    failed = dewe(*(run if argument == "RUN" else argument for argument in arguments))
    assert failed.returncode == 1 and failed.stdout == "" and "Traceback" not in failed.stderr
    assert cause in failed.stderr.splitlines()[-1]


def test_help_imports_nothing_heavy():
    imported = dewe("--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "typer" in imported and not [
        name for name in ("numpy", "numba", "pandas", "streamlit") if f" {name}\n" in imported
    ]


def test_eval_compares_runs_and_writes_a_table(run, primer_space, tmp_path):
    primer_space.export(vectors := tmp_path / "bare.txt")
    options = ["--task", "reverse-dictionary", "--variant", "TF-IDF", "--out", tmp_path / "scores.md"]
    assert dewe("eval", run, vectors, *options).returncode == 0
    # Bare vectors borrow the run's entries, so they get the same answers.
    assert "| bare − baseline |  | +0.000 (−0.0" in (tmp_path / "scores.md").read_text("utf-8")
    assert "already exists" in dewe("eval", run, *options).stderr
