"""A polite client for a wiki's API: one request at a time, patient with faults, and never asking twice."""

import json
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from dewe_core.errors import DeweError

TIMEOUT_SECONDS = 60
ATTEMPTS = 8
FIRST_WAIT_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 900

_PASSING_ERRORS = ("maxlag", "ratelimited", "readonly", "internal_api_error")
_ALWAYS = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5}


class NotAnApiError(DeweError):
    """What answered is not MediaWiki's API."""


class _TryAgain(Exception):
    def __init__(self, cause: str, seconds: float = 0) -> None:
        self.cause, self.seconds = cause, seconds


def addresses(site: str) -> list[str]:
    """Where a site's API may be, the likeliest first. `site` is a host, or the address of any page or of api.php."""
    try:
        parts = urlsplit(site.strip() if "://" in site else f"https://{site.strip()}")
        requests.Request("GET", parts.geturl()).prepare()
        if parts.scheme not in ("http", "https"):
            raise ValueError(parts.scheme)
    except ValueError as error:
        raise DeweError(f"“{site}” is not a web address. Give one such as en.wikipedia.org.") from error
    root = f"{parts.scheme}://{parts.netloc}"
    if parts.path.endswith("api.php"):
        return [root + parts.path]
    folder = parts.path.partition("/index.php")[0].partition("/wiki/")[0].rstrip("/")
    return [f"{root}{folder}/w/api.php", f"{root}{folder}/api.php"]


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
        for attempt in range(ATTEMPTS):
            time.sleep(max(self._next_request - time.monotonic(), 0))
            self._next_request = time.monotonic() + self._pause
            try:
                return self._fetch(parameters)
            except _TryAgain as fault:
                cause, seconds = fault.cause, max(fault.seconds, FIRST_WAIT_SECONDS * 2**attempt)
            if attempt == ATTEMPTS - 1 or seconds > LONGEST_WAIT_SECONDS:
                break
            until = time.monotonic() + seconds
            while (left := until - time.monotonic()) > 0:  # In short naps, so that the crawl can be stopped.
                self._waiting(f"Waiting, since {cause}. Seconds left: {left:.0f}")
                time.sleep(min(left, 0.2))
        raise DeweError(f"Gave up on {self.address}: {cause}. Start the same crawl later, and it resumes.")

    def _fetch(self, parameters: dict[str, Any]) -> dict[str, Any]:
        try:
            response = self.session.get(self.address, params=parameters, headers=self._headers, timeout=TIMEOUT_SECONDS)
        except requests.Timeout as error:
            raise _TryAgain("the site did not answer in time") from error
        except requests.RequestException as error:
            if parameters.get("meta"):  # The first request: most likely a wrong address, or no network.
                raise DeweError(f"Could not reach {self.address}. Check the address and the connection.") from error
            raise _TryAgain("the connection failed") from error
        status = response.status_code
        if status == 429 or status >= 500:
            raise _TryAgain(f"the site answered {status}", _retry_after(response))
        try:
            reply = response.json()
        except ValueError:
            reply = None
        if not isinstance(reply, dict) or not reply.keys() & {"query", "error", "batchcomplete"}:
            if response.ok and not parameters.get("meta"):
                raise _TryAgain("the site sent something other than an answer")
            raise NotAnApiError(f"{self.address} answered {status}, and not as MediaWiki's API does.")
        if "error" in reply:
            fault = reply["error"] if isinstance(reply["error"], dict) else {"code": reply["error"]}
            code = str(fault.get("code"))
            if code.startswith(_PASSING_ERRORS):
                raise _TryAgain(f"the site is busy ({code})", _retry_after(response))
            raise DeweError(f"{self.address} refused a request: {fault.get('info', '')} ({code}).")
        return reply


def _retry_after(response: requests.Response) -> float:
    try:
        return Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except InvalidHeader:
        return 0
