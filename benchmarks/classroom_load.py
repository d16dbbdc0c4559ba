"""A class types lookups while the teacher watches three models train. Run: python benchmarks/classroom_load.py

This starts the real server on 127.0.0.1 in a temporary home, and talks to it as browsers do. It trains on FOLDOC if
that is on this computer, and else on the primer. It ends with the training, and fails if a target is missed.
"""

import argparse
import asyncio
import json
import os
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import psutil
import requests
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from dewe_core import paths
from dewe_core.evaluation.descriptions import read_descriptions
from dewe_core.runs.corpora import first_choice

SECONDS_A_WORD, SECONDS_TO_READ = (1, 2), 4
"""Forty words a minute with a lookup after each, and then a look at the answer."""
LONGEST_WAIT = 300
TARGET_SECONDS, TARGET_BYTES = 1, 2e9


@dataclass
class Tab:
    """As much of a browser as a page needs."""

    connection: ClientConnection
    page: str
    errors: list[str]
    boxes: dict[str, str] = field(default_factory=dict)
    """The id of each text box, by its label."""
    ticks: dict[str, float] = field(default_factory=dict)
    """The interval of each live fragment."""
    tables: int = 0
    files: list[str] = field(default_factory=list)
    """The addresses of the data that its maps need."""

    async def rerun(self, description: str = "", fragment: str = "") -> float:
        """The seconds until the last of the answer has arrived."""
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.fragment_id, state.is_auto_rerun = self.page, fragment, bool(fragment)
        if description:
            state.query_string = urlencode({"description": description})
            state.widget_states.widgets.add(id=self.boxes["Description"], string_value=description)
        if not fragment:
            self.ticks.clear()
        start, self.tables = time.perf_counter(), 0
        await self.connection.send(request.SerializeToString())
        while not self._read(ForwardMsg.FromString(await self.connection.recv(decode=False))):
            pass
        return time.perf_counter() - start

    def _read(self, message: ForwardMsg) -> bool:
        element = message.delta.new_element
        if message.HasField("auto_rerun"):
            self.ticks[message.auto_rerun.fragment_id] = message.auto_rerun.interval
        if element.HasField("text_input"):
            self.boxes[element.text_input.label] = element.text_input.id
        if element.HasField("exception") or element.alert.format == Alert.ERROR:
            self.errors.append(element.alert.body or "an exception")
        if element.bidi_component.component_name == "dewe_map":
            self.files = [json.loads(element.bidi_component.json)[name] for name in ("terms", "layout")]
        self.tables += element.HasField("dataframe")
        return message.HasField("script_finished") and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN


