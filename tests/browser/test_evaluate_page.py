import re

from playwright.sync_api import expect

from dewe_core.runs.sweep.table import COLUMNS


def test_scores_open_onto_their_rows(trained, visit):
    tab = visit(trained, "evaluate")
    expect(tab.page.locator(".bars .point")).to_have_count(9)
    tab.settle()
    tab.page.locator(".bars .point").nth(1).click(force=True)
    expect(tab.page).to_have_url(re.compile("test=seen.definitions"))
    tab.shows("covers 200 of this test's 200")

    tab.choose("Task", "Classification")
    tab.shows("true category")
    tab.choose("Task", "Word similarity")
    expect(tab.page.get_by_role("button", name="Download it")).to_be_visible()


def test_own_pairs_are_scored(serve, visit, tmp_path, primer_space):
    primer_space.save(tmp_path / "runs" / "only")
    tab = visit(serve(tmp_path), "evaluate", task="Word similarity")
    tab.page.get_by_role("button", name="Your own test").click()
    pairs = b"cat;dog;9\ncat;Mars;1\nviolin;guitar;8\nrice;train;2\nqq;zz;5\n"
    tab.page.locator("input[type=file]").set_input_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": pairs})
    tab.page.get_by_role("button", name="Add it").click()
    tab.shows("covers 4 of this test's 5")


def test_a_sweeps_table_opens(serve, visit, tmp_path, primer_space):
    primer_space.save(tmp_path / "runs" / "only")
    (tmp_path / "sweeps").mkdir()
    rows = [f"r{seed},dewe,dim=8,classification,categories,micro F1,,{seed},0.{seed},,,9,9" for seed in (2, 4)]
    (tmp_path / "sweeps" / "grid.csv").write_text("\n".join([",".join(COLUMNS), *rows]))
    tab = visit(serve(tmp_path), "evaluate", sweep="Sweep: grid", task="Classification")
    expect(tab.cell(0, 0, column=2)).to_have_text(re.compile(r"^0\.3"))
