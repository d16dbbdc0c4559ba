import numpy as np
import pandas as pd
import pytest

import dewe_core as dewe

TEXTS = ["The cat sat, and purred.", "A dog barked."]


def texts(corpus):
    return [document.text for document in corpus.documents]


@pytest.mark.parametrize(
    "data",
    [
        TEXTS,
        iter(TEXTS),
        np.array(TEXTS),
        pd.Series(TEXTS, [7, 8]),
        [dewe.Document(text=text) for text in TEXTS],
        pd.DataFrame({"id": [1, 2, 3], "text": [*TEXTS, None]}),
        pd.DataFrame({"anything": TEXTS}),
    ],
)
def test_each_form_gives_the_same_running_text(data):
    corpus = dewe.load_corpus(data)
    assert texts(corpus) == TEXTS and not corpus.entries and corpus.origin == {}


def test_a_csv_of_ids_and_texts(tmp_path):
    pd.DataFrame({"id": [1, 2], "text": TEXTS, "Prose": ["x y", "z"]}).to_csv(file := tmp_path / "t.csv", index=False)
    assert texts(dewe.load_corpus(file)) == TEXTS
    assert texts(dewe.load_corpus(file, columns="text=Prose")) == ["x y", "z"]
    file.write_text("id,text\n1,a cat\n2,a dog, barking\n")
    with pytest.raises(dewe.DeweError, match="line 3: there are more cells"):
        dewe.load_corpus(file)


def test_a_frame_of_definitions_is_a_glossary():
    terms = pd.DataFrame({"term": ["cat"], "definition": ["a pet"], "aliases": [["puss", "kitty"]]})
    for corpus in (dewe.load_corpus(terms), dewe.load_corpus(TEXTS, glossary=terms)):
        first = corpus.documents[0]
        assert (first.title, first.definitions, first.aliases) == ("cat", ["a pet"], ["puss", "kitty"])
    assert corpus.lexicon.counts[corpus.lexicon.find("cat")] == 1


def test_tokens_are_kept_as_given():
    documents = [["New York", "Apple", "apple", ",", "don't"], [], ["<unk>", "apple", "well-known", "cat."]]
    corpus = dewe.load_corpus(documents)
    assert [[corpus.lexicon.terms[row] for row in corpus.tokens[place]] for place in range(3)] == documents
    space = dewe.train(corpus, "skipgram", dim=4, epochs=1)
    assert len(space) == 8 and not np.array_equal(space["Apple"], space["apple"])
    assert dewe.concordance(corpus, "well-known", window=1).to_numpy().tolist() == [["apple", "well-known", "cat.", ""]]
    assert dewe.load_corpus(pd.DataFrame({"id": [1, 2, 3], "tokens": documents})).digest == corpus.digest
    assert dewe.load_corpus([["a b"]]).digest != dewe.load_corpus([["a", "b"]]).digest


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (5, "not from int"),
        (None, "not from NoneType"),
        ({"cat": "a pet"}, "not from dict"),
        ([], "is empty"),
        (["a cat", 3.5], "Document 1 is float"),
        ([["a"], "b"], "document 1 must be a list of strings"),
        ([["a", 1]], "position 1 is int"),
        ([[], []], "no tokens"),
        ([dewe.Document(text="a", aliases="b")], "aliases of document 0"),
        (pd.DataFrame({"x": ["a"], "y": ["b"]}), "unclear which column"),
        ("the cat sat down", "put it in a list"),
    ],
)
def test_a_wrong_type_is_named(data, message):
    with pytest.raises(dewe.DeweError, match=message):
        dewe.load_corpus(data)
