from playwright.sync_api import expect

import dewe_core as dewe


def test_the_paired_difference_is_that_of_python(trained, visit):
    tab = visit(trained, "evaluate", run=["skipgram", "dewe"])
    tab.shows("Paired differences")
    expect(tab.cell(0, 0, column=1)).to_have_text("DEWE")
    expected = dewe.difference(trained.spaces["skipgram"], trained.spaces["dewe"], "reverse-dictionary").iloc[0]
    shown = tab.downloaded()[0]
    assert [float(shown[name]) for name in ("difference", "low")] == list(expected[["difference", "low"]])


def test_a_chart_saves_as_svg_and_png(trained, visit):
    tab = visit(trained, "evaluate")
    expect(tab.page.locator(".bars .point")).to_have_count(9)
    tab.settle()
    for format, inside in (("SVG", b">Skip-gram<"), ("PNG", b"\x89PNG")):
        tab.page.locator(".js-plotly-plot").hover()
        with tab.page.expect_download() as download:
            tab.press(format)
        assert download.value.suggested_filename == f"scores.{format.lower()}"
        assert inside in download.value.path().read_bytes()


def test_a_runs_zip_opens_on_the_data_page(own_home, serve, visit, primer_space, tmp_path):
    tab = visit(serve(own_home), "data", section="Open vectors")
    tab.upload("run.zip", dewe.save_zip(primer_space, tmp_path / "run.zip").read_bytes())
    tab.press("Open")
    tab.shows(f"Opened {len(primer_space):,} terms of 32 dimensions")


def test_a_subword_run_has_neighbors_for_an_unseen_word(home, serve, visit, primer):
    dewe.train(primer, "subword", dim=32, epochs=20, threads=1).save(home / "runs" / "subword")
    tab = visit(serve(home), "neighbors", term="volcanoo")
    tab.shows("from its spelling")
    expect(tab.cell(0, 0)).to_contain_text("volcano")
