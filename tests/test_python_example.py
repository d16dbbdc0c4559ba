import re
from pathlib import Path

import numpy as np

EXAMPLE = Path(__file__).parents[1] / "docs" / "python.md"


def test_the_cells_run_and_show_what_the_page_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in re.findall(r"```python\n(.*?)```", EXAMPLE.read_text("utf-8"), re.DOTALL):
        exec(cell, names)
    printed = capsys.readouterr().out
    assert "did you mean: volcano" in printed.lower()
    assert "['tubes that carry water']" in printed
    assert np.array_equal(names["imported"].vectors, names["again"].vectors[:500])
