import re
from contextlib import ExitStack

import requests
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from dewe_core import paths

CLASS = ("--class", "--host", "127.0.0.1")
PHONE = {"width": 390, "height": 1600}


def teachers_path(server):
    return re.search(r"teacher/\S+", server.log)[0]


def send(student, description, nickname):
    student.page.get_by_label("Describe it").fill(description)
    student.page.get_by_label("Nickname").fill(nickname)
    student.press("Send")


def test_a_class_from_start_to_end(serve, visit, tmp_path):
    server = serve(tmp_path, *CLASS)
    student = visit(server, **PHONE)
    student.shows("The teacher has not started a training yet.")
    teacher = visit(server, teachers_path(server))
    expect(teacher.page.get_by_alt_text("A QR code")).to_be_visible()
    teacher.shows(server.url)
    secret = teachers_path(server).split("/")[1].rstrip("?")
    assert secret not in teacher.page.url + teacher.page.content() + teacher.page.evaluate("document.cookie")

    teacher.page.get_by_role("link", name="Train").click()
    student.shows(re.compile(r"Epoch [\d.]+ of 60"))
    expect(student.page.get_by_role("button", name="Pause")).to_have_count(0)
    teacher.press("Pause")
    student.shows("paused")
    teacher.page.goto(f"{server.url}/game")
    teacher.shows("The training is paused: resume or stop it")
    teacher.page.go_back()
    teacher.press("Stop")
    teacher.shows("Saved: primer")

    student.page.goto(f"{server.url}/lookup?description=strings+and+a+bow")
    student.page.get_by_text("Compare the models").click()
    expect(student.page.get_by_test_id("stDataFrame")).to_have_count(3)

    student.page.goto(f"{server.url}/game")
    student.shows("when the teacher deals them")
    teacher.page.goto(f"{server.url}/game")
    teacher.press("Deal")
    term = student.page.get_by_role("radio").first.inner_text()
    send(student, f"it is {term}", "![a](//x)")
    student.shows("gives the name away")
    send(student, "something that you know", "![a](//x)")
    student.shows("Try 1 of 3")
    expect(student.page.get_by_text(re.compile(r"^rank \d+$"))).to_have_count(4)
    assert student.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    expect(teacher.cell(0, 0)).to_have_text("![a](//x)")
    student.page.reload()
    expect(student.page.get_by_label("Nickname")).to_have_value("![a](//x)")

    server.process.terminate()
    server.process.wait(30)
    server = serve(tmp_path, *CLASS)
    teacher = visit(server, teachers_path(server))
    teacher.page.goto(f"{server.url}/game")
    expect(teacher.cell(2, 0, 2)).to_have_text("(hidden)")
    teacher.page.get_by_text("Reveal them").click()
    expect(teacher.cell(2, 0, 2)).to_have_text("something that you know")
    teacher.press("Export for Evaluate")
    teacher.shows("has 1 first tries")
    exported = tmp_path / "descriptions" / "primer-class.tsv"
    assert exported.read_text() == f"target\tdescription\n{term}\tsomething that you know\n"

    teacher.press("Remove")
    teacher.choose("All that these players sent", "![a](//x)")
    teacher.page.get_by_text("Remove for good").click()
    teacher.press("Remove them")
    teacher.shows("No description yet")
    assert not exported.exists()


