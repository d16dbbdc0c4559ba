import hashlib
import shutil
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import dewe_core as dewe
from dewe_core.corpus.catalog import DataSet, catalog
from dewe_core.corpus.download import download

DICTIONARY = b"".join(b"term %d\n\n\tA definition.\n\n" % number for number in range(9000))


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


@pytest.fixture
def foldoc_at():
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        yield lambda folder, **changes: replace(
            catalog()["foldoc"], **{"url": f"{url}/{folder}/", "debian_package": "", "least_documents": 9000} | changes
        )
        server.shutdown()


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
