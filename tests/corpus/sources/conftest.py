import pytest

import dewe_core as dewe


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    return write


@pytest.fixture
def load(write):
    """The documents of a file with this name and content."""
    return lambda name, content, **options: list(dewe.load_corpus(write(name, content), **options).documents)
