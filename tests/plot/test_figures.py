import numpy as np
import plotly.graph_objects as go
import pytest

import dewe_core as dewe

LAVA = "a mountain that throws out hot lava"


def test_a_map_keeps_the_distances_of_a_flat_space():
    space = dewe.Space.from_vectors(["<b>a", "$b$", "c"], [[1, 0], [0, 1], [-1, 0]])
    figure = dewe.plot.map(space, terms=["<b>a"], pairs=[("$b$", "c")])
    (points,), (arrow,) = figure.data, figure.layout.annotations
    assert isinstance(figure, go.Figure) and points.text == ("&lt;b&gt;a", "&#36;b&#36;", "c")
    a, b, c = np.transpose([points.x, points.y])
    assert np.linalg.norm(a - c) / np.linalg.norm(a - b) == pytest.approx(2**0.5)
    assert (arrow.ax, arrow.ay, arrow.x, arrow.y) == (*b, *c)
    with pytest.raises(dewe.DeweError, match="not in the vocabulary"):
        dewe.plot.map(space, ["d"])


def test_a_crowded_map_labels_only_some(primer_space):
    (points,) = dewe.plot.map(primer_space).data
    assert len(points.x) == 300 and 20 < sum(map(bool, points.text)) < 150


def test_the_loss_is_the_runs_own(primer_space):
    lines = [list(trace.customdata or ()) for trace in dewe.plot.loss({"mine": primer_space}).data]
    assert [loss for _, component, loss in primer_space.history.losses if component == "context"] in lines


def test_bars_and_whiskers_are_the_scores(primer_space):
    table = dewe.evaluate({"dewe": primer_space}, "reverse-dictionary")
    (bars,), rows = dewe.plot.scores(table, "accuracy@1").data, table[table["metric"] == "accuracy@1"]
    np.testing.assert_allclose([bars.x, np.add(bars.x, bars.error_x.array)], rows[["value", "high"]].T)


def test_the_gains_are_those_of_contrast(primer, primer_space):
    runs, asked = (dewe.train(primer, "skipgram", dim=8, epochs=1), primer_space), [("volcano", LAVA)]
    assert list(dewe.plot.gain(*runs, asked).data[0].y) == list(dewe.contrast(*runs, asked)["gain"])


def test_an_explanation_adds_up_to_the_score(primer_space):
    total = sum(sum(bars.x) for bars in dewe.plot.explanation(primer_space, LAVA).data)
    assert total == pytest.approx(primer_space.lookup(LAVA)["score"][0], abs=2e-3)
