import json

import numpy as np
import pytest
from typer.testing import CliRunner

from dewe_core.cli import app
from dewe_core.evaluation.paper.claims import FAILS, HOLDS, UNTESTABLE, WITHIN_NOISE, Claim, judge
from dewe_core.evaluation.paper.experiments import Cell, Measured

OURS, THEIRS = Cell("table", "ours", "score"), Cell("table", "theirs", "score")


def seed(ours, theirs, questions=100, coverage=1):
    items = [(np.arange(questions) < right).astype(float) for right in (ours, theirs)]
    return {cell: Measured(each.mean(), coverage, each) for cell, each in zip((OURS, THEIRS), items, strict=True)}


@pytest.mark.parametrize(
    ("seeds", "verdict"),
    [
        ([seed(70, 50), seed(71, 50), seed(69, 50)], HOLDS),
        ([seed(50, 70), seed(51, 70), seed(49, 70)], FAILS),
        ([seed(90, 50), seed(55, 50), seed(52, 50)], WITHIN_NOISE),  # The seeds disagree.
        ([seed(52, 50)] * 3, WITHIN_NOISE),  # They agree, but only two questions differ.
        ([seed(70, 50, coverage=0.3)] * 3, UNTESTABLE),
        ([seed(9, 0, questions=10)] * 3, UNTESTABLE),
        ([{}] * 3, UNTESTABLE),
    ],
)
def test_verdicts(seeds, verdict):
    assert judge(Claim("claim", OURS, "theirs"), seeds).verdict == verdict


def test_a_claim_of_a_figure():
    assert [judge(Claim("claim", OURS, figure), [seed(70, 0)] * 3).verdict for figure in (0.35, 0.72, 0.9)] == [
        HOLDS,
        WITHIN_NOISE,
        FAILS,
    ]


def test_the_report_has_every_table_and_says_what_it_skipped(tmp_path):
    run = CliRunner().invoke(
        app, ["reproduce", "primer", "--seeds", "2", "--out", str(tmp_path)], catch_exceptions=False
    )
    report, text = json.loads((tmp_path / "paper-primer.json").read_text()), (tmp_path / "paper-primer.md").read_text()
    assert run.exit_code == 0 and "dewe data get word-similarity" in report["skipped"]["word similarity"]
    assert report["verdicts"][0]["verdict"] == UNTESTABLE
    cell = report["tables"]["Table 6: link prediction"]["DEWE+tfidf"]["MAP@10"]
    assert cell["paper"] == 0.5012 and cell["mean"] == pytest.approx(np.mean(cell["values"])) and cell["spread"] > 0
    assert f"{cell['mean']:.3f} ± {cell['spread']:.3f} [0.501]" in text
    assert all(f"## Table {number}" in text for number in (1, 4, 5, 6)) and "(in place of Microsoft)" in text
