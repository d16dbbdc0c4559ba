import re
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect


def test_neighbors_stand_side_by_side_and_a_click_moves_on(trained, visit):
    tab = visit(trained, "neighbors")
    for number, space in enumerate(trained.spaces.values()):
        expect(tab.cell(number, 0)).to_have_text(space.neighbors("violin").term[0])
    expect(tab.cell(0, 0, column=2)).to_have_text(re.compile("only this|some|all"))
    tab.shows(re.compile(r"An entry · mentioned \d+ times"))

    second = trained.spaces["dewe"].neighbors("violin").term[1]
    tab.click_cell(1, 1)
    expect(tab.page.get_by_role("heading", name=second, exact=True)).to_be_visible()
    tab.page.reload()
    expect(tab.page.get_by_role("heading", name=second, exact=True)).to_be_visible()


def test_an_unknown_word_gets_the_reason_and_suggestions(trained, visit):
    tab = visit(trained, "neighbors", term="elefant")
    tab.shows("“elefant” is not in the vocabulary.")
    tab.page.get_by_role("button", name="elephant", exact=True).click()
    expect(tab.page.get_by_role("heading", name="elephant", exact=True)).to_be_visible()


def test_a_table_downloads_as_csv(trained, visit):
    tab = visit(trained, "neighbors", run="dewe")
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="CSV").click()
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    assert lines[1].startswith(f'"{trained.spaces["dewe"].neighbors("violin").term[0]}",')


def test_lookup_answers_as_you_type(trained, visit):
    tab = visit(trained, "lookup")
    expect(tab.answer()).to_have_text("elephant")

    text = "the planet with bright rngsz and many moons around the sunn or Sun"
    tab.page.get_by_role("searchbox", name="Description").press_sequentially(text)
    expect(tab.answer()).to_have_text(trained.spaces["dewe-plus"].lookup(text).term[0])
    tab.shows("“rngsz”: ignored: not in the vocabulary")
    tab.page.get_by_text("Equal", exact=True).click()
    equally = trained.spaces["skipgram"].lookup(text, 309, method="cosine", weighting="equal")
    tab.page.get_by_role("searchbox", name="The word I meant").fill("saturn")
    tab.shows(f"Saturn is at rank {list(equally.term).index('Saturn') + 1} of 309")
    expect(tab.cell(0, 0)).to_have_text(equally.term[0])

    tab.page.get_by_role("searchbox", name="Description").fill("qqqq zzzz")
    tab.shows("No word of the description is known")


def test_lookup_filters_explains_and_maps(trained, visit):
    tab = visit(trained, "lookup", description="a big animal", on_map="true", explain="true")
    tab.page.get_by_role("button", name="Filters").click()
    tab.page.get_by_role("searchbox", name="Pattern").fill("t?g*")
    expect(tab.answer()).to_have_text("tiger")
    tab.shows("adding up to")
    expect(tab.page.get_by_text("your description", exact=True)).to_be_attached()


def test_the_map_is_searched_clicked_lassoed_and_replayed(trained, visit):
    tab = visit(trained, "map", view="PCA", run="dewe-plus")
    page, plot = tab.page, tab.page.locator(".js-plotly-plot").first
    tab.choose("Terms", "200")
    expect(plot.locator(".point")).to_have_count(200)

    dot = plot.locator(".point").last.bounding_box()
    page.mouse.move(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2, steps=4)
    expect(plot.locator(".hovertext")).to_be_attached()
    clicked = plot.locator(".hovertext").text_content()
    page.mouse.down()
    page.mouse.up()
    expect(tab.cell(0, 0)).to_have_text(trained.spaces["dewe-plus"].neighbors(clicked).term[0])

    plot.locator("[data-val=lasso]").click()
    box = plot.bounding_box()
    corners = [
        (box["x"] + x * box["width"], box["y"] + y * box["height"])
        for x, y in ((0.02, 0.1), (0.6, 0.1), (0.6, 0.98), (0.02, 0.98))
    ]
    page.mouse.move(*corners[0])
    page.mouse.down()
    for corner in corners[1:]:
        page.mouse.move(*corner, steps=4)
    page.mouse.up()
    expect(page.get_by_role("heading", name=re.compile(r"\d+ terms"))).to_be_visible()

    # An ordinary word is not among the 200, and is added.
    page.get_by_role("searchbox", name="Find a term").fill("strings")
    expect(plot.locator(".annotation-text").first).to_have_text("strings")

    before = plot.locator(".point").first.get_attribute("transform")
    page.get_by_role("slider").press("Home")
    expect(plot.locator(".point").first).not_to_have_attribute("transform", before)


def test_two_visitors_get_the_same_umap_and_3d_draws(trained, visit):
    tabs = [visit(trained, "map", points=200) for _ in range(2)]
    for tab in tabs:
        expect(tab.page.locator(".js-plotly-plot")).to_have_count(3)
        expect(tab.page.get_by_text("PCA stands in")).to_have_count(0, timeout=300_000)
        tab.settle()
    first, second = (tab.page.locator(".point").first for tab in tabs)
    expect(first).to_have_attribute("transform", second.get_attribute("transform"))
    assert not tabs[0].page.get_by_text("This is PCA instead").count()
    tabs[0].choose("View", "UMAP 3D")
    expect(tabs[0].page.locator(".gl-container canvas").first).to_be_visible()


def test_a_foreign_host_header_is_refused(trained):
    request = urllib.request.Request(trained.url, headers={"Host": "rebound.example"})
    with pytest.raises(urllib.error.HTTPError, match="400"):
        urllib.request.urlopen(request)
