import hashlib
import shutil
import threading
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

import dewe_core as dewe
from dewe_core.corpus.catalog import DataSet, catalog
from dewe_core.corpus.download import download

DICTIONARY = b"".join(b"term %d\n\n\tA definition.\n\n" % number for number in range(9000))
PLAIN_FILES = [name for name, each in catalog().items() if each.files and not (each.hub_models or each.member)]


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        folder = self.path.split("/")[1]
        body = b"<html>Please log in</html>" if folder == "portal" else DICTIONARY
        self.send_response(404 if folder == "gone" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if folder == "cut" else body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.fixture
def foldoc_at():
    with serving(Publisher) as url:
        yield lambda folder, **changes: replace(
            catalog()["foldoc"], **{"url": f"{url}/{folder}/", "debian_package": "", "least_documents": 9000} | changes
        )


@pytest.mark.parametrize("name", PLAIN_FILES)
def test_every_entry_downloads_from_its_publishers_layout(name, real_data, tmp_path, home):
    """The server has only the publisher's own files, at the publisher's path. A corpus is also read whole."""
    data_set, site = catalog()[name], tmp_path / "site"
    path = urlsplit(data_set.url).path
    assert data_set.url.startswith("https://") and path.endswith("/") and data_set.files
    assert data_set.sha256.keys() == set(data_set.files) or data_set.least_documents, "nothing would check it"
    for file in data_set.files:
        (served := site / path.strip("/") / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(real_data / name / file, served)
    with serving(partial(SimpleHTTPRequestHandler, directory=site)) as url:
        folder = download(replace(data_set, url=url + path, debian_package=""))
    assert folder == data_set.require() == home / "data" / name
    assert {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()} == set(data_set.files)
    assert all((folder / file).read_bytes() == (real_data / name / file).read_bytes() for file in data_set.files)


def test_a_joined_corpus_downloads_the_parts_that_it_lacks(foldoc_at, home, monkeypatch):
    monkeypatch.setitem(catalog(), "foldoc", foldoc_at("ok"))
    joined = replace(catalog()["english"], dictionaries=["primer", "foldoc"], texts=[])
    assert not joined.is_here
    download(joined)
    assert joined.is_here


def test_a_download_reports_progress_and_then_loads_by_name(foldoc_at, home):
    with pytest.raises(dewe.DeweError, match="dewe data get foldoc"):
        dewe.load_corpus("foldoc")
    shares = []
    download(
        foldoc_at("ok", sha256={"Dictionary": hashlib.sha256(DICTIONARY).hexdigest()}),
        lambda _, share: shares.append(share),
    )
    assert any(share and share < 1 for share in shares)
    assert len(dewe.load_corpus("foldoc").entries) == 9000


@pytest.mark.parametrize(
    ("folder", "changes", "cause"),
    [
        ("gone", {}, "answered 404"),
        ("cut", {}, "connection failed"),
        ("portal", {}, "is not foldoc"),
        ("ok", {"sha256": {"Dictionary": "0" * 64}}, "checksum"),
        ("ok", {"least_documents": 9001}, "only 9,000 documents"),
    ],
)
def test_a_bad_download_names_its_cause_and_leaves_nothing(foldoc_at, home, folder, changes, cause):
    with pytest.raises(dewe.DeweError, match=cause):
        download(foldoc_at(folder, **changes))
    assert list((home / "data").iterdir()) == []


def test_debians_package_is_unpacked_and_agrees_with_the_publishers_file(foldoc_at, foldoc, home):
    if not shutil.which("apt-get"):
        pytest.skip("needs apt")
    folder = download(foldoc_at("gone", debian_package="dict-foldoc"))
    unpacked = {document.title: document for document in dewe.load_corpus(folder).documents}
    same = [
        document
        for document in foldoc.documents
        if document.text == unpacked.get(document.title, foldoc.documents[0]).text
    ]
    assert len(same) > 0.95 * len(foldoc.documents)
    assert unpacked["Bill Gates"].aliases == ["Gates"]


def test_pinned_checksums_match_the_real_files(with_real_data):
    pinned: list[DataSet] = [data_set for data_set in catalog().values() if data_set.sha256]
    assert pinned
    for data_set in pinned:
        assert {
            file: hashlib.sha256((data_set.require() / file).read_bytes()).hexdigest() for file in data_set.files
        } == data_set.sha256
