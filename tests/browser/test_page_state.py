"""Ways in which a page once drifted from its address. `test_random_walks` looks for others."""

import re
from dataclasses import replace

from playwright.sync_api import expect

PAIR = ["skipgram", "dewe"]


def test_a_training_stays_shown_after_the_runs_menu_was_opened(own_home, serve, visit):
    tab = visit(serve(own_home))
    tab.press("Runs:")
    tab.shows("One training's models")
    tab.page.keyboard.press("Escape")
    tab.new_training()
    tab.page.get_by_role("spinbutton", name="Epochs").fill("3")
    tab.choose("Pace", "Full speed")
    tab.settle()
    tab.press("Start training")
    tab.shows(re.compile("Saved: primer.* 3 epochs"))
    tab.lacks("20 epochs")
    assert set(tab.query["run"]) == {run.name for run in (own_home / "runs").glob("primer-*")}


def test_back_returns_to_a_description_and_its_runs(trained, visit):
    tab = visit(trained, "lookup", run=PAIR)
    tab.box("Description").press_sequentially("a striped cat")
    expect(tab.answer()).to_have_text(answer := trained.spaces["dewe"].lookup("a striped cat").term[0])
    tab.settle()
    tab.answer().click()
    tab.heading(answer)
    tab.press("Runs:")
    tab.page.get_by_role("combobox", name="Or any runs").press("Backspace")
    expect(tab.page.get_by_test_id("stDataFrame")).to_have_count(1)
    tab.page.go_back()
    expect(tab.page.get_by_test_id("stDataFrame")).to_have_count(2)
    tab.page.go_back()
    tab.heading("Reverse lookup")
    expect(tab.box("Description")).to_have_value("a striped cat")
    assert tab.query["run"] == PAIR


def test_back_turns_the_lessons_switch_with_its_sum(trained, visit):
    tab = visit(trained, "lesson", step="Definition")
    total = tab.page.get_by_text("The sum is")
    weighted = total.inner_text()
    tab.page.get_by_text("Equal weights", exact=True).click()
    expect(total).not_to_have_text(weighted)
    tab.page.go_back()
    expect(total).to_have_text(weighted)
    expect(tab.page.get_by_label("Equal weights")).not_to_be_checked()


def test_a_failed_retraining_and_a_draft_stay_with_their_run_and_term(own_home, serve, visit):
    server = serve(own_home)
    tab = visit(server, "term", run="dewe", view="What if")
    draft = tab.page.get_by_role("textbox", name="Definition")
    draft.fill("qqq zzz")
    tab.press("Neighbors", "radio")
    expect(draft).to_have_count(0)
    tab.press("What if", "radio")
    expect(draft).to_have_value("qqq zzz")
    tab.press("Retrain with this")
    tab.shows(error := "needs at least one word that the run knows")
    for other in ({"run": "skipgram"}, {"run": "dewe", "term": "dog"}):
        tab = visit(server, "term", view="What if", **other)
        tab.shows("Retrain with this")
        tab.lacks(error)


def test_side_jobs_and_imports_leave_the_class_its_runs(own_home, serve, visit, trained, tmp_path):
    server = serve(own_home)
    watcher = visit(server, "neighbors")
    expect(watcher.page.get_by_test_id("stDataFrame")).to_have_count(3)
    usual = watcher.query["run"]

    tab = visit(server, "counts")
    tab.press("Reduce the whole table")
    expect(tab.cell(5, 0)).to_be_attached()
    expect(tab.page.get_by_role("progressbar")).to_have_count(0)
    trained.spaces["dewe"].export(tmp_path / "theirs.bin")
    tab.open("data", section="Open vectors")
    tab.page.get_by_role("textbox", name="Vectors path").fill(str(tmp_path / "theirs.bin"))
    tab.press("Open")
    tab.shows("and saved them as the run")
    assert len(list((own_home / "runs").iterdir())) == 5

    watcher.box("Term").fill("dog")
    watcher.heading("dog")
    tab.open("game")
    tab.shows(re.compile("The judges, on primer:.*Skip-gram.*DEWE.*DEWE\\+.*Best answer"))
    assert watcher.query["run"] == tab.query["run"] == usual


def test_a_note_that_was_just_typed_is_in_the_csv(own_home, serve, visit):
    tab = visit(serve(own_home), "errors")
    tab.page.get_by_role("textbox", name="Note").fill("typed a moment ago")
    assert tab.downloaded()[0]["note"] == "typed a moment ago"


def test_a_stopped_run_says_so_and_has_its_own_figures(own_home, serve, visit, primer_space):
    halfway = replace(primer_space, provenance=replace(primer_space.provenance, epochs_done=5))
    halfway.save(own_home / "runs" / "my second try")
    server, runs = serve(own_home), ["dewe", "my second try"]
    tab = visit(server, run=runs)
    tab.shows(re.compile("48 dimensions · 20 epochs · DEWE"))
    tab.shows(re.compile(r"32 dimensions · stopped at epoch 5.00 of 10 · DEWE \(my second try\) \(stopped\)"))
    for page in ("neighbors", "compare", "evaluate"):
        tab.open(page, run=runs)
        tab.shows("Unfinished: DEWE (my second try) stopped at epoch 5.00 of 10")
    tab.press("Runs:")
    tab.shows("my second try · DEWE · stopped")


def test_opening_a_page_makes_one_entry_in_the_history(trained, visit):
    tab = visit(trained, "neighbors")
    expect(tab.page).to_have_url(re.compile("run="))
    assert tab.page.evaluate("navigation.entries().length") == 1
