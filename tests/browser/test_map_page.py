"""The maps in a real browser. `Visit.maps` gives what was drawn, and one test checks the canvas's own pixels."""

import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from dewe_core.projection.maps import Atlas
from dewe_core.projection.trust import neighbors_kept

PAIR = ["skipgram", "dewe"]
SMALL = {"view": "PCA", "points": 200, "run": PAIR}
COLORS = """canvas => {
  const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height), found = new Set();
  for (let at = 0; at < data.length; at += 4) if (data[at + 3] == 255) found.add(data.slice(at, at + 3).join());
  return [...found];
}"""


def dots(picture):
    return np.reshape(picture["pixels"], (-1, 3))[:, :2]


def named(picture, kind="term"):
    return {label["name"] for label in picture["labels"] if label["style"]["kind"] == kind}


def loneliest(picture):
    points = dots(picture)
    return int(np.sort(np.linalg.norm(points[:, None] - points, axis=2))[:, 1].argmax())


def atlas_of(trained, count=200):
    return Atlas.of([trained.spaces[run] for run in PAIR], count)


def drag(tab, *path):
    tab.point_at(*path[0])
    expect(tab.page.locator(".dewe-map .nsewdrag").first).to_be_attached()
    tab.page.mouse.down()
    for corner in path[1:]:
        tab.point_at(*corner, steps=4)
    tab.page.mouse.up()


def wait_for(tab, name):
    expect(tab.page).to_have_url(re.compile(f"[?&]{name}"))
    tab.settle()


@pytest.mark.parametrize("width", [1280, 380])
def test_labels_never_overlap_and_more_come_with_zoom(trained, visit, width):
    tab = visit(trained, "map", width=width, view="PCA", run=PAIR)
    far = tab.maps()
    for _ in range(2):
        tab.press("Zoom in")
    wait_for(tab, "zoom=0_0_4")
    near = tab.maps()
    assert named(far[0], "region") and not named(near[0], "region")
    assert len(named(near[0]) - named(far[0])) > 10
    tab.box("Find a term").fill("violin")
    tab.heading("violin")
    for picture in far + near + tab.maps():
        assert picture["width"] < width
        for a in picture["labels"]:
            assert a["width"] / 2 <= a["x"] <= picture["width"] - a["width"] / 2
        for a, b in combinations(picture["labels"], 2):
            assert any(2 * abs(a[at] - b[at]) >= a[size] + b[size] for at, size in [("x", "width"), ("y", "height")])


def test_finding_keeps_the_zoom_of_every_map_and_fetches_no_points(trained, visit):
    tab, space = visit(trained, "map", **SMALL), trained.spaces["dewe"]
    start = tab.maps()
    drag(tab, (100, 100), (130, 120))
    wait_for(tab, "zoom=")
    for before, after in zip(start, tab.maps(), strict=True):
        np.testing.assert_allclose(dots(after) - dots(before), [[30, 20]] * 200, atol=1.5)
    tab.page.mouse.wheel(0, -100)
    expect(tab.page).to_have_url(re.compile(r"zoom=[^&]*_1\.\d"))
    zoomed, fetched = tab.maps(), len(tab.requests)

    tab.box("Find a term").fill("strings")  # An ordinary word is not among the 200.
    tab.heading("strings")
    assert tab.marked(1) == {"center": {"strings"}, "neighbor": set(space.neighbors("strings", 8).term)}
    assert np.array_equal(dots(tab.maps()[1]), dots(zoomed[1]))
    assert not [address for address in tab.requests[fetched:] if "map-files" in address]
    tab.page.reload()
    np.testing.assert_allclose(dots(tab.maps()[1]), dots(zoomed[1]), atol=0.01)


@pytest.mark.parametrize("view", ["PCA", "PCA 3D"])
def test_hover_and_click_are_linked_across_the_maps(trained, visit, view):
    tab, atlas = visit(trained, "map", **SMALL | {"view": view}), atlas_of(trained)
    if "3D" in view:
        before = dots(tab.maps()[1])
        drag(tab, (100, 100), (190, 100))
        wait_for(tab, "turn=")
        assert np.abs(dots(tab.maps()[1]) - before).mean() > 5
    place = loneliest(picture := tab.maps()[0])
    term, spot = atlas.terms[place], dots(picture)[place]
    tab.point_at(*spot)
    expect(tab.page.locator("canvas.hover").last).to_have_attribute("data-term", term)
    tab.click_map(*spot)
    tab.heading(term)
    assert tab.query["find"] == [term] and tab.marked(1)["center"] == {term}
    expect(tab.cell(1, 0)).to_have_text(trained.spaces["dewe"].neighbors(term).term[0])
    if view == "PCA":
        vectors, points = trained.spaces["dewe"].vectors[atlas.rows[1]], atlas.points[1]
        overall, own = neighbors_kept(vectors, points), neighbors_kept(vectors, points, np.array([place]))
        tab.shows(f"Keeps {overall:.0%} of true neighbors, and {own:.0%} of this term's")


def test_a_lasso_selects_in_every_map_and_can_be_cleared(trained, visit):
    tab = visit(trained, "map", **SMALL)
    picture = tab.maps()[0]
    across = np.sort(dots(picture)[:, 0])
    gap = 40 + np.diff(across)[40:160].argmax()
    right, bottom = across[gap : gap + 2].mean(), picture["height"] - 2
    inside = set(np.flatnonzero(dots(picture)[:, 0] < right).tolist())
    tab.press("Lasso")
    expect(tab.page.get_by_role("button", name="Lasso")).to_have_attribute("aria-pressed", "true")
    drag(tab, (right, 4), (2, 4), (2, bottom), (right, bottom))
    tab.heading(f"{len(inside)} terms")
    assert {place for layer in tab.maps()[1]["layers"] if layer["alpha"] == 1 for place in layer["places"]} == inside
    assert {row["term"] for row in tab.downloaded()} == {atlas_of(trained).terms[place] for place in inside}
    tab.press("Clear the selection")
    expect(tab.page.get_by_role("heading", name=f"{len(inside)} terms")).to_have_count(0)
    assert set(tab.query) == set(SMALL)


