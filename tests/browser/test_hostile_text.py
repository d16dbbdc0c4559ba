"""Markdown, HTML, formulas and paths stay text on every page. `visit` fails if the browser asks another host."""

import json
import re
import shutil
from urllib.parse import urlencode

from playwright.sync_api import expect

import dewe_core as dewe
from dewe_core import paths
from dewe_core.models.settings import Settings
from dewe_core.models.training import Training

# Port 9 of loopback is another host to the browser, and nothing listens there.
NASTY = '![a](http://127.0.0.1:9/m) <img src="http://127.0.0.1:9/h"> **b** $x^2$ :smile: =1+1 ../up'
PAGES = sorted(page.stem for page in (paths.APP_ROOT / "pages").glob("*.py"))


def test_on_every_page(serve, visit, tmp_path, monkeypatch):
    monkeypatch.setenv("DEWE_HOME", str(tmp_path))
    source = tmp_path / "<b>**mine**.jsonl"
    shutil.copy(paths.SHIPPED_DATA / "primer.jsonl", source)
    entry = {"title": NASTY, "text": f"{NASTY} is a violin. " * 3, "aliases": [f"{NASTY}!"], "categories": [NASTY]}
    fans = [{"title": f"<i>{n}</i>", "text": f"A {NASTY}", "links": [NASTY], "categories": [NASTY]} for n in range(40)]
    with source.open("a") as lines:
        lines.writelines(json.dumps(record) + "\n" for record in [entry, *fans])
    for model, space in (
        Training(dewe.load_corpus(source), ["dewe", "dewe-plus"], Settings(dim=8, epochs=2)).run().items()
    ):
        space.save(tmp_path / "runs" / model)
    (tmp_path / "descriptions").mkdir()
    (tmp_path / "descriptions" / f"{source.stem}-x.tsv").write_text(f"target\tdescription\n{NASTY}\ta violin {NASTY}\n")

    server = serve(tmp_path)
    tab = visit(server, "neighbors")
    heading = tab.page.get_by_role("heading", level=3).first
    expect(heading).to_contain_text("=1+1 ../up")
    assert heading.inner_text().replace("\N{WORD JOINER}", "") == NASTY
    for page in PAGES:
        for text in (NASTY, f"{NASTY} unknown")[: 1 + (page in ("neighbors", "term", "arithmetic"))]:
            query = dict.fromkeys(["term", "find", "meant", "description", "expression"], text) | (
                {"view": "PCA"} if page == "map" else {}
            )
            tab.page.goto(f"{server.url}/{'' if page == 'train' else page}?{urlencode(query)}")
            expect(tab.page.get_by_role("heading", level=1)).to_be_visible()
            tab.settle()
            main = tab.page.get_by_test_id("stMain")
            assert not main.locator("img[src*=':9/'], a[href*=':9/'], i").count(), page
            assert not main.locator("strong, b").filter(has_text=re.compile("^(b|mine)$")).count(), page
            assert not main.get_by_text("Something went wrong").count(), server.log
