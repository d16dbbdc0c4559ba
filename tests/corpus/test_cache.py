import pytest

import dewe_core as dewe


@pytest.mark.parametrize("name", ["tokens.int32", "documents.jsonl", "index.json", "index.npz", "checksums.json"])
def test_a_flipped_bit_in_any_cached_file_is_rebuilt(tmp_path, name):
    source = tmp_path / "g.csv"
    source.write_text("term,definition\ncat,a small pet\ndog,a loyal pet\n")
    corpus = dewe.load_corpus(source)
    tokens, documents, file = corpus.tokens.values.tolist(), list(corpus.documents), corpus.folder / name
    del corpus  # Windows will not change a file that is mapped.
    damaged = bytearray(file.read_bytes())
    damaged[-5] ^= 1
    file.write_bytes(damaged)

    corpus = dewe.load_corpus(source)
    assert (corpus.tokens.values.tolist(), list(corpus.documents)) == (tokens, documents)
    assert file.read_bytes() != damaged