def test_a_description_is_hidden_until_a_first_try_and_cannot_be_copied(serve, visit, own_home):
    server = serve(own_home, *CLASS)
    teacher = visit(server, teachers_path(server))
    teacher.page.goto(f"{server.url}/game")
    teacher.shows("The judges, on primer")
    teacher.press("Clear all")
    hand = teacher.page.get_by_role("combobox", name="Terms to describe")
    hand.press_sequentially("cat")
    expect(teacher.page.get_by_role("option", name="Add: cat")).to_be_visible()
    hand.press("Enter")
    teacher.page.keyboard.press("Escape")
    teacher.settle()
    teacher.press("Deal")

    first, second = (visit(server, "game") for _ in range(2))
    expect(first.page.get_by_role("radio")).to_have_text(["cat"])
    send(first, secret := "a small pet that hunts mice", "Ann")
    expect(second.cell(2, 0, 2)).to_have_text("(hidden)")
    assert secret not in str(second.downloaded(2)) + second.page.content()
    send(second, "an animal with fur", "Bob")
    expect(second.cell(2, 1, 2)).to_have_text(secret)
    third = visit(server, "game")
    send(third, secret, "Cy")
    third.shows("Another player has sent that already")

    teacher.page.get_by_text("Reveal them").click()
    expect(teacher.cell(2, 1, 2)).to_have_text(secret)
    teacher.press("New round")
    teacher.press("Deal")
    expect(first.page.get_by_role("radio")).to_have_count(5)
    send(first, "something that you know", "Ann")
    expect(teacher.cell(2, 0, 2)).to_have_text("(hidden)")


def test_the_lesson_needs_no_run_and_no_teacher(serve, visit, tmp_path):
    student = visit(serve(tmp_path, *CLASS), "lesson", window=1, updates="²")

    def step(name):
        student.page.get_by_role("radio", name=name, exact=True).click()

    student.shows("Guess the word")
    step("Window")
    expect(student.cell(0, 1, 2)).to_have_text("violin")
    expect(student.cell(0, 2)).to_have_count(0)
    step("Negatives")
    student.shows("and not with")
    for name in ("Update", "DEWE"):
        step(name)
        student.shows("Updates: 0")
        student.settle()
        student.press("Update")
        losses = student.page.get_by_text("Updates: 1").inner_text()
        after, before = map(float, re.findall(r"\d+\.\d+", losses))
        assert after < before
    step("Definition")
    student.shows("The sum is (")
    step("Result")
    expect(student.page.get_by_text(re.compile(r"violin is at rank \d+ of 309"))).to_have_count(2)
    assert not (tmp_path / "runs").exists()


def rerun(connection, page, click=None):
    """As a browser that obeys no page would ask. Returns the server's messages."""
    request = BackMsg(rerun_script={"page_name": page})
    if click:
        request.rerun_script.widget_states.widgets.add(id=click, trigger_value=True)
    connection.send(request.SerializeToString())
    messages = []
    while not messages or not messages[-1].HasField("script_finished") or messages[-1].script_finished:
        messages.append(ForwardMsg.FromString(connection.recv(60)))
    return messages


def test_a_student_who_tries_the_teachers_actions(serve, visit, own_home):
    server = serve(own_home, *CLASS)
    student = visit(server, "data", **PHONE)
    student.shows("Only the teacher can")
    put = "fetch('/_stcore/upload_file/a/b', {method: 'PUT', body: 'x'}).then(answer => answer.text())"
    assert student.page.evaluate(put) == "Only the teacher can do that."
    assert student.page.goto(f"{server.url}/teacher/guess").status == 403

    cookie = requests.get(f"{server.url}/{teachers_path(server)}", allow_redirects=False).headers["set-cookie"]
    with ExitStack() as stack:
        teacher, pupil = (
            stack.enter_context(
                connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", additional_headers={"Cookie": each}, proxy=None)
            )
            for each in (cookie.split(";")[0], f"dewe-teacher-{server.port}=guess")
        )
        buttons = [message.delta.new_element.button for message in rerun(teacher, "game")]
        deal = next(button.id for button in buttons if button.label == "Deal")
        rerun(pupil, "game")
        rerun(pupil, "game", click=deal)
        assert not (own_home / "game.sqlite").exists()
        rerun(teacher, "game", click=deal)
        assert (own_home / "game.sqlite").exists()

        (own_home / "game.sqlite").write_text("damaged")
        assert own_home.name in str(rerun(teacher, "game"))
        for page in (file.stem for file in (paths.APP_ROOT / "pages").glob("*.py")):
            seen = str(rerun(pupil, page)).replace("\\", "")
            assert str(own_home) not in seen and str(paths.APP_ROOT) not in seen, page
            assert "Something went wrong inside DEWE" not in seen, server.log
