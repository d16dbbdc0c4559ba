"""The real server on loopback, and Debian's Chromium to drive it."""

import csv
import io
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, contextmanager
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

import dewe_core as dewe
from dewe_core.models.registry import SIDE_BY_SIDE
from dewe_core.models.settings import Settings
from dewe_core.models.training import Training

expect.set_options(timeout=30_000)

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
WITHOUT_A_GPU = ["--disable-gpu-compositing", "--disable-gpu-rasterization"]
"""Emulating one takes more of the processor than all the rest."""
MAPS = ".dewe-map canvas[role=img]"
PICTURES = "all => all.map(({picture}) => ({...picture, pixels: [...picture.pixels]}))"


class Server:
    def __init__(self, port, home, process):
        self.port, self.home, self.process = port, home, process
        self.url = f"http://127.0.0.1:{port}"

    @property
    def log(self):
        return (self.home / "server.log").read_text()


@contextmanager
def serving(home, *options, command=(sys.executable, "-m", "dewe_core"), **environment):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    home.mkdir(parents=True, exist_ok=True)
    # The workqueue layer is the one that macOS gets, where two UMAP fits at once abort the process.
    env = os.environ | {"DEWE_HOME": str(home), "NUMBA_THREADING_LAYER": "workqueue", "PYTHONUNBUFFERED": "1"}
    with (home / "server.log").open("w") as log:
        arguments = [*command, "app", "--port", str(port), "--no-browser", *options]
        process = subprocess.Popen(arguments, env=env | environment, stdout=log, stderr=log, cwd=home)
    server = Server(port, home, process)
    try:
        for _ in range(600):
            assert process.poll() is None, server.log
            try:
                urllib.request.urlopen(f"{server.url}/_stcore/health", timeout=5).close()
                break
            except OSError:
                time.sleep(0.1)
        yield server
    finally:
        process.terminate()
        try:
            process.wait(30)
        finally:
            process.kill()


@pytest.fixture
def serve():
    """Starts a server for one test: `serve(home, *options, **environment)`."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(serving(*arguments, **options))


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """A server that the tests share, with the default models trained on the primer. Change nothing on it."""
    home = tmp_path_factory.mktemp("trained")
    settings = Settings(dim=48, epochs=20, subsample=1e-3, min_count=2, threads=1)
    spaces = Training(dewe.load_corpus("primer"), SIDE_BY_SIDE, settings).run()
    for model, space in spaces.items():
        space.save(home / "runs" / model)
    with serving(home) as server:
        server.spaces = spaces
        yield server


@pytest.fixture
def own_home(trained, home):
    """A home with the runs of `trained`, for a test that changes something."""
    shutil.copytree(trained.home / "runs", home / "runs")
    return home


@pytest.fixture(scope="session")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs chromium on PATH, or its path in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET + WITHOUT_A_GPU)


class Visit:
    """One visitor's tab."""

    def __init__(self, page, server):
        self.page, self.server = page, server
        self.requests = []
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, path="", **query):
        self.page.goto(f"{self.server.url}/{path}?{urlencode(query, doseq=True)}")
        expect(self.page.get_by_role("heading", level=1)).to_be_visible()

    def answer(self, place=0):
        """A term in the lookup page's list of best answers."""
        return self.page.get_by_role("list", name="Best answers").locator(".term").nth(place)

    def table(self, number=0):
        """Tables are drawn on a canvas, which keeps a copy of its visible rows for screen readers."""
        grid = self.page.get_by_test_id("stDataFrame").nth(number)
        grid.evaluate("grid => grid.scrollIntoView({block: 'nearest'})")
        return grid

    def cell(self, table, row, column=0):
        return self.table(table).get_by_test_id(f"glide-cell-{column}-{row}")

    def click_cell(self, table, row, x=40):
        expect(self.cell(table, row)).to_be_attached()
        self.settle()
        self.table(table).click(position={"x": x, "y": 36 + 32 * row + 16}, delay=60)

    def click_point(self, point):
        """Plotly takes a click only where it has seen the pointer arrive."""
        point.scroll_into_view_if_needed()
        dot = point.bounding_box()
        self.page.mouse.move(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2, steps=4)
        self.page.wait_for_timeout(150)
        self.page.mouse.down()
        self.page.mouse.up()

    def maps(self):
        """What each map shows, in pixels, once the maps have stopped moving."""
        self.settle()
        expect(self.page.locator(".dewe-map")).to_have_attribute("aria-busy", "false")
        return self.page.locator(MAPS).evaluate_all(PICTURES)

    def marked(self, number=0):
        """The ringed terms of a map, by their kind of mark."""
        rings = self.maps()[number]["rings"]
        return {kind: {ring["name"] for ring in rings if ring["kind"] == kind} for kind in {r["kind"] for r in rings}}

    def point_at(self, x, y, number=0, **options):
        """Move the pointer to some pixel of a map."""
        corner = self.page.locator(MAPS).nth(number).bounding_box()
        self.page.mouse.move(corner["x"] + x, corner["y"] + y, **options)

    def click_map(self, x, y, number=0):
        self.point_at(x, y, number)
        self.page.mouse.down()
        self.page.mouse.up()

    def new_training(self):
        """Open the form, and unfold its settings."""
        self.page.get_by_text("New training").click()
        self.page.get_by_text("More settings").click()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name).last.click()

    def box(self, name):
        return self.page.get_by_role("searchbox", name=name)

    def upload(self, name, content):
        self.settle()
        file = {"name": name, "mimeType": "text/plain", "buffer": content.encode() if type(content) is str else content}
        self.page.locator("input[type=file]").first.set_input_files(file)
        self.shows(name)
        self.settle()

    def downloaded(self, number=0):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="CSV").nth(number).click()
        return list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))

    @property
    def query(self):
        return parse_qs(urlsplit(self.page.url).query)

    def heading(self, name):
        expect(self.page.get_by_role("heading", name=name, exact=True)).to_be_visible()
        self.settle()

    def lacks(self, text):
        self.settle()
        expect(self.page.get_by_text(text)).to_have_count(0)

    def settle(self):
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")

    def shows(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()


@pytest.fixture
def visit(browser):
    """Opens a page: `visit(server, "map", find="violin")`. No visit may show a crash, or ask any other host."""
    visits = []

    def open_page(server, path="", *, width=1280, height=1400, **query):
        agent = "Mozilla/5.0 (Linux; Android 15) Mobile" if width < 600 else None
        tab = Visit(browser.new_page(viewport={"width": width, "height": height}, user_agent=agent), server)
        tab.page.set_default_timeout(30_000)
        tab.open(path, **query)
        visits.append((server, tab))
        return tab

    yield open_page
    crashes = [tab.page.get_by_text("Something went wrong inside DEWE").count() for _, tab in visits]
    for _, tab in visits:
        tab.page.close()
    for (server, tab), crashed in zip(visits, crashes, strict=True):
        assert not crashed, server.log
        assert {urlsplit(url).netloc for url in tab.requests if url.startswith("http")} == {f"127.0.0.1:{server.port}"}
