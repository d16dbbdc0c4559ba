"""A teacher brings a glossary, revises it, and tests it."""

import re

from playwright.sync_api import expect

import dewe_core as dewe
from dewe_core.runs import error_notes

BIO = "term,definition\ncell,a unit of life with a gene\ngene,a unit of heredity in a cell\n"
REVISED = BIO + "virus,a gene in a coat\n"


def read(tab, name, content):
    tab.upload(name, content)
    tab.press("Read and preview")
    tab.heading(name.removesuffix(".csv"))


def open_form(tab):
    tab.page.get_by_text("New training").click()
    return tab.page.get_by_role("combobox", name="Corpus")


def test_a_revised_upload_is_preselected_and_outlives_the_old_one(own_home, serve, visit):
    server = serve(own_home)
    tab = visit(server, "data")
    read(tab, "bio.csv", BIO)
    tab.press("Train on it")
    tab.shows("Saved: bio")

    tab = visit(server, "data")
    read(tab, "bio.csv", REVISED)
    tab.press("Remove bio.csv")
    tab.lacks("Train on it")
    expect(open_form(visit(server))).to_have_value("bio (2)")

    tab.press("Corpora", "tab")
    tab.press("Remove")
    tab.shows(re.compile("Its 3 runs keep answering, but will lose.*What if"))
    tab.press("Delete it")
    expect(tab.page.get_by_test_id("stText")).to_have_text(["bio (2)"])


def test_the_encoding_and_language_can_be_chosen(own_home, serve, visit):
    tab = visit(serve(own_home), "data")
    tab.upload("medis.csv", "term,definition\nąžuolas,didelis medis\neglė,žalias medis\n".encode("cp1257"))
    for label, typed in (("Encoding", "Baltic"), ("Language", "Lithuanian")):
        tab.page.get_by_role("combobox", name=label).fill(typed)
        tab.page.get_by_role("option").first.click()
        tab.settle()
    tab.press("Read and preview")
    expect(tab.cell(0, 0)).to_have_text("ąžuolas")
    expect(tab.page.get_by_test_id("stMetric").filter(has_text="Language")).to_contain_text("Lithuanian")


def test_two_small_files_get_pythons_defaults_and_share_an_upload(home, serve, visit, tmp_path):
    for name, text in (("bio", BIO), ("bio-2024", REVISED)):
        (tmp_path / f"{name}.csv").write_text(text)
        space = dewe.train(dewe.load_corpus(tmp_path / f"{name}.csv"), "dewe", threads=1)
        space.save(home / "runs" / name)
    server, both = serve(home), ["bio", "bio-2024"]
    tab = visit(server, run="bio-2024")
    expect(open_form(tab)).to_have_value("bio-2024")
    tab.page.get_by_text("More settings").click()
    for label, name in (("Dimensions", "dim"), ("Epochs", "epochs")):
        expect(tab.page.get_by_role("spinbutton", name=label)).to_have_value(str(space.provenance.settings[name]))

    tab = visit(server, "evaluate", run=both)
    tab.press("Your own test")
    tab.upload("quiz.csv", "target,description\ncell,a unit of life\ngene,heredity\n")
    tab.press("Add it")
    tab.shows("covers 2 of this test's 2")
    expect(tab.page.locator(".bars .point")).to_have_count(2)

    errors = visit(server, "errors", run=both)
    errors.page.get_by_role("textbox", name="Note").fill("for both")
    errors.page.keyboard.press("Enter")
    errors.shows("Saved")
    assert [note.text for note in error_notes.read(space.provenance.identity).values()] == ["for both"]

    tab.press("Remove", "button")
    expect(tab.page.get_by_role("button", name="Add it")).to_be_hidden()  # The open menu would cover the dialog.
    tab.press("Delete it")
    tab.lacks("bio-quiz")
    assert not list((home / "descriptions").iterdir())
    visit(server, "errors", run=both).shows("There are no descriptions for bio or bio-2024")

    (tmp_path / "bio.csv").write_text(BIO.rsplit("gene,", 1)[0])
    tab = visit(server, "term", run="bio", term="cell", view="What if")
    tab.page.get_by_role("textbox", name="Definition").fill("a unit of heredity")
    tab.press("Retrain with this")
    tab.shows("bio has changed since this run was trained")
