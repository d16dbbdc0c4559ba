"""One entry in the browser's history for each click or stretch of typing.

Streamlit adds an entry whenever the server changes the address, and none when a widget does. So Back would stop at
half-written addresses, and skip choices.
"""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SCRIPT = b"""<script>{
  let acted = false, typedIn = null;
  const act = () => { acted = true };
  addEventListener("pointerdown", act, true);
  addEventListener("click", act, true);
  addEventListener("keydown", event => { if (event.key == "Enter") act() }, true);
  addEventListener("input", event => { if (event.target != typedIn) act(); typedIn = event.target }, true);
  addEventListener("popstate", () => { acted = false; typedIn = null }, true);
  const spelled = address => { address.searchParams.sort(); return address.href };
  history.pushState = history.replaceState = (state, title, address) => {
    const isNew = acted && spelled(new URL(address, location)) != spelled(new URL(location));
    if (isNew) acted = false;
    History.prototype[isNew ? "pushState" : "replaceState"].call(history, state, title, address);
  };
}</script>"""
# Without these, the answer is the whole page as plain bytes.
_DROPPED_HEADERS = (b"accept-encoding", b"if-modified-since", b"if-none-match")


class HistoryScript:
    """Middleware that puts the script into the page's head. As an element, it could run after the first change."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or "text/html" not in Headers(scope=scope).get("accept", ""):
            await self._app(scope, receive, send)
            return
        start: Message | None = None
        body = b""

        async def send_with_script(message: Message) -> None:
            nonlocal start, body
            if message["type"] == "http.response.start" and _is_a_page(message):
                start = message
            elif start is None:
                await send(message)
            else:
                body += message.get("body", b"")
                if not message.get("more_body"):
                    body = body.replace(b"</title>", b"</title>" + _SCRIPT, 1)
                    MutableHeaders(scope=start)["content-length"] = str(len(body))
                    await send(start)
                    await send({"type": "http.response.body", "body": body})

        headers = [(name, value) for name, value in scope["headers"] if name not in _DROPPED_HEADERS]
        await self._app({**scope, "headers": headers}, receive, send_with_script)


def _is_a_page(start: Message) -> bool:
    return start["status"] == 200 and Headers(raw=start["headers"]).get("content-type", "").startswith("text/html")
