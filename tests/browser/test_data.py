import shutil
import zipfile

import numpy as np
import pytest
from playwright.sync_api import expect

import dewe_core as dewe

GLOSSARY = "Latin;English\nfelis;a cat that hunts a [[mus]]\nmus;a mouse that fears a [[canis]]\n"


@pytest.fixture
def server(serve, trained, tmp_path):
    shutil.copytree(trained.home / "runs" / "skipgram", tmp_path / "home" / "runs" / "first")
    return serve(tmp_path / "home")


def test_a_glossary_from_upload_to_training_and_removal(server, visit):
    tab = visit(server, "data")
    tab.upload("__latin__.csv", GLOSSARY)
    tab.press("Read and preview")
    tab.shows("It is unclear which column is which")
    assert not list((server.home / "corpora").iterdir())
    tab.press("Use these columns")
    expect(tab.page.get_by_role("heading", name="__latin__")).to_be_visible()
    expect(tab.page.get_by_test_id("stMetricValue")).to_have_text(["2", "2", "12", "9", "1", "1", "English"])
    expect(tab.cell(0, 1)).to_have_text("mus")

    tab.press("Train on it")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Train")
    tab.shows("Runs: __latin__")

    tab = visit(server, "data")
    tab.press("Corpora", "tab")
    tab.press("Remove")
    tab.press("Delete it")
    tab.shows("A corpus that you read or crawl is kept here")
    assert not list((server.home / "corpora").iterdir())

    tab.press("Crawl a wiki", "tab")
    tab.page.get_by_role("textbox", name="Wiki").fill(server.url)
    tab.page.get_by_role("textbox", name="Your email").fill("nobody")
    tab.press("Start crawling")
    tab.shows("needs your own email or web address")


def test_vectors_come_in_and_a_run_is_renamed_downloaded_and_deleted(server, visit, tmp_path):
    tab = visit(server, "data")
    tab.press("Open vectors", "tab")
    tab.shows("Read only the first rows")
    tab.upload("pets.vec", "2 2\ncat 1 0\ndog nan 1\n")
    tab.page.get_by_role("button", name="Open", exact=True).click()
    tab.shows("line 3: “dog” has a value that is not finite")
    assert [run.name for run in (server.home / "runs").iterdir()] == ["first"]

    tab.upload("fixed.vec", "cat 1 0\ndog 1 1\ncar 0 1\nbus 0 2\n")
    tab.shows("fixed.vec")
    tab.settle()
    tab.page.get_by_role("spinbutton", name="Read only the first rows").fill("3")
    tab.page.get_by_role("button", name="Open", exact=True).click()
    tab.shows("Opened 3 terms of 2 dimensions")
    tab.press("Explore them")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Neighbors")
    tab.shows("Runs: fixed")

    tab = visit(server, "data")
    tab.press("Runs", "tab")
    tab.press("Rename")
    for name, outcome in [("first", "There is already a run called"), ("My pets", None)]:
        tab.page.get_by_role("textbox", name="New name").fill(name)
        tab.press("Save")
        if outcome:
            tab.shows(outcome)
    expect(tab.cell(0, 0)).to_have_text("My pets")

    tab.page.get_by_test_id("stPopoverButton").filter(has_text="Download").click()
    for label in ("word2vec binary", "The whole run"):
        with tab.page.expect_download() as download:
            tab.press(label)
        download.value.save_as(tmp_path / download.value.suggested_filename)
    zipfile.ZipFile(tmp_path / "My pets.zip").extractall(tmp_path)
    for name in ("My pets.bin", "My pets"):
        assert np.array_equal(dewe.load(tmp_path / name).vectors, [[1, 0], [1, 1], [0, 1]])
    tab.page.keyboard.press("Escape")

    tab.press("Delete")
    tab.press("Keep it")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    assert (server.home / "runs" / "My pets").exists()
    tab.press("Delete")
    tab.press("Delete it")
    expect(tab.cell(0, 0)).to_have_text("first")
    assert not (server.home / "runs" / "My pets").exists()


def test_imported_vectors_work_on_the_pages_that_need_no_corpus(server, visit, trained, tmp_path):
    trained.spaces["skipgram"].export(tmp_path / "theirs.bin")
    dewe.load(tmp_path / "theirs.bin").save(server.home / "runs" / "theirs")
    for page, query in [("neighbors", {"term": "Moon"}), ("lookup", {"description": "hot lava"})]:
        expect(visit(server, page, run="theirs", **query).cell(0, 0)).to_be_attached()
    for page in ("map", ""):
        tab = visit(server, page, run="theirs")
        assert tab.maps()[0]["labels"]
