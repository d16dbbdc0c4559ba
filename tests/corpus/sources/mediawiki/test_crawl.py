"""Against a real MediaWiki on loopback. A relay in front of it adds the failures that it cannot produce."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
import requests

import dewe_core as dewe
from dewe_core.corpus.sources.mediawiki import api
from dewe_core.corpus.sources.mediawiki.crawl import crawl
from dewe_core.runs import corpora
from dewe_core.server.actions import CRAWL, Actions
from dewe_core.server.studio import Studio

MEDIAWIKI = Path("/usr/share/mediawiki")
CONTACT = "ada@example.org"
PAGES = {
    "Category:Animals": "[[Category:Cats]]",  # A cycle.
    "Category:Pets": "[[Category:Animals]]",
    "Category:Cats": "[[Category:Pets]]",
    "Category:Upkeep": "__HIDDENCAT__",
    "Template:Pet": "<includeonly>[[Category:Pets]]</includeonly>",
    "Animal": "An '''animal''' eats.<ref>A book</ref> See [[hound]]. [[Category:Animals]][[Category:Upkeep]]",
    "Dog": "A pet that chases [[Löwe & co|lions]]. {{Pet}} [[Category:Animals]]",
    "Hound": "#REDIRECT [[Dog]]",
    "Fish": "It swims. {{Pet}}",
    "Birdie": "#REDIRECT [[Bird]] [[Category:Pets]]",
    "Bird": "It flies.",
    "Löwe & co": "A big cat. [[Category:Cats]]",
    "User:Ada": "Not an article. [[Category:Animals]]",
    "Lore:Dragon": "It fears the [[lore:Knight|knight]]. [[Category:Myths]]",
    "Lore:Knight": "He rides. [[Category:Myths]]",
    "Lore:Wyrm": "#REDIRECT [[Lore:Dragon]]",
    "User:Bob": "Not an article. [[Category:Editors]]",
    "კატა": "შინაური ცხოველი. [[Category:ცხოველები]]",
    **{f"Ant {number}": f"Ant number {number}. [[Category:Ants]]" for number in range(55)},
}


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    if not (shutil.which("php") and MEDIAWIKI.is_dir()):
        pytest.skip("needs Debian's mediawiki, php-cli and php-sqlite3")
    folder = tmp_path_factory.mktemp("wiki")
    with socket.create_server(("127.0.0.1", 0)) as free:
        host = f"127.0.0.1:{free.getsockname()[1]}"
    environment = os.environ | {"MW_CONFIG_FILE": str(folder / "LocalSettings.php")}

    def maintain(script, *arguments):
        command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
        subprocess.run(command, env=environment, check=True, capture_output=True)

    maintain(
        "install.php", "--dbtype=sqlite", f"--dbpath={folder}/db", f"--confpath={folder}", f"--server=http://{host}",
        "--scriptpath=", f"--pass={os.urandom(12).hex()}", "Test", "Admin",
    )  # fmt: skip
    with (folder / "LocalSettings.php").open("a") as settings:
        settings.write("$wgPingback = false; $wgUseInstantCommons = false; $wgJobRunRate = 0;\n")
        settings.write('$wgExtraNamespaces[100] = "Lore"; $wgContentNamespaces[] = 100;\n')
    pages = "".join(
        f"<page><title>{title.replace('&', '&amp;')}</title><revision><text>"
        f"{text.replace(' & ', ' &amp; ').replace('<', '&lt;')}</text></revision></page>"
        for title, text in PAGES.items()
    )
    (folder / "pages.xml").write_text(f"<mediawiki>{pages}</mediawiki>", "utf-8")
    maintain("importDump.php", folder / "pages.xml")
    maintain("runJobs.php", "--quiet")

    command = ["php", "-d", "opcache.enable_cli=1", "-S", host, "-t", MEDIAWIKI]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(200):
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", int(host.partition(":")[2]))):
                        break
                time.sleep(0.05)
            yield f"http://{host}"
        finally:
            server.terminate()


class Relay(BaseHTTPRequestHandler):
    """Answers request n with `failures[n]` if there is one. `rewrite` changes the others on their way to the wiki."""

    def do_GET(self):
        relay = self.server
        failure = relay.failures.get(len(relay.seen))
        relay.seen.append((parse_qs(urlsplit(self.path).query), self.headers["User-Agent"]))
        if failure in ("hang", "drop"):
            threading.Event().wait(1.5 if failure == "hang" else 0)
            return
        failure = failure or relay.answer(urlsplit(self.path).path)
        if failure in (None, "lag"):
            path = self.path.replace("maxlag=5", "maxlag=-2") if failure else relay.rewrite(self.path)
            answer = requests.get(relay.wiki + path, timeout=60)
            failure = answer.status_code, {"Retry-After": answer.headers.get("Retry-After", "0")}, answer.text
        status, headers, body = failure
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class Clock:
    """Stands in for the client's `time`, so that its waits are recorded and not served."""

    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds + 1e-9


