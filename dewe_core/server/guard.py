"""The request guard.

It refuses foreign hosts and origins, recognizes the teacher, and limits what a student can send.
"""

import re
import secrets
from urllib.parse import urlsplit

import streamlit as st
from google.protobuf.message import DecodeError
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from dewe_core.server.access import TEACHER_PATH, Access, as_ip

PLAYER_COOKIE = "dewe-player"
MOST_STUDENTS = 200
"""The limit on students' open tabs."""
LARGEST_MESSAGE = 1 << 20

_REDRAWS_A_SECOND = 8
"""The limit for the whole class.

Live pages update less often as the class grows, which leaves the server time to answer.
"""
_ALLOWED_MESSAGES = {"rerun_script", "stop_script", "app_heartbeat", "deferred_file", "dataframe_chunk"}
_PATH = re.compile(r"(?:^|[\s('])(?:/[^\s/]+/|[A-Za-z]:\\)")
_MARKDOWN_ESCAPE = re.compile(r"\\(?=\W)(.)|\N{WORD JOINER}")


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._app if scope["type"] == "lifespan" else self._route(HTTPConnection(scope)))(scope, receive, send)

    def _route(self, visit: HTTPConnection) -> ASGIApp:
        access, owner = self._access, self._access.is_owner(visit.cookies)
        if visit.scope["type"] == "websocket":
            # Streamlit refuses a foreign origin too, but first asks an outside service for this computer's address.
            foreign = visit.headers.get("origin", "").partition("://")[2] != visit.headers.get("host")
            if not self._is_our_name(visit) or ("origin" in visit.headers and foreign):
                return WebSocketClose(1008)
            if owner:
                return self._app
            return self._student_socket if access.students < MOST_STUDENTS else WebSocketClose(1013)
        if not self._is_our_name(visit):
            return PlainTextResponse("Invalid host header", 400)
        if not access.in_class:
            return self._app
        if visit.scope["path"].startswith(TEACHER_PATH):
            return self._admit_teacher(visit.scope["path"].removeprefix(TEACHER_PATH))
        # Streamlit takes an upload from any session, whether or not its page asked for one.
        if not owner and visit.scope["method"] not in ("GET", "HEAD"):
            return PlainTextResponse("Only the teacher can do that.", 403)
        opens_page = "text/html" in visit.headers.get("accept", "")
        return self._name_browser if opens_page and PLAYER_COOKIE not in visit.cookies else self._app

    def _is_our_name(self, visit: HTTPConnection) -> bool:
        """A web page elsewhere must not reach this server under its own host name (DNS rebinding).

        An IP address is always allowed.
        """
        try:
            name = urlsplit(f"//{visit.headers.get('host', '')}").hostname or ""
        except ValueError:
            return False
        listed = set(st.get_option("server.allowedHosts") or ["localhost", "127.0.0.1"]) - {"*"}
        return name in listed or (self._access.in_class and as_ip(name) is not None)

    def _admit_teacher(self, secret: str) -> Response:
        """The secret moves into a cookie before any page loads, so no address bar, link or script ever has it."""
        if not self._access.is_secret(secret):
            return PlainTextResponse("This is not the teacher's link. Each start prints a new one.", 403)
        response = RedirectResponse("/join", 303, {"Cache-Control": "no-store"})
        response.set_cookie(self._access.teacher_cookie, secret, httponly=True)
        return response

    async def _name_browser(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{PLAYER_COOKIE}={secrets.token_hex(16)}; Max-Age=86400; Path=/; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        await self._app(scope, receive, send_with_cookie)

    async def _student_socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def receive_allowed() -> Message:
            while (message := await receive())["type"] == "websocket.receive":
                if len(payload := message.get("bytes") or b"") > LARGEST_MESSAGE:
                    await send({"type": "websocket.close", "code": 1009})
                    return {"type": "websocket.disconnect", "code": 1009}
                if _kind(payload) in _ALLOWED_MESSAGES:
                    break
            return message

        async def send_edited(message: Message) -> None:
            if payload := message.get("bytes"):
                message = {**message, "bytes": for_students(payload, self._access.students)}
            await send(message)

        self._access.students += 1
        try:
            await self._app(scope, receive_allowed, send_edited)
        finally:
            self._access.students -= 1


def for_students(payload: bytes, students: int) -> bytes:
    """One of Streamlit's messages to a browser, with no path on the server in it."""
    message = ForwardMsg.FromString(payload)
    alert = message.delta.new_element.alert
    if message.HasField("new_session"):
        message.new_session.main_script_path = ""
    elif message.HasField("auto_rerun"):
        message.auto_rerun.interval = max(message.auto_rerun.interval, students / _REDRAWS_A_SECOND)
    elif alert.body and _PATH.search(_MARKDOWN_ESCAPE.sub(r"\1", alert.body)):
        alert.body = "Something is wrong with a file on the teacher's computer."
    else:
        return payload
    return message.SerializeToString()


def _kind(payload: bytes) -> str | None:
    """Streamlit would also clear caches, describe the Git checkout and install files for anyone who asked."""
    try:
        message = BackMsg.FromString(payload)
    except DecodeError:
        return None
    return message.backend_operation_request.WhichOneof("payload") or message.WhichOneof("type")
