import os

import pytest

import dewe_core as dewe
from dewe_core import paths

WITH_NO_DELAY = "import dewe_core.notebook; dewe_core.notebook.QUIET_SECONDS = 0"


def test_the_example_notebook_makes_a_table_and_a_figure(tmp_path, monkeypatch):
    nbclient, nbformat = (pytest.importorskip(name, reason="needs the dev extra") for name in ("nbclient", "nbformat"))
    monkeypatch.setenv("PYTHONPATH", str(paths.APP_ROOT), prepend=os.pathsep)
    notebook = nbformat.read(paths.APP_ROOT / "examples" / "compare-models.ipynb", 4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(WITH_NO_DELAY))
    client, messages = nbclient.NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}), []
    process = client.process_message
    client.process_message = lambda message, *more: (messages.append(str(message["content"])), process(message, *more))[
        1
    ]
    client.execute()

    kept = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("application/vnd.plotly.v1+json" in data for data in kept)
    assert any("Space: dewe-plus" in data.get("text/html", "") for data in kept)
    assert any("<progress" in message for message in messages) and "<progress" not in str(kept)
    assert "DEWE+ $-$ baseline" in (tmp_path / "scores.tex").read_text("utf-8")


def test_users_text_stays_text_in_a_notebook():
    corpus = dewe.load_corpus([dewe.Document(title="<script>", text="a tag")])
    for shown in (corpus, dewe.Space.from_vectors(["<script>"], [[1]], "<script>")):
        assert "&lt;script&gt;" in shown._repr_html_() and "<script>" not in shown._repr_html_()


def test_every_public_name_has_an_example_and_is_in_the_reference():
    reference = (paths.APP_ROOT / "docs" / "python.md").read_text("utf-8")
    public = {name: getattr(dewe, name) for name in dewe.__all__}
    public |= {f"plot.{name}": getattr(dewe.plot, name) for name in dewe.plot.__all__}
    assert [name for name, each in public.items() if ">>> " not in each.__doc__] == []
    assert [name for name in public if f"`dewe.{name}" not in reference] == []
