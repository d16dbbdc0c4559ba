"""Work that will not fit in memory is refused at once."""

import sys
import tracemalloc
from types import SimpleNamespace

import psutil
import pytest

import dewe_core as dewe
from dewe_core import memory
from dewe_core.models.settings import Settings
from dewe_core.models.training import Training, peak_bytes
from dewe_core.models.vocabulary import Vocabulary


def test_a_training_that_will_not_fit_is_refused_before_it_takes_any_table(primer, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=2e8, total=2e8))
    dewe.train(primer, "lsa", dim=8)
    tracemalloc.start()
    with pytest.raises(dewe.DeweError, match=r"1024 dimensions needs about 0\.3 GB .* 0\.2 GB is free\. Lower dim"):
        dewe.train(primer, "lsa", dim=1024, threads=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4e6  # One table would take more.


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has control groups")
def test_a_containers_limit_counts(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "_CONTAINER_LIMITS", (limit := tmp_path / "memory.max",))
    limit.write_text("max\n")
    memory.require_memory(2e8, "This", "")
    limit.write_text(f"{psutil.Process().memory_info().rss + 10**8}\n")
    with pytest.raises(dewe.DeweError, match=r"needs about 0\.2 GB of memory, and 0\.1 GB is free"):
        memory.require_memory(2e8, "This", "")


@pytest.fixture(scope="module")
def glossary(tmp_path_factory):
    rows = (f"w{row}x,w{row // 2}x w{row // 3}x w{row * 7 % 2000}x\n" for row in range(2000))
    (file := tmp_path_factory.mktemp("memory") / "glossary.csv").write_text("term,definition\n" + "".join(rows))
    return dewe.load_corpus(file)


@pytest.mark.parametrize("model", ["dewe", "dewe-plus", "averaged", "glove", "paragraph-vector", "counts", "plsa"])
def test_the_estimate_grows_with_the_dimensions_as_the_real_peak_does(glossary, model):
    def estimate_and_peak(dim):
        settings = Settings(dim=dim, epochs=1, threads=1)
        tracemalloc.start()
        training = Training(glossary, [model], settings)
        training.run()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak_bytes(Vocabulary(glossary, settings), [model], settings), peak

    dewe.train(glossary, model, dim=8, epochs=1, threads=1)  # This compiles the kernels.
    small, large = estimate_and_peak(64), estimate_and_peak(256)
    assert 1 < (large[0] - small[0]) / (large[1] - small[1]) < 2


def test_threads_beyond_the_cores_take_no_more(primer, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    vocabulary = Vocabulary(primer, Settings())
    one, two, many = (peak_bytes(vocabulary, ["lsa"], Settings(threads=threads)) for threads in (1, 2, 128))
    assert one < two == many
