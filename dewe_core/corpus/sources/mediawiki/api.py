"""A client for a wiki's API. It makes one request at a time, retries after errors, and stores every reply."""

import json
import re
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import tenacity
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from dewe_core.errors import DeweError
from dewe_core.io.text_files import unescape

TIMEOUT_SECONDS = 60
ATTEMPTS = 8
FIRST_WAIT_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 900

_PASSING_ERRORS = ("maxlag", "ratelimited", "readonly", "internal_api_error")
_ALWAYS = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5}
_REFUSALS = (401, 403, 451)
_LONGEST_REASON = 400
_HTML = re.compile(r"<(head|script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.DOTALL | re.IGNORECASE)
_API_LINK = re.compile(r"""href=["']([^"'<>]*api\.php)\?action=rsd""")


class NotAnApiError(DeweError):
    """What answered is not MediaWiki's API."""


class RefusedError(DeweError):
    """The site forbids the request."""


class _TryAgain(Exception):
    def __init__(self, cause: str, seconds: float = 0) -> None:
        self.cause, self.seconds = cause, seconds


def web_address(site: str) -> str:
    address = site.strip() if "://" in site else f"https://{site.strip()}"
    try:
        requests.Request("GET", address).prepare()
        if urlsplit(address).scheme not in ("http", "https"):
            raise ValueError(address)
    except ValueError as error:
        raise DeweError(f"“{site}” is not a web address. Give one such as en.wikipedia.org.") from error
    return address


def addresses(site: str) -> list[str]:
    """Where a site's API may be, the likeliest first. `site` is a host, or the address of any page or of api.php."""
    parts = urlsplit(web_address(site))
    root = f"{parts.scheme}://{parts.netloc}"
    if parts.path.endswith("api.php"):
        return [root + parts.path]
    # The path may be the wiki's folder, or that and a page. Only /wiki/ and index.php show where the page starts.
    path, *page = re.split(r"/index\.php|/wiki/", parts.path, maxsplit=1)
    steps = path.rstrip("/").split("/")
    folders = ["/".join(steps[:end]) for end in range(len(steps) if page else min(len(steps), 3), 0, -1)]
    return list(dict.fromkeys(f"{root}{folder}/{api}" for folder in folders for api in ("w/api.php", "api.php")))


class Api:
    """Every good reply goes into `journal`, so a crawl that starts again replays them up to where it stopped."""

    def __init__(self, journal: sqlite3.Connection, contact: str, pause: float, waiting: Callable[[str], None]) -> None:
        self.address = ""
        self._journal, self._pause, self._waiting = journal, pause, waiting
        self._next_request = 0.0
        agent = f"DEWE-crawler/1 ({contact.encode('ascii', 'backslashreplace').decode()})"
        self._headers = {"User-Agent": f"{agent} {requests.utils.default_user_agent()}"}
        self.session = requests.Session()
        journal.execute("CREATE TABLE IF NOT EXISTS replies_v1 (request TEXT PRIMARY KEY, reply BLOB)")

    def query(self, **parameters: object) -> Iterator[dict[str, Any]]:
        """Each part of the answer, through all its continuations."""
        position: dict[str, str] = {}
        seen = []
        while True:
            reply = self._reply(_ALWAYS | parameters | position)
            yield reply.get("query", {})
            if not (position := reply.get("continue", {})):
                return
            if position in seen:
                raise DeweError(f"{self.address} keeps sending the same part of a list.")
            seen.append(position)

    def advertised(self, page: str) -> str | None:
        """The address of the API as the head of any page gives it, if that is on the same site."""
        try:
            response = self._get(page, {})
            link = _API_LINK.search(response.text)
            address = urljoin(response.url, link[1]) if link else ""
            return address if urlsplit(address).netloc == urlsplit(response.url).netloc else None
        except requests.RequestException, ValueError:
            return None

    def _reply(self, parameters: dict[str, Any]) -> dict[str, Any]:
        request = json.dumps(parameters, sort_keys=True) + self.address
        for (stored,) in self._journal.execute("SELECT reply FROM replies_v1 WHERE request = ?", [request]).fetchall():
            return json.loads(zlib.decompress(stored))
        reply = self._fetch_patiently(parameters)
        with self._journal:
            packed = zlib.compress(json.dumps(reply).encode(), 1)
            self._journal.execute("INSERT INTO replies_v1 VALUES (?, ?)", [request, packed])
        return reply

    def _fetch_patiently(self, parameters: dict[str, Any]) -> dict[str, Any]:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_TryAgain),
            wait=_seconds_to_wait,
            stop=lambda state: state.attempt_number >= ATTEMPTS or _seconds_to_wait(state) > LONGEST_WAIT_SECONDS,
            before_sleep=self._wait,
            sleep=lambda _: None,
            reraise=True,
        )
        try:
            return retrying(self._fetch, parameters)
        except _TryAgain as error:
            message = f"Gave up on {self.address}: {error.cause}. Start the same crawl later, and it resumes."
            raise DeweError(message) from error

    def _wait(self, state: tenacity.RetryCallState) -> None:
        """This replaces tenacity's single sleep, so that the wait is shown and the crawl can be stopped during it."""
        until = time.monotonic() + _seconds_to_wait(state)
        while (left := until - time.monotonic()) > 0:
            self._waiting(f"Waiting, since {_failure(state).cause}. Seconds left: {left:.0f}")
            time.sleep(min(left, 0.2))

    def _get(self, address: str, parameters: dict[str, Any]) -> requests.Response:
        time.sleep(max(self._next_request - time.monotonic(), 0))
        self._next_request = time.monotonic() + self._pause
        return self.session.get(address, params=parameters, headers=self._headers, timeout=TIMEOUT_SECONDS)

    def _fetch(self, parameters: dict[str, Any]) -> dict[str, Any]:
        try:
            response = self._get(self.address, parameters)
        except requests.Timeout as error:
            raise _TryAgain("the site did not answer in time") from error
        except requests.RequestException as error:
            if parameters.get("meta"):  # The first request: most likely a wrong address, or no network.
                raise DeweError(f"Could not reach {self.address}. Check the address and the connection.") from error
            raise _TryAgain("the connection failed") from error
        status = response.status_code
        if status == 429 or status >= 500:
            raise _TryAgain(f"the site answered {status}", _retry_after(response))
        if status in _REFUSALS:
            raise RefusedError(f"{self.address} refused the crawler ({status}). It says: “{_reason(response)}”")
        try:
            reply = response.json()
        except ValueError:
            reply = None
        if not isinstance(reply, dict) or not reply.keys() & {"query", "error", "batchcomplete"}:
            if response.ok and not parameters.get("meta"):
                raise _TryAgain("the site sent something other than an answer")
            raise NotAnApiError(f"{self.address} answered {status}, and not as MediaWiki's API does.")
        if "error" in reply:
            problem = reply["error"] if isinstance(reply["error"], dict) else {"code": reply["error"]}
            code = str(problem.get("code"))
            if code.startswith(_PASSING_ERRORS):
                raise _TryAgain(f"the site is busy ({code})", _retry_after(response))
            raise DeweError(f"{self.address} refused a request: {problem.get('info', '')} ({code}).")
        return reply


def _failure(state: tenacity.RetryCallState) -> _TryAgain:
    error = state.outcome.exception() if state.outcome else None
    assert isinstance(error, _TryAgain)
    return error


def _seconds_to_wait(state: tenacity.RetryCallState) -> float:
    return max(_failure(state).seconds, tenacity.wait_exponential(FIRST_WAIT_SECONDS)(state))


def _reason(response: requests.Response) -> str:
    """The text of a refusal. In a whole page, the part about robots matters most."""
    text = unescape(_HTML.sub(" ", response.text[:200_000]))
    words = "".join(filter(str.isprintable, " ".join(text.split()))) or response.reason
    cited = re.search(r"robot|user.agent|crawl|scrap", words, re.IGNORECASE)
    start = words.rfind(" ", 0, max(cited.start() - _LONGEST_REASON // 3, 0)) + 1 if cited else 0
    return words[start : start + _LONGEST_REASON]


def _retry_after(response: requests.Response) -> float:
    try:
        return Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except InvalidHeader:
        return 0