def test_a_replay_plays_pauses_and_leaves_a_trail(trained, visit):
    space = trained.spaces["dewe"]
    rows, frame = space.history.rows, space.history.frames[0].astype("float32")
    cosines = frame @ frame[list(rows).index(space.lexicon.require("violin"))]
    nearest = space.terms[rows[cosines.argsort()[-2]]]
    assert nearest not in list(space.neighbors("violin").term)

    tab = visit(trained, "map", **SMALL, find="violin")
    end = dots(tab.maps()[1])
    tab.page.get_by_role("slider").press("Home")
    tab.shows("DEWE, epoch 0")
    expect(tab.cell(1, 0)).to_have_text(nearest)
    assert nearest in tab.marked(1)["neighbor"] and np.abs(dots(tab.maps()[1]) - end).mean() > 20

    # The page itself pauses, at a moment between two frames, however slow the machine is.
    tab.press("Replay")
    tab.page.wait_for_function("""() => {
      const [button, slider] = document.querySelector(".dewe-map .film").children;
      return slider.value > 2 && slider.value % 1 && (button.click(), true);
    }""")
    wait_for(tab, r"epoch=(?!0(&|$))\d")
    tab.shows(f"DEWE, epoch {tab.query['epoch'][0]}")
    tab.page.get_by_role("slider").press("ArrowRight")
    tab.page.get_by_role("slider").press("End")
    wait_for(tab, "epoch=end")
    picture = tab.maps()[1]
    assert [len(line["path"]) // 2 for line in picture["lines"] if line.get("trail")] == [len(space.history.frames)]
    np.testing.assert_allclose(dots(picture), end, atol=0.01)


def test_a_morph_glides_from_one_model_s_map_to_the_other_s(trained, visit):
    tab, atlas = visit(trained, "map", **SMALL, morph="Skip-gram → DEWE", share=0.5), atlas_of(trained)

    def shows(points):
        (picture,) = tab.maps()
        assert np.corrcoef(dots(picture)[:, 0], points[:, 0])[0, 1] == pytest.approx(1, abs=1e-6)

    shows((atlas.points[0] + atlas.points[1]) / 2)
    assert len(tab.marked()["chosen"]) == 10
    tab.page.get_by_role("button", name="Play", exact=True).click()
    wait_for(tab, "share=1")
    shows(atlas.points[1])


def test_own_words_get_arrows_a_link_and_an_svg(trained, visit):
    tab = visit(trained, "map", run="dewe", show="Your words")
    tab.box("Your words").fill("France: Paris, Italy: Rome, dog, <b>zzz")
    tab.shows("PCA of these 5 terms alone")
    tab.shows("<b>zzz")
    tab.page.reload()
    (picture,) = tab.maps()
    assert named(picture) == {"France", "Paris", "Italy", "Rome", "dog"}
    assert [line["arrow"] for line in picture["lines"] if "arrow" in line] == [["France", "Paris"], ["Italy", "Rome"]]
    with tab.page.expect_download() as download:
        tab.press("Save as SVG")
    assert named(picture) <= set(ElementTree.parse(download.value.path()).getroot().itertext())


def test_labels_take_the_color_of_the_theme(trained, visit):
    tab = visit(trained, "map", **SMALL)
    for scheme, ink, other in [("light", "31,35,40", "232,230,225"), ("dark", "232,230,225", "31,35,40")]:
        tab.page.emulate_media(color_scheme=scheme)
        tab.page.reload()
        tab.maps()
        colors = tab.page.locator(".dewe-map canvas").first.evaluate(COLORS)
        assert ink in colors and other not in colors


def test_two_visitors_get_the_same_umap_whatever_else_the_address_says(trained, visit):
    tabs = [visit(trained, "map", points=200, **more) for more in ({}, {"zoom": "1_x", "epoch": "9e9", "share": "-"})]
    for tab in tabs:
        expect(tab.page.locator(".dewe-map")).to_have_attribute("data-method", "UMAP", timeout=300_000)
    first, second = (tab.maps() for tab in tabs)
    assert len(first) == 3 and np.array_equal(dots(first[2]), dots(second[2]))


def test_the_train_page_fits_a_projector_and_a_click_chooses_the_term(trained, visit):
    tab = visit(trained, height=720)
    expect(tab.page.locator(".dewe-map")).to_have_attribute("data-method", "UMAP", timeout=300_000)
    tab.shows("Definition loss")
    picture = tab.maps()[0]
    assert tab.page.get_by_test_id("stMain").evaluate("main => main.scrollHeight") <= 720
    assert picture["height"] > 240 and tab.page.locator(".dewe-chart").bounding_box()["width"] > 600
    tab.click_map(*dots(picture)[loneliest(picture)])
    term = Atlas.of(list(trained.spaces.values()), len(dots(picture))).terms[loneliest(picture)]
    expect(tab.cell(0, 0)).to_have_text(trained.spaces["skipgram"].neighbors(term).term[0])
    expect(tab.box("Nearest neighbors of")).to_have_value(term)
    wait_for(tab, "term=")
