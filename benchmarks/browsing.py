"""A server and a browser tab, and how long the one takes to answer the other."""

import os
import re
import shutil
import socket
import statistics
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from playwright.sync_api import sync_playwright

DEWE = [sys.executable, "-m", "dewe_core"]

WATCH = """() => {
    window.timed = new Promise(done => {
        let start, last, timer;
        const idle = () => document.querySelector('[data-test-script-state=notRunning]');
        const finish = () => start && idle() ? done(last - start) : wait();
        const wait = () => { clearTimeout(timer); timer = setTimeout(finish, 450); };
        const changed = () => { last = performance.now(); wait(); };
        const begin = () => { start ??= performance.now(); changed(); };
        for (const event of ['input', 'click']) document.addEventListener(event, begin, {once: true, capture: true});
        const main = document.querySelector('[data-testid=stMain]');
        // A table is drawn on a canvas at once. The copy inside it, for screen readers, follows after a delay.
        const seen = change => !(change.target.parentElement ?? main).closest('canvas') && !change.target.getContext;
        new MutationObserver(changes => changes.some(seen) && changed())
            .observe(main, {subtree: true, childList: true, characterData: true});
        new MutationObserver(changed)
            .observe(document.querySelector('[data-testid=stApp]'), {attributeFilter: ['data-test-script-state']});
    });
}"""
WATCH_MAP = """() => {
    window.timed = new Promise(done => document.addEventListener('input', () => {
        const start = performance.now(), canvas = document.querySelector('.dewe-map canvas'), was = canvas.ariaLabel;
        new MutationObserver(() => canvas.ariaLabel != was && done(performance.now() - start))
            .observe(canvas, {attributeFilter: ['aria-label']});
    }, {once: true, capture: true}));
}"""


@contextmanager
def tab() -> Iterator[Any]:
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page()
        page.set_default_timeout(20_000)
        yield page


@contextmanager
def server(**environment: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*DEWE, "app", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.DEVNULL) as process:
        try:
            for _ in range(600):
                with suppress(OSError):
                    urllib.request.urlopen(f"http://127.0.0.1:{port}/_stcore/health").close()
                    break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def settle(page: Any) -> None:
    """Wait until the page has its answer, with no work left in the background."""
    parts = ("stDataFrame", "stPlotlyChart", "stAlert", "stButton", "stProgress")
    page.wait_for_selector(", ".join([".dewe-map canvas", *(f"[data-testid={part}]" for part in parts)]))
    for _ in range(3):
        page.wait_for_selector("[data-test-script-state=notRunning]")
        page.get_by_text("PCA stands in").wait_for(state="detached", timeout=200_000)
        page.get_by_test_id("stProgress").filter(has_text="…").first.wait_for(state="detached", timeout=200_000)
        time.sleep(0.2)


def typing(page: Any, texts: Sequence[str]) -> float:
    """Into the page's first box."""
    return _median(page, page.get_by_test_id("stMain").locator("input[type=search]").first.fill, texts)


def finding(page: Any, terms: Sequence[str]) -> float:
    """From the key until the maps have been painted with the term. The tables under them come later."""
    times = []
    for term in terms:
        page.evaluate(WATCH_MAP)
        page.get_by_role("searchbox", name="Find a term").fill(term)
        times.append(page.evaluate("window.timed") / 1000)
        settle(page)
    return statistics.median(times[1:])


def clicking(page: Any, labels: Sequence[str]) -> float:
    def click(label: str) -> None:
        buttons = page.get_by_test_id("stMain").locator("button:visible, [role=tab]")
        buttons.filter(has_text=re.compile(rf"{label}( \(\d+\))?$")).last.click()

    return _median(page, click, [*labels, *labels, *labels][:6])


def choosing(page: Any, menu: str, options: Sequence[str]) -> float:
    def open_menu() -> None:
        page.get_by_role("combobox", name=menu, exact=True).click()

    return _median(
        page, lambda name: page.get_by_role("option", name=name, exact=True).click(), [*options] * 2, open_menu
    )


def dragging(page: Any, steps: int = 20) -> float:
    """The seconds for each frame, while the first map is panned."""
    page.locator(".dewe-map .stage").first.hover()
    box = page.wait_for_selector(".dewe-map .nsewdrag").bounding_box()
    page.mouse.down()
    start = time.perf_counter()
    for step in range(steps):
        page.mouse.move(box["x"] + box["width"] / 2 + 5 * step, box["y"] + box["height"] / 2)
        page.evaluate("new Promise(requestAnimationFrame)")
    page.mouse.up()
    return (time.perf_counter() - start) / steps


def _median(
    page: Any, act: Callable[[str], None], inputs: Sequence[str], prepare: Callable[[], None] = lambda: None
) -> float:
    """From the key or the click to the last change on the page. The first, which warms caches, is left out."""
    times = []
    for each in inputs:
        prepare()
        page.evaluate(WATCH)
        act(each)
        times.append(page.evaluate("window.timed") / 1000)
    return statistics.median(times[1:])
