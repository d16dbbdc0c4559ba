import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.scripts.word2vec2tensor import word2vec2tensor

import dewe_core as dewe

NUMBERS, NAMES = "0.5\t1\t-2\n3\t4\t5\n", "cat\nApollo 11\n"
READ = ["cat", "Apollo 11"], [[0.5, 1, -2], [3, 4, 5]]


@pytest.fixture
def load(tmp_path):
    def load(files, path="", **options):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        space = dewe.load(tmp_path / path, **options)
        return space.terms, space.vectors.tolist()

    return load


def test_what_gensim_writes(tmp_path):
    theirs = KeyedVectors(5)
    theirs.add_vectors([f"wörd{n}" for n in range(1500)], np.random.default_rng(1).normal(size=(1500, 5)))
    theirs.save_word2vec_format(str(tmp_path / "m.txt"))
    word2vec2tensor(str(tmp_path / "m.txt"), str(tmp_path / "m"))
    space = dewe.load(tmp_path / "m_tensor.tsv")
    assert space.terms == theirs.index_to_key
    assert np.array_equal(space.vectors, theirs.vectors)


@pytest.mark.parametrize(
    ("vectors", "metadata"),
    [("tensors", "metadata"), ("vecs", "meta"), ("m_tensor", "m_metadata"), ("embeddings", "labels")],
)
def test_each_tools_names_for_the_two_files(load, vectors, metadata):
    files = {f"{vectors}.tsv": NUMBERS, f"{metadata}.tsv": NAMES}
    assert load(files, f"{vectors}.tsv") == load(files) == READ
    assert load(files, limit=1) == (["cat"], [[0.5, 1, -2]])


@pytest.mark.parametrize(
    "names",
    [
        "label\tcount\ncat\t7\nApollo 11\t2\n",
        "Index\tLabel\r\n0\tcat\r\n1\tApollo 11\r\n",
        "class\tword\npet\tcat\nflight\tApollo 11",
        '"id"\t"word"\n"1"\t"cat"\n"2"\t"Apollo 11"\n',
        NAMES.encode("utf-16"),
    ],
)
def test_the_column_of_names_is_found(load, names):
    assert load({"tensors.tsv": NUMBERS, "metadata.tsv": names}) == READ


def test_tensorboards_configuration_pairs_the_files(load):
    config = (
        'embeddings {\n tensor_name: "a:00000"\n metadata_path: "00000/a/y.tsv"\n tensor_path: "00000/a/x.tsv"\n}\n'
    )
    files = {"projector_config.pbtxt": config, "00000/a/x.tsv": NUMBERS, "00000/a/y.tsv": NAMES}
    assert load(files) == load(files, "00000/a/x.tsv") == READ


def test_rows_that_have_their_own_words_need_no_metadata(load):
    assert load({"vectors.tsv": "a\t1\t2\nb\t3\t4\n", "metadata.tsv": NAMES}) == (["a", "b"], [[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"tensors.tsv": NUMBERS}, "only numbers, and no words"),
        ({"a_tensor.tsv": NUMBERS, "b_metadata.tsv": NAMES}, "only numbers, and no words"),
        ({"tensors.tsv": NUMBERS, "metadata.tsv": "word\n" + NAMES}, "it has 3 for 2"),
        ({"tensors.tsv": NUMBERS, "metadata.tsv": "word\tn\n\t1\n\t2\n"}, "Column 1 of metadata.tsv"),
        ({"tensors.tsv": NUMBERS.replace("\n", "\r"), "metadata.tsv": NAMES}, "carriage return"),
        ({"projector_config.pbtxt": f'embeddings {{ tensor_path: "{"a" * 300}" }}'}, "too long"),
        ({"a_tensor.tsv": NUMBERS, "b_tensor.tsv": NUMBERS}, "2 sets of vectors"),
        ({"projector_config.pbtxt": 'embeddings { tensor_name: "e" metadata_path: "m.tsv" }'}, "checkpoint"),
    ],
)
def test_names_are_never_guessed(load, files, cause):
    with pytest.raises(dewe.DeweError, match=cause):
        load(files, limit=1)


@pytest.mark.parametrize("value", ["n/a", "", "about 0.5", "0,5"])
def test_a_damaged_first_value_is_not_taken_for_a_word(load, value):
    with pytest.raises(dewe.DeweError, match=r"line 1|line for “a”"):
        load({"tensors.tsv": f"{value}\t1.5\t2.5\n0.5\t4.5\t5.5\n1.5\t2.5\t3.5\n", "metadata.tsv": "a\nb\nc\n"})
