"""What a map fetches over HTTP: its scripts, plotly.js, and its points. A rerun sends only their addresses."""

import gzip
import hashlib
import json
import threading
from collections import OrderedDict
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

ROOT = "/map-files"
SCRIPTS = Path(__file__).with_name("map_browser")
_PLOTLY = "plotly.min.js"
_KEPT = 48
_published: OrderedDict[str, bytes] = OrderedDict()
_lock = threading.Lock()


class DataFile:
    """JSON at an address that is named for its content, so that a browser fetches it once."""

    def __init__(self, content: Any) -> None:
        self._content = json.dumps(content, separators=(",", ":")).encode()
        self._name = hashlib.sha256(self._content).hexdigest()[:32]

    def address(self) -> str:
        """Only the latest files are served, so call this on each rerun."""
        with _lock:
            _published[self._name] = self._content
            _published.move_to_end(self._name)
            if len(_published) > _KEPT:
                _published.popitem(last=False)
        return f"{ROOT}/data/{self._name}"


def component(name: str, **parts: str) -> Any:
    """A Streamlit component that the `render` of one of the scripts draws."""
    script = f'const script = await import(new URL("{ROOT}/{name}.js", location));\nexport default script.render;'
    # Plotly's styles do not reach into a shadow root.
    return st.components.v2.component(f"dewe_{name}", js=script, isolate_styles=False, **parts)


def routes() -> list[Route]:
    return [Route(ROOT + "/data/{name}", _data), Route(ROOT + "/{name}", _script)]


async def _data(request: Request) -> Response:
    if (content := _published.get(request.path_params["name"])) is None:
        return Response(status_code=404)
    return Response(content, media_type="application/json", headers={"Cache-Control": "private, max-age=3600"})


def _script(request: Request) -> Response:
    """The type is given, since Windows may have another registered for .js, and a browser would refuse the module."""
    name, kind = request.path_params["name"], "text/javascript"
    if name in {script.name for script in SCRIPTS.glob("*.js")}:
        return FileResponse(SCRIPTS / name, media_type=kind, headers={"Cache-Control": "no-cache"})
    if name != _PLOTLY:
        return Response(status_code=404)
    return Response(_plotly(), media_type=kind, headers={"Cache-Control": "max-age=86400", "Content-Encoding": "gzip"})


@cache
def _plotly() -> bytes:
    """The copy in the installed package. It is compressed once, and not for each student."""
    return gzip.compress((files("plotly") / "package_data" / _PLOTLY).read_bytes(), 4)
