"""A researcher asks what the definitions changed, and whether it is real."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import dewe_core as dewe
from dewe_core.evaluation.descriptions import description_sets, read_descriptions
from dewe_core.evaluation.reverse_dictionary import hits, ranks
from dewe_core.runs import error_notes

PAIR = ["skipgram", "dewe"]


def test_the_whole_story(trained, own_home, serve, visit):
    server, (before, after) = serve(own_home), (trained.spaces[model] for model in PAIR)
    tab = visit(server, "compare", run=PAIR)
    page, compared = tab.page, dewe.compare(before, after)
    tab.shows(f"keep {compared.overlap.mean():.0%} of their 10 nearest")
    assert [[row["term"], float(row["overlap"])] for row in tab.downloaded()] == compared.to_numpy().tolist()

    page.get_by_role("button", name="Measure the noise floor").click()
    tab.shows("A new seed alone keeps")
    tab.shows("how far a new seed alone moves that mean")
    tab.choose("Definition", "has one")
    tab.shows("These 309 shared terms")
    page.reload()
    tab.shows("These 309 shared terms")

    changed = next(term for term in compared.term if after.definitions(term))
    expect(tab.cell(0, 0)).to_have_text(changed)
    tab.click_cell(0, 0)
    tab.heading(changed)
    assert urlsplit(page.url).path == "/term" and tab.query == {"run": PAIR, "term": [changed]}
    expect(tab.cell(1, 0)).to_have_text(after.neighbors(changed).term[0])

    page.go_back()
    tab.shows("These 309 shared terms")
    tab.click_cell(0, 0)
    tab.heading(changed)
    page.get_by_role("searchbox", name="Term").fill("violin")
    tab.heading("violin")
    page.get_by_text("What if", exact=True).click()
    page.get_by_role("textbox", name="Definition").fill("A gas giant planet with rings and moons, far from the Sun.")
    page.get_by_role("button", name="Retrain with this").click()
    tab.shows("The definitions differ for: violin")
    expect(page).to_have_url(re.compile("primer-edit"))
    original, edit = tab.query["run"]
    edited = dewe.load(own_home / "runs" / edit)
    assert original == "dewe" and edited.definitions("violin")[0].startswith("A gas giant")
    expect(tab.cell(1, 0)).to_have_text(edited.neighbors("violin").term[0])
    assert dewe.load_corpus("primer").entries.definitions == after.entries.definitions

    link = tab.query
    server.process.terminate()
    server.process.wait()
    tab = visit(serve(own_home), "term", **link | {"view": "Contexts"})
    expect(tab.cell(0, 0, column=1)).to_have_text(re.compile("[Vv]iolin"))
    tab.page.get_by_role("searchbox", name="Term").fill("zorse")
    tab.shows("To add it as a new entry")
    tab.page.get_by_text("What if", exact=True).click()
    tab.page.get_by_role("textbox", name="Definition").fill("A horse with stripes.")
    tab.page.get_by_role("button", name="Retrain with this").click()
    tab.shows("The definitions differ for: zorse")
    tab.page.get_by_role("link", name="Descriptions").click()
    tab.shows("Who has the target in the top 10")


def test_errors_are_explained_and_keep_their_tags_and_notes(trained, own_home, serve, visit):
    descriptions = read_descriptions(description_sets("primer")["primer-model-written"])
    first, second = (ranks(trained.spaces[model], descriptions) for model in ("skipgram", "dewe-plus"))
    wins = first[hits(second, 10) & ~hits(first, 10)]
    tab = visit(serve(own_home), "errors", b="DEWE+")
    tab.page.get_by_text(f"Only DEWE+ ({len(wins)})").click()
    expect(tab.page).to_have_url(re.compile("outcome="))
    tab.click_cell(0, 1, x=300)
    expect(tab.page).to_have_url(re.compile("row="))
    row = wins.loc[int(tab.query["row"][0]) - 1]
    tab.shows(f"is at rank {row['rank']} of 309")

    tab.page.get_by_role("combobox", name="Tags").click()
    tab.page.get_by_role("option", name="near miss").click()
    tab.shows("Saved")
    tab.page.keyboard.press("Escape")
    tab.page.get_by_role("textbox", name="Note").fill("=1+1")
    tab.page.get_by_role("textbox", name="Note").press("Enter")
    expect(tab.cell(0, 1, column=8)).to_have_text("=1+1")
    assert error_notes.read(trained.spaces["dewe"].provenance.identity) == {
        (row.target, row.description): (["near miss"], "=1+1")
    }

    tab.page.reload()
    expect(tab.page.get_by_role("textbox", name="Note")).to_have_value("=1+1")
    tab.choose("Tagged", "near miss")
    expect(tab.cell(0, 1)).not_to_be_attached()
    assert [(line["description"], line["note"]) for line in tab.downloaded()] == [(row.description, "'=1+1")]


def test_a_student_reads_all_but_the_notes_and_is_offered_no_change(own_home, serve, visit):
    descriptions = read_descriptions(description_sets("primer")["primer-model-written"])
    error_notes.write("primer", descriptions.targets[0], descriptions.texts[0], error_notes.Note(["hard"], "*mine*"))
    server = serve(own_home, "--class", "--host", "127.0.0.1")
    tab = visit(server, "errors", row=1)
    tab.shows("The teacher has not measured")
    expect(tab.cell(0, 0, column=2)).not_to_be_empty()
    tab.shows("share of the target's score")
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="CSV").first.click()
    table = download.value.path().read_text()
    assert descriptions.texts[0] in table and "*mine*" not in table + tab.page.content()
    expect(tab.page.get_by_role("textbox", name="Note")).to_have_count(0)
    expect(tab.page.get_by_role("button", name="Measure")).to_have_count(0)
    visit(server, "term", view="What if").shows("Only the teacher can edit")


def test_each_view_of_a_term(trained, visit):
    tab, space = visit(trained, "neighbors", run=PAIR, term="violin"), trained.spaces["dewe"]
    tab.page.get_by_role("link", name="All about it").click()
    tab.heading("Term")
    tab.page.get_by_text("Definition", exact=True).click()
    tab.shows("Each word's weight in the definition")
    assert sum(float(row["weight"]) for row in tab.downloaded()) == pytest.approx(1)
    tab.page.get_by_text("Used in", exact=True).click()
    expect(tab.page.get_by_test_id("glide-cell-2-0")).to_have_text(re.compile(r"\w+ \w+"))
    tab.settle()
    assert all("violin" in " ".join(space.definitions(row["term"])).lower() for row in tab.downloaded())
    tab.page.get_by_text("Through training").click()
    expect(tab.page.get_by_test_id("stPlotlyChart")).to_have_count(2)
    assert tab.downloaded(1)[-1]["nearest"] == space.neighbors("violin").term[0]


def test_urls_reopen_a_map_s_pick_a_lookup_s_explanation_and_a_tab(trained, visit):
    visit(trained, "map", view="PCA", picked="Saturn").heading("Saturn")
    third = trained.spaces["dewe-plus"].lookup("a big animal").term[2]
    tab = visit(trained, "lookup", description="a big animal", explain="true")
    tab.choose("Result", third)
    expect(tab.page).to_have_url(re.compile("why="))
    tab.page.reload()
    expect(tab.page.get_by_role("combobox", name="Result")).to_have_value(third)
    expect(visit(trained, "data", section="Runs").page.get_by_role("tab", selected=True)).to_have_text("Runs")

    tab = visit(trained, run=PAIR)
    tab.click_cell(0, 0)
    tab.heading(nearest := trained.spaces["skipgram"].neighbors("violin").term[0])
    assert tab.query == {"run": PAIR, "term": [nearest]}
