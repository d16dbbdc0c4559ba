"""The guard in front of a stand-in for Streamlit. Nothing here opens a socket."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from dewe_core.cli import serve
from dewe_core.errors import DeweError
from dewe_core.server import guard
from dewe_core.server.access import Access
from dewe_core.ui.text import plain

TEACHER = {"cookie": "dewe-teacher-8501=sesame"}
RERUN = BackMsg(rerun_script={"page_name": "game"}).SerializeToString()


def knock(path="/", method="GET", *, access=None, frames=None, **headers):
    """Returns the frames that reached the app, or None if nothing did, and what the guard answered."""
    reached, answers = [], []
    incoming = [{"type": "websocket.receive", "bytes": frame} for frame in frames or []]

    async def app(scope, receive, send):
        reached.append([])
        while (message := await receive())["type"] == "websocket.receive":
            reached[0].append(message["bytes"])

    async def receive():
        return incoming.pop(0) if incoming else {"type": "websocket.disconnect"}

    async def send(message):
        answers.append(message)

    scope = {"type": "http" if frames is None else "websocket", "path": path, "method": method}
    scope["headers"] = [(name.encode(), text.encode()) for name, text in ({"host": "localhost"} | headers).items()]
    door = guard.Guard(app, access or Access(class_wanted=True, secret="sesame"))
    with ThreadPoolExecutor(1) as pool:  # After a browser test, Playwright's event loop holds this thread.
        pool.submit(asyncio.run, door(scope, receive, send)).result()
    return reached[0] if reached else None, answers


def test_the_teachers_link_becomes_a_cookie_and_leaves_the_address():
    _, (start, _) = knock("/teacher/sesame")
    headers = dict(start["headers"])
    assert (start["status"], headers[b"location"]) == (303, b"/join")
    assert headers[b"set-cookie"].startswith(b"dewe-teacher-8501=sesame; HttpOnly")


@pytest.mark.parametrize("secret", ["", "sesam", "sésame"])
def test_another_secret_is_refused(secret):
    assert knock(f"/teacher/{secret}")[1][0]["status"] == 403
    assert not Access(class_wanted=True, secret="sesame").is_owner({"dewe-teacher-8501": secret})


def test_only_the_teacher_uploads():
    assert knock("/_stcore/upload_file/a/b", "PUT")[0] is None
    assert knock("/_stcore/upload_file/a/b", "PUT", **TEACHER)[0] is not None
    assert knock("/_stcore/upload_file/a/b", "PUT", access=Access())[0] is not None


def test_foreign_names_and_origins_are_refused():
    assert knock(host="example.test")[0] is None
    assert knock(host="[")[0] is None
    assert knock(frames=[], origin="http://example.test", **TEACHER)[0] is None
    assert knock(frames=[], origin="null")[0] is None
    assert knock(frames=[], origin="http://localhost")[0] == []
    assert knock(host="192.0.2.7:8501")[0] is not None
    assert knock(host="192.0.2.7:8501", access=Access())[0] is None


def test_a_student_can_send_only_what_a_page_needs():
    others = [
        BackMsg(clear_cache=True),
        BackMsg(load_git_info=True),
        BackMsg(backend_operation_request={"install_skills": {}}),
    ]
    download = BackMsg(backend_operation_request={"deferred_file": {"file_id": "a"}}).SerializeToString()
    frames = [*(message.SerializeToString() for message in others), b"\xff", RERUN, download]
    assert knock(frames=frames)[0] == [RERUN, download]
    assert knock(frames=frames, **TEACHER)[0] == frames


def test_students_are_limited_in_size_and_number():
    large = BackMsg(rerun_script={"query_string": "x" * guard.LARGEST_MESSAGE}).SerializeToString()
    assert knock(frames=[large, RERUN]) == ([], [{"type": "websocket.close", "code": 1009}])
    full = Access(class_wanted=True, secret="sesame", students=guard.MOST_STUDENTS)
    assert knock(frames=[RERUN], access=full)[0] is None
    assert knock(frames=[RERUN], access=full, **TEACHER)[0] == [RERUN]


def as_students_see(students=1, **fields):
    return ForwardMsg.FromString(guard.for_students(ForwardMsg(**fields).SerializeToString(), students))


@pytest.mark.parametrize(
    ("error", "shown"),
    [
        ("/home/ada/runs/x is damaged.", False),
        (r"Could not write C:\Users\ada\runs.", False),
        ("Damaged ([Errno 2] No such file: '/home/ada/x').", False),
        ("“TCP/IP/x” is not in the vocabulary.", True),
        ("“/usr/bin” is not in the vocabulary.", True),
    ],
)
def test_an_error_with_a_path_is_kept_from_students(error, shown):
    body = as_students_see(delta={"new_element": {"alert": {"body": plain(error)}}}).delta.new_element.alert.body
    assert body == plain(error) if shown else "ada" not in body


def test_live_pages_tick_more_slowly_in_a_large_class():
    assert [as_students_see(count, auto_rerun={"interval": 0.5}).auto_rerun.interval for count in (2, 32)] == [0.5, 4]


@pytest.mark.parametrize(
    ("host", "alone"), [("127.0.0.1", True), ("::1", True), ("localhost", True), ("0.0.0.0", False), ("::", False),
                        ("192.0.2.7", False), ("laptop.test", False)],
)  # fmt: skip
def test_a_server_that_others_can_reach_has_no_owner_without_the_secret(host, alone):
    assert Access(host).is_owner({}) == alone


def test_the_students_address_comes_from_the_adapters(monkeypatch):
    adapters = {"lo": "127.0.0.1", "docker": "198.51.100.1", "wifi": "192.0.2.7", "down": "203.0.113.9"}
    states = {name: SimpleNamespace(isup=name != "down") for name in adapters}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    access = Access("0.0.0.0", secret="sesame")
    assert access.students_addresses() == ["http://192.0.2.7:8501", "http://198.51.100.1:8501"]
    assert access.owners_link() == "http://127.0.0.1:8501/teacher/sesame"


@pytest.mark.parametrize(("in_class", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_only_a_class_listens_to_the_network(monkeypatch, in_class, address):
    arguments = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda given, prog_name: arguments.extend(given))
    monkeypatch.setattr(serve, "access", Access())
    serve.serve(in_class=in_class)
    assert f"--server.address={address}" in arguments
    assert serve.access.in_class == in_class


def test_an_address_that_cannot_be_listened_on_is_named(monkeypatch):
    def refuse(*arguments, **options):
        raise OSError("Cannot assign requested address")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(DeweError, match="not an address of this computer"):
        serve.serve(host="127.0.0.1")
