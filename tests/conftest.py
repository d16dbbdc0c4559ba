import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import dewe_core as dewe
from dewe_core.corpus.catalog import catalog
from dewe_core.corpus.download import download
from dewe_core.pretrained import installed

REAL_DATA = Path(os.environ.get("DEWE_DATA") or Path(__file__).parents[2] / "shared" / "data").resolve()

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI skips no test. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _isolated_session(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DEWE_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("DEWE_DATA", raising=False)
        yield


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty DEWE_HOME for one test."""
    monkeypatch.setenv("DEWE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def real_data():
    if not (REAL_DATA / "foldoc").is_dir():
        pytest.skip(f"needs the real data sets in {REAL_DATA}; set DEWE_DATA to their folder")
    return REAL_DATA


@pytest.fixture
def with_real_data(real_data, monkeypatch):
    """The catalog finds the real data sets."""
    monkeypatch.setenv("DEWE_DATA", str(real_data))
    return real_data


@pytest.fixture(scope="session")
def primer():
    return dewe.load_corpus("primer")


@pytest.fixture(scope="session")
def primer_space(primer):
    return dewe.train(primer, "dewe", dim=32, epochs=10, min_count=2, threads=1)


@pytest.fixture(scope="session")
def foldoc(real_data):
    return dewe.load_corpus(real_data / "foldoc")


@pytest.fixture
def corpus_from(tmp_path):
    """Builds a corpus from JSON Lines records."""

    def build(*records):
        file = tmp_path / f"corpus{len(list(tmp_path.glob('*.jsonl')))}.jsonl"
        file.write_text("".join(json.dumps(record) + "\n" for record in records))
        return dewe.load_corpus(file)

    return build


@pytest.fixture(scope="session")
def reranker_data(tmp_path_factory):
    """A folder for DEWE_DATA that has the smallest real re-ranking models."""
    if not installed.has_extra():
        pytest.skip("needs the pretrained extra; run make test-all")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DEWE_HOME", str(tmp_path_factory.mktemp("reranker")))
        return download(catalog()["reranker-small"]).parent