class Classroom:
    def __init__(self, port: int, home: Path, server: psutil.Process) -> None:
        self.port, self.home, self.server = port, home, server
        self.seconds: list[float] = []
        self.redraws: list[float] = []
        self.errors: list[str] = []
        self.peak_bytes = 0
        self.over = False

    async def open(self, page: str, cookie: str = "") -> Tab:
        address, headers = f"ws://127.0.0.1:{self.port}/_stcore/stream", {"Cookie": cookie}
        tab = Tab(await connect(address, additional_headers=headers, max_size=None, proxy=None), page, self.errors)
        await tab.rerun()
        return tab

    async def watch(self, tab: Tab) -> None:
        fetched: set[str] = set()
        while not self.over:
            await asyncio.sleep(min(tab.ticks.values(), default=1))
            start = time.perf_counter()
            await tab.rerun(fragment=next(reversed(tab.ticks), ""))
            for path in set(tab.files) - fetched:
                await asyncio.to_thread(self._fetch, path)
                fetched.add(path)
            self.redraws.append(time.perf_counter() - start)

    def _fetch(self, path: str) -> None:
        with requests.Session() as session:
            session.trust_env = False
            if not session.get(f"http://127.0.0.1:{self.port}{path}", timeout=30).ok:
                self.errors.append("a map's data was not served")

    async def type(self, number: int, descriptions: list[str]) -> None:
        chance = random.Random(number)
        await asyncio.sleep(chance.uniform(0, 3))
        tab = await self.open("lookup")
        while not self.over:
            words = chance.choice(descriptions).split()
            for count in range(1, len(words) + 1):
                if self.over:
                    return
                self.seconds.append(await tab.rerun(" ".join(words[:count])))
                if count == len(words) and not tab.tables:
                    self.errors.append(f"no answer to: {' '.join(words)}")
                await asyncio.sleep(chance.uniform(*SECONDS_A_WORD) - self.seconds[-1])
            await asyncio.sleep(SECONDS_TO_READ)

    async def keep_time(self, seconds: float) -> None:
        """Until the training is saved. The memory is the server's and its UMAP worker's."""
        end = time.monotonic() + seconds
        while time.monotonic() < end and not any((self.home / "runs").glob("[!.]*")):
            family = [self.server, *self.server.children(recursive=True)]
            self.peak_bytes = max(self.peak_bytes, sum(each.memory_info().rss for each in family))
            await asyncio.sleep(0.25)
        self.over = True

    async def hold(self, cookie: str, options: argparse.Namespace, descriptions: list[str]) -> bool:
        teacher = await self.open("", cookie)  # The teacher's first visit starts the training.
        while not teacher.tables and not self.errors:
            await asyncio.sleep(0.5)
            await teacher.rerun()
        watchers = [teacher, *[await self.open("") for _ in range(options.watchers)]]
        start, cpu = time.monotonic(), sum(self.server.cpu_times()[:2])
        typists = [self.type(number, descriptions) for number in range(options.students)]
        await asyncio.gather(self.keep_time(options.seconds), *map(self.watch, watchers), *typists)
        print(f"{time.monotonic() - start:.0f} s of training, on {os.cpu_count()} cores")
        slow = 0.0
        for name, seconds in (("lookups", self.seconds), ("redraws of the Train page", self.redraws)):
            if seconds:
                median, high, slowest = np.percentile(seconds, [50, 95, 100])
                print(f"{len(seconds)} {name}: median {median:.2f} s, 95% under {high:.2f} s, slowest {slowest:.2f} s")
                slow = max(slow, high)
        print(f"server CPU {sum(self.server.cpu_times()[:2]) - cpu:.0f} s, peak memory {self.peak_bytes / 1e9:.2f} GB")
        print(f"{len(self.errors)} errors", *set(self.errors), sep="\n")
        return not self.errors and slow < TARGET_SECONDS and self.peak_bytes < TARGET_BYTES


def teachers_cookie(server: subprocess.Popen[str]) -> str:
    assert server.stdout
    link = next(found[0] for line in server.stdout if (found := re.search(r"http\S+/teacher/\S+", line)))
    with requests.Session() as session:
        session.trust_env = False
        return session.get(link, allow_redirects=False, timeout=30).headers["set-cookie"].split(";")[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30, choices=range(101), metavar="0..100")
    parser.add_argument("--watchers", type=int, default=0, choices=range(51), metavar="0..50", help="on the Train page")
    parser.add_argument("--seconds", type=int, default=60, choices=range(5, 121), metavar="5..120", help="at most")
    options = parser.parse_args()
    corpus = first_choice().name
    descriptions = read_descriptions(paths.SHIPPED_DATA / "descriptions" / f"{corpus}-model-written.tsv").texts
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    print(f"{options.students} students typing and {options.watchers} watching, on {corpus}", flush=True)

    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "dewe_core", "app", "--class", "--host=127.0.0.1", "--no-browser"]
        environment = {"DEWE_DATA": str(paths.downloads()), **os.environ, "DEWE_HOME": home}
        with subprocess.Popen(
            [*command, f"--port={port}"], env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                classroom = Classroom(port, Path(home), psutil.Process(server.pid))
                lesson = classroom.hold(teachers_cookie(server), options, descriptions)
                met = asyncio.run(asyncio.wait_for(lesson, LONGEST_WAIT))
            finally:
                server.terminate()
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()