@pytest.fixture
def relay(wiki, home, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server:
        site = f"http://127.0.0.1:{server.server_port}/api.php"
        vars(server).update(wiki=wiki, failures={}, seen=[], rewrite=str, answer=lambda _: None, clock=Clock())
        server.crawl = lambda category="Animals", **options: crawl(category, site=site, contact=CONTACT, **options)
        monkeypatch.setattr(api, "time", server.clock)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def articles(file):
    return {each.title: each for each in dewe.load_corpus(file).documents}


@pytest.mark.parametrize(
    ("depth", "titles"),
    [
        (0, {"Animal", "Dog"}),
        (1, {"Animal", "Dog", "Fish", "Bird"}),
        (50, {"Animal", "Dog", "Fish", "Bird", "Löwe & co"}),
    ],
)
def test_depth_cycles_and_listed_redirects(relay, depth, titles):
    assert set(articles(relay.crawl("category:animals", depth=depth))) == titles
    assert len(relay.seen) == 2 + min(depth + 1, 3)
    assert relay.clock.now == pytest.approx(0.35 * (len(relay.seen) - 1))
    assert all(agent.startswith("DEWE-crawler/") and CONTACT in agent for _, agent in relay.seen)


def test_the_command_finds_the_api_and_saves_clean_linked_articles(wiki, home):
    command = [sys.executable, "-m", "dewe_core", "data", "crawl", "--category", "Animals", "--json"]
    done = subprocess.run([*command, "--site", wiki, "--contact", CONTACT], capture_output=True, text=True, check=True)
    found = articles(json.loads(done.stdout)["path"])
    assert (found["Animal"].text, found["Animal"].links) == ("An animal eats. See hound.", ["Dog"])
    assert (found["Animal"].categories, found["Dog"].categories) == (["Animals"], ["Animals", "Pets"])
    assert (found["Dog"].aliases, found["Dog"].links, found["Bird"].aliases) == (["Hound"], ["Löwe & co"], ["Birdie"])
    assert "Fetching 5 pages" in done.stderr


def test_a_crawl_from_the_app_can_be_stopped_in_a_wait_and_then_trained_on(relay, monkeypatch):
    studio, site = Studio(), f"http://127.0.0.1:{relay.server_port}/api.php"
    actions = Actions(studio, is_owner=True)
    relay.failures[1] = 429, {"Retry-After": "600"}, ""
    with monkeypatch.context() as patch:
        patch.setattr(api, "time", time)
        actions.crawl("Animals", site, 0, CONTACT)
        while not studio.jobs.get(CRAWL).stage.startswith("Waiting"):
            assert not studio.jobs.get(CRAWL).wait(0.02)
        actions.stop_job(CRAWL)
        assert studio.jobs.get(CRAWL).wait(30)
    actions.crawl("Animals", site, 0, CONTACT)
    studio.jobs.get(CRAWL).wait()
    assert len(studio.jobs.get(CRAWL).result.entries) == 2
    assert studio.jobs.get(CRAWL).result.name in corpora.available([])


def test_lists_and_pages_that_come_in_parts(relay):
    relay.rewrite = lambda path: path.replace("limit=max", "limit=20")
    found = articles(relay.crawl("Ants"))
    assert {title: (each.text, each.categories) for title, each in found.items()} == {
        f"Ant {number}": (f"Ant number {number}.", ["Ants"]) for number in range(55)
    }
    assert {"cmcontinue", "clcontinue"} <= {name for request, _ in relay.seen for name in request}


@pytest.mark.parametrize(
    ("failure", "wait"),
    [
        ((429, {"Retry-After": "40"}, ""), 40),
        ((503, {"Retry-After": "soon"}, "<html>"), 1),
        ((200, {}, '{"query": {"cut'), 1),
        ((200, {}, '{"error": {"code": "internal_api_error_DBQueryError"}}'), 1),
        ("lag", 5),
        ("hang", 1),
        ("drop", 1),
    ],
)
def test_a_passing_failure_is_waited_out(relay, monkeypatch, failure, wait):
    relay.failures[1] = failure
    monkeypatch.setattr(api, "TIMEOUT_SECONDS", 1 if failure == "hang" else 60)
    assert set(articles(relay.crawl(depth=0, pause=0))) == {"Animal", "Dog"}
    assert relay.seen[1] == relay.seen[2]
    assert relay.clock.now >= wait


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ((200, {}, '{"error": {"code": "readapidenied", "info": "Log in"}}'), "Log in .readapidenied"),
        ((429, {"Retry-After": "86400"}, ""), "answered 429.*resumes"),
        ((500, {}, ""), "Gave up.*answered 500"),
    ],
)
def test_a_lasting_failure_stops_the_crawl_and_it_resumes_without_fetching_again(relay, home, failure, cause):
    relay.failures = dict.fromkeys(range(3, 20), failure)
    with pytest.raises(dewe.DeweError, match=cause):
        relay.crawl("Ants")
    assert not list((home / "corpora").iterdir())

    relay.failures, relay.seen = {}, []
    assert len(articles(relay.crawl("Ants"))) == 55
    assert [len(request["pageids"][0].split("|")) for request, _ in relay.seen] == [5]
    assert not list(home.rglob("*.sqlite"))


