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
    assert tab.marked()["center"] == {"your description"}


def test_a_foreign_host_header_is_refused(trained):
    request = urllib.request.Request(trained.url, headers={"Host": "rebound.example"})
    with pytest.raises(urllib.error.HTTPError, match="400"):
        urllib.request.urlopen(request)
