"""Killed processes, full disks and read-only folders. None may lose or corrupt what was saved."""

import os
import shutil
import signal
import subprocess
import sys

import numpy as np
import pytest

import dewe_core as dewe
from dewe_core import paths
from dewe_core.corpus.catalog import catalog
from dewe_core.io.storage import whole_file
from dewe_core.models import checkpoint
from dewe_core.runs import store

PRELUDE = """
import os, pathlib, signal, dewe_core as dewe
from dewe_core.runs import store
def die(*arguments, **options): os.kill(os.getpid(), signal.SIGKILL)
"""


def python(code, *before, **options):
    return subprocess.run([*before, sys.executable, "-c", PRELUDE + code], capture_output=True, text=True, **options)


@pytest.fixture
def earlier(primer_space, home):
    """A run that must come through whatever the test does, with nothing partial listed beside it."""
    store.add(primer_space, "earlier")
    yield
    runs, errors = store.listing()
    assert ([run.id for run in runs], errors) == (["earlier"], {})
    assert np.array_equal(dewe.load(store.folder_of("earlier")).vectors, primer_space.vectors)


@pytest.mark.parametrize("model", ["dewe", "dewe-plus", "glove"])
def test_a_killed_training_resumes_from_its_last_epoch_as_if_nothing_happened(earlier, model):
    killed = python(f"""
from dewe_core.models import checkpoint
checkpoint.Checkpoint.is_due = True
dewe.train(dewe.load_corpus("primer"), "{model}", epochs=4, threads=1, progress=lambda _, share: share > 0.6 and die())
""")
    assert killed.returncode == -signal.SIGKILL
    assert [each.epochs_done for each in checkpoint.interrupted()] == [2]

    shares, primer = [], dewe.load_corpus("primer")
    resumed = dewe.train(primer, model, epochs=4, threads=1, progress=lambda _, share: shares.append(share))
    assert shares[0] == 0.5 and not checkpoint.interrupted()
    unbroken = dewe.train(primer, model, epochs=4, threads=1)
    assert np.array_equal(resumed.vectors, unbroken.vectors) and resumed.history.losses == unbroken.history.losses
    assert np.array_equal(resumed.history.frames, unbroken.history.frames)


@pytest.mark.parametrize(
    ("sabotage", "name"),
    [
        ("import numpy; numpy.save = die", "new"),
        ("os.fsync = die", "earlier"),
        ("rename = pathlib.Path.rename; pathlib.Path.rename = lambda *paths: (rename(*paths), die())", "earlier"),
    ],
    ids=["while writing", "while replacing", "between the renames"],
)
def test_a_killed_save(earlier, sabotage, name):
    killed = python(f"space = dewe.load(store.folder_of('earlier'))\n{sabotage}\nstore.add(space, '{name}')")
    assert killed.returncode == -signal.SIGKILL


def test_a_killed_download_is_not_taken_for_the_data_set(earlier):
    killed = python("""
import dataclasses, http.server, threading
from dewe_core.corpus import catalog, download
class Publisher(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.wfile.write(b"HTTP/1.0 200 OK\\r\\nContent-Length: 900000\\r\\n\\r\\n" + b"term\\n\\ttext\\n" * 50000)
server = http.server.HTTPServer(("127.0.0.1", 0), Publisher)
threading.Thread(target=server.handle_request).start()
url = f"http://127.0.0.1:{server.server_port}/"
data_set = dataclasses.replace(catalog.data_set("foldoc"), url=url, debian_package="")
download.download(data_set, lambda _, share: share and share > 0.2 and die())
""")
    assert killed.returncode == -signal.SIGKILL and catalog()["foldoc"].locate() is None


@pytest.mark.parametrize("action", ["store.add(space, 'earlier')", "store.add(space)", "dewe.load_corpus('primer')"])
def test_a_full_disk(earlier, home, action):
    """A limit on the size of files fails a write partway, as a full disk does."""
    failed = python(f"""
import resource
space = dewe.load(store.folder_of("earlier"))
resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
{action}
""")
    assert "DeweError: Could not write" in failed.stderr.splitlines()[-1]
    assert not list(home.rglob(".draft-*"))


def test_two_processes_share_a_home(home):
    command = [sys.executable, "-m", "dewe_core", "train", "primer", "--model", "dewe", "--epochs", "2"]
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in processes] == [0, 0]
    assert [len(dewe.load(store.folder_of(run.id)).entries) for run in store.listing()[0]] == [309, 309]


def as_a_user():
    """Root may write anywhere, unless it gives up that power."""
    if os.geteuid() == 0 and not shutil.which("setpriv"):
        pytest.skip("as root, this needs setpriv")
    return ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def lock(folder):
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)


def test_a_read_only_home_still_answers_and_refuses_training_at_once(earlier, home):
    lock(home)
    command = [*as_a_user(), sys.executable, "-m", "dewe_core"]
    asked = subprocess.run([*command, "lookup", "earlier", "a large cat"], capture_output=True, text=True)
    trained = subprocess.run([*command, "train", "primer"], capture_output=True, text=True)
    assert asked.returncode == 0 and "score" in asked.stdout
    assert trained.returncode == 1 and trained.stderr == f"dewe: Could not write to {home}: Permission denied.\n"


def test_a_read_only_install_trains_even_with_nowhere_for_numbas_cache(tmp_path, home):
    install = tmp_path / "install"
    for folder in ("dewe_core", "data"):
        shutil.copytree(paths.APP_ROOT / folder, install / folder, ignore=shutil.ignore_patterns("__pycache__"))
    lock(install)
    environment = {
        name: value for name, value in os.environ.items() if name not in ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME")
    }
    code = "print(dewe.__file__, len(dewe.train(dewe.load_corpus('primer'), 'skipgram', epochs=1).entries))"
    run = python(code, *as_a_user(), cwd=install, env=environment | {"HOME": str(install)})
    assert run.stdout.split() == [str(install / "dewe_core" / "__init__.py"), "309"], run.stderr


def test_a_training_that_is_under_way_is_not_offered_for_resuming(home, monkeypatch):
    monkeypatch.setattr(checkpoint.Checkpoint, "is_due", True)
    seen = []

    def look(stage, share):
        seen.append((any(home.rglob("checkpoint.json")), checkpoint.interrupted()))

    dewe.train(dewe.load_corpus("primer"), "skipgram", epochs=2, progress=look)
    assert seen[-1] == (True, [])


def test_a_killed_exports_draft_is_cleared_and_a_live_one_is_not(earlier, tmp_path):
    folder = tmp_path / "exports"
    python(f"os.fsync = die\ndewe.load(store.folder_of('earlier')).export({str(folder / 'v.txt')!r})")
    assert [file.name[:7] for file in folder.iterdir()] == [".draft-"]
    with whole_file(folder / "other.txt") as draft:
        draft.write_text("under way")
        dewe.load(store.folder_of("earlier")).export(folder / "v.txt")
    assert sorted(file.name for file in folder.iterdir()) == ["other.txt", "v.txt"]