def test_the_waits_double_until_the_eighth_attempt(relay):
    relay.failures = dict.fromkeys(range(1, 20), (500, {}, ""))
    with pytest.raises(dewe.DeweError, match="Gave up"):
        relay.crawl(pause=0)
    assert (len(relay.seen), relay.clock.now) == (1 + 8, pytest.approx(1 + 2 + 4 + 8 + 16 + 32 + 64))


@pytest.mark.parametrize("elsewhere", [(404, {}, "No such file"), (200, {}, "<html>A page"), (403, {}, "Forbidden")])
@pytest.mark.parametrize("page", ["/title/Pacman", "/w/Creeper", "/wiki/AC/DC", "/index.php?title=Dog", "/a/b/c/d"])
def test_the_api_is_found_from_any_page(relay, page, elsewhere):
    relay.answer = lambda path: None if path == "/api.php" else elsewhere
    file = crawl("Animals", site=f"http://127.0.0.1:{relay.server_port}{page}", depth=0, contact=CONTACT)
    assert set(articles(file)) == {"Animal", "Dog"}


def test_an_api_in_an_unusual_folder_is_found_from_the_pages_head(relay):
    head = '<link rel="EditURI" type="application/rsd+xml" href="/engine/api.php?action=rsd"/>'
    relay.answer = lambda path: None if path == "/engine/api.php" else (200, {}, head)
    relay.rewrite = lambda path: path.removeprefix("/engine")
    file = crawl("Animals", site=f"http://127.0.0.1:{relay.server_port}/wiki/Dog", depth=0, contact=CONTACT)
    assert set(articles(file)) == {"Animal", "Dog"}


@pytest.mark.parametrize("first", [0, 2])
@pytest.mark.parametrize("page", ["{}", "<head><style>p {{}}</style></head>" + "<li>Menu</li>" * 200 + "<p>{}</p>"])
def test_a_refusal_gives_the_sites_own_reason(relay, page, first):
    relay.failures = dict.fromkeys(range(first, 9), (403, {}, page.format("Please respect our robot policy.")))
    with pytest.raises(dewe.DeweError, match=r"403.*Please respect our robot policy\.”$"):
        relay.crawl()
    assert len(relay.seen) == first + 1


def test_pages_in_another_content_namespace_are_articles(relay):
    found = articles(relay.crawl("Myths"))
    assert set(found) == {"Lore:Dragon", "Lore:Knight"}
    assert (found["Lore:Dragon"].links, found["Lore:Dragon"].aliases) == (["Lore:Knight"], ["Lore:Wyrm"])
    with pytest.raises(dewe.DeweError, match="only pages such as “User:Bob”"):
        relay.crawl("Editors")


def test_the_site_capitalizes_a_categorys_name(relay):
    assert [each.text for each in articles(relay.crawl("ცხოველები")).values()] == ["შინაური ცხოველი."]
    assert relay.seen[1][0]["cmtitle"] == ["Category:ცხოველები"]


def test_what_is_refused(relay, wiki):
    with pytest.raises(dewe.DeweError, match="“Unicorns” has no articles"):
        relay.crawl("Unicorns")
    with pytest.raises(dewe.DeweError, match="your own email"):
        crawl("Animals", site=wiki, contact="")
    with pytest.raises(dewe.DeweError, match=r"answered 404.*Special:Version"):
        crawl("Animals", site=f"{wiki}/elsewhere/api.php", contact=CONTACT)
    relay.crawl(depth=0)
    with pytest.raises(dewe.DeweError, match="already exists"):
        relay.crawl(depth=0)


def test_where_an_api_is_looked_for():
    assert api.addresses("wiki.example")[0] == "https://wiki.example/w/api.php"
    assert api.addresses("https://wiki.example/de/wiki/Cat")[1] == "https://wiki.example/de/api.php"
    with pytest.raises(dewe.DeweError, match="not a web address"):
        api.addresses("file:///a")
