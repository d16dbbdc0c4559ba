"""The URL is the view: after clicks, typing and Back at random, a page equals a fresh load of its address."""

import random
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect

from dewe_core.classroom.game import Game
from dewe_core.classroom.game_store import Judge

STEPS, STEPS_BETWEEN_CHECKS = 8, 4
HEIGHT = 2400
"""So tall that every table is drawn, wherever the walk has scrolled to."""
STARTS = {
    "": {},
    "map": {"view": "PCA", "points": 200},
    "neighbors": {},
    "lookup": {},
    "evaluate": {},
    "compare": {},
    "term": {},
    "errors": {},
    "lesson": {"step": "Definition"},
    "counts": {},
    "arithmetic": {},
    "compose": {},
    "data": {},
}
WORDS = ["dog", "Saturn", "piano", "a big animal", "elefant", ""]

# What is not part of a view: stored notes, and the UMAP layouts that take a minute to compile.
MENUS = "[role=combobox]:not([aria-label*=Tags]):not([aria-label*=View]):not([aria-label*=Terms])"
SWITCHES = "[role=radio][aria-checked=false], [role=tab][aria-selected=false], [data-testid=stCheckbox] label"
MAP_TOOLS = ".dewe-map .stage, .dewe-map button[title*=oom]:visible, .dewe-map button[title^=Clear]:visible:enabled"

VIEW = """() => {
  const main = document.querySelector("[data-testid=stMain]"), all = query => [...main.querySelectorAll(query)];
  const busy = document.querySelector("[data-testid=stApp]").dataset.testScriptState != "notRunning";
  return busy ? null : {
    text: all("h1, h2, h3, p, [data-testid=stText], [data-testid=stHtml] > div").map(each => each.textContent),
    inputs: all("input, textarea").map(each => each.type == "checkbox" ? each.checked : each.value),
    switches: all("[aria-checked=true], [role=tab][aria-selected=true]").map(each => each.textContent),
    tables: all("[data-testid=glide-cell-0-0], [data-testid=glide-cell-1-1]").map(each => each.textContent),
    maps: all(".dewe-map, .dewe-map canvas[role=img]").map(each => each.ariaLabel ?? each.ariaBusy),
    charts: all(".js-plotly-plot:not(.dewe-map *)").map(plot => (plot.layout?.annotations ?? []).map(it => it.text)),
  };
}"""


def at_rest(page):
    """What the page shows, once that and its address have stopped changing."""
    last, deadline = None, time.monotonic() + 120
    while time.monotonic() < deadline:
        now = page.evaluate(VIEW), page.url
        if now[0] and now == last:
            return now[0]
        last = now
        page.wait_for_timeout(200)
    pytest.fail(f"{page.url} never came to rest")


def any_of(locator, rng):
    count = locator.count()
    return locator.nth(rng.randrange(count)) if count else None


def type_a_word(tab, rng):
    if box := any_of(tab.page.get_by_role("searchbox"), rng):
        box.fill("")
        box.press_sequentially(rng.choice(WORDS))
        box.blur()
    return box


def flip_a_switch(tab, rng):
    if switch := any_of(tab.page.locator(SWITCHES), rng):
        switch.click()
    return switch


def choose_from_a_menu(tab, rng):
    if menu := any_of(tab.page.locator(MENUS), rng):
        menu.click()
        expect(tab.page.get_by_role("listbox")).to_be_visible()
        if option := any_of(tab.page.get_by_role("option"), rng):
            option.click()
        tab.page.keyboard.press("Escape")
    return menu


def move_a_slider(tab, rng):
    if slider := any_of(tab.page.get_by_role("slider"), rng):
        slider.press(rng.choice(["Home", "ArrowLeft", "ArrowRight"]))
    return slider


def click_a_cell(tab, rng):
    if table := any_of(tab.page.get_by_test_id("stDataFrame"), rng):
        table.click(position={"x": 60, "y": 52}, delay=60)
    return table


def click_a_point(tab, rng):
    if point := any_of(tab.page.locator(".scatterlayer .point"), rng):
        tab.click_point(point)
    return point


def use_a_map(tab, rng):
    if tool := any_of(tab.page.locator(MAP_TOOLS), rng):
        tool.click()
    return tool


def change_the_runs(tab, rng):
    button = any_of(tab.page.get_by_role("button", name="Runs:"), rng)
    if button:
        button.click()
        tab.page.get_by_role("combobox", name="Or any runs").press("Backspace")
        at_rest(tab.page)
        tab.page.keyboard.press("Escape")
        tab.page.get_by_role("heading", level=1).click()
    return button


def leave_by_the_menu(tab, rng):
    tab.page.get_by_role("link", name=rng.choice(["Neighbors", "Reverse lookup"])).click()
    at_rest(tab.page)
    return go_back(tab, rng)


def go_back(tab, rng):
    if can := tab.page.evaluate("navigation.canGoBack"):
        tab.page.go_back()
    return can


ACTIONS = [type_a_word, flip_a_switch, choose_from_a_menu, go_back] * 2
ACTIONS += [move_a_slider, click_a_cell, click_a_point, change_the_runs, leave_by_the_menu]


def assert_equals_a_fresh_load(tab, fresh, story):
    """Background work may end at any time, so the two are compared until they agree. A drift never does."""
    deadline, loaded = time.monotonic() + 60, None
    while True:
        walked = at_rest(tab.page)
        if loaded != tab.page.url:
            fresh.goto(loaded := tab.page.url)
        if walked == (opened := at_rest(fresh)) or time.monotonic() > deadline:
            assert walked == opened, f"at {loaded} after {story}"
            fresh.goto("about:blank")
            return


@pytest.fixture(scope="module")
def fresh(browser):
    """One tab for all the fresh loads, which then find the scripts in its cache."""
    page = browser.new_page(viewport={"width": 1280, "height": HEIGHT})
    yield page
    page.close()


@pytest.mark.parametrize("path", STARTS)
def test_a_page_equals_a_fresh_load_of_its_address(trained, visit, fresh, path):
    walk(visit(trained, path, height=HEIGHT, **STARTS[path]), fresh, path)


def test_so_does_the_game(trained, own_home, serve, visit, fresh):
    game = Game(trained.spaces.get)
    for number, terms in enumerate([["dog", "piano"], ["Saturn", "violin", "cat"]], start=1):
        game.deal(terms, [Judge("DEWE", "#228833", "dewe", "cosine")])
        game.submit(number, f"player {number}", "Ann", terms[0], "something large and old")
    walk(visit(serve(own_home), "game", height=HEIGHT), fresh, "game")


def test_so_does_a_map_under_its_own_controls(trained, visit, fresh):
    tab = visit(trained, "map", height=HEIGHT, **STARTS["map"], morph="Skip-gram → DEWE")
    walk(tab, fresh, "map", [use_a_map, use_a_map, move_a_slider, type_a_word, go_back], 16)


def walk(tab, fresh, path, actions=ACTIONS, steps=STEPS):
    rng, story = random.Random(path), []
    tab.page.set_default_timeout(10_000)
    while len(story) < steps:
        at_rest(tab.page)
        action = rng.choice(actions) if urlsplit(tab.page.url).path == f"/{path}" else go_back
        try:
            acted = action(tab, rng)
        except Error:  # A rerun took the element away. The page must be right all the same.
            acted = True
            tab.page.keyboard.press("Escape")
        assert acted or urlsplit(tab.page.url).path == f"/{path}", f"Back cannot return after {story}"
        if acted:
            story.append(action.__name__)
            if len(story) % STEPS_BETWEEN_CHECKS == 0:
                assert_equals_a_fresh_load(tab, fresh, story)
