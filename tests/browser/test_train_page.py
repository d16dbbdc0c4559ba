import re

from playwright.sync_api import expect

import dewe_core as dewe


def epoch(tab):
    return float(re.search(r"Epoch ([\d.]+)", tab.page.get_by_text(re.compile(r"Epoch [\d.]+ of")).inner_text())[1])


def test_a_first_visit_trains_and_the_job_outlives_the_page(serve, visit, tmp_path):
    tab = visit(serve(tmp_path))
    page = tab.page
    tab.shows("words a second")
    page.get_by_role("button", name="Pause").click()
    tab.shows("paused")
    for text in ("Context loss", "Definition loss", "Download FOLDOC", "best-known terms"):
        tab.shows(text)
    expect(tab.cell(0, 0, column=2)).to_have_text(re.compile(r"\w"))

    page.reload()
    tab.shows("paused")
    before = epoch(tab)
    page.get_by_role("button", name="Step").click()
    tab.shows(f"Epoch {before + 0.5:.2f} of 60")
    tab.shows("paused")

    page.get_by_role("button", name="Resume").click()
    tab.choose("Pace", "Pace: full speed")
    tab.shows(re.compile("Saved: primer.*60 epochs"))
    assert {dewe.load(run).provenance.model for run in (tmp_path / "runs").iterdir()} == {
        "skipgram",
        "dewe",
        "dewe-plus",
    }


def test_the_form_trains_with_the_papers_preset_and_stop_keeps_the_run(serve, visit, tmp_path, primer_space):
    primer_space.save(tmp_path / "runs" / "earlier")
    tab = visit(serve(tmp_path))
    page = tab.page
    tab.shows("Saved: primer")
    tab.new_training()
    page.get_by_text("The paper's", exact=True).click()
    expect(page.get_by_role("spinbutton", name="Dimensions")).to_have_value("50")
    tab.choose("Pace", "10 minutes")
    page.get_by_role("button", name="Start training").click()
    tab.shows("words a second")
    page.get_by_role("button", name="Stop").click()
    tab.shows(re.compile("Saved: primer.*50 dimensions.*stopped at epoch"))
    assert len(list((tmp_path / "runs").iterdir())) == 4


def test_divergence_is_explained_and_the_server_lives(serve, visit, tmp_path, primer_space):
    primer_space.save(tmp_path / "runs" / "earlier")
    server = serve(tmp_path)
    tab = visit(server)
    tab.new_training()
    rate = tab.page.get_by_role("spinbutton", name="Learning rate")
    rate.fill("500")
    rate.press("Enter")
    tab.settle()
    tab.page.get_by_role("button", name="Start training").click()
    tab.shows(re.compile("diverged.*Lower learning_rate.*Nothing was kept"))
    tab.shows("An earlier training: primer")
    tab.lacks("Saved:")
    expect(visit(server, "neighbors", run="earlier").cell(0, 0)).to_have_text(primer_space.neighbors("violin").term[0])
