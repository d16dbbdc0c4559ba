import pytest

import dewe_core as dewe
from dewe_core import Document
from dewe_core.corpus.loading import corpus_of
from dewe_core.retrieval.filters import Filters
from dewe_core.retrieval.ranking import rank
from dewe_core.retrieval.result_rows import result_rows


@pytest.fixture(scope="module")
def space(primer):
    def entry(title, part, sense, links=(), antonyms=(), category="adj.all"):
        lists = {"links": list(links), "antonyms": list(antonyms), "categories": [category]}
        return Document(title=title, text=f"{title} {sense}", definitions=[sense], parts_of_speech=[part], **lists)

    seat, glad = "a long soft seat for several people", "feeling joy and pleasure"
    added = [
        entry("sofa", "noun", seat, ["couch"], category="noun.artifact"),
        entry("couch", "noun", seat, ["sofa"], category="noun.artifact"),
        entry("happy", "adjective", glad, ["glad"], ["sad"]),
        entry("glad", "adjective", glad, ["happy"]),
        entry("sad", "adjective", "feeling sorrow", [], ["happy"]),
    ]
    return dewe.train(corpus_of([*added, *primer.documents]), dim=32, epochs=15, threads=1)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("opposite of happy", "sad"),
        ("What's the opposite of “sad”?", "happy"),
        ("antonym of glad", "sad"),
        ("another word for sofa", "couch"),
        ("synonyms of a couch", "sofa"),
        ("happy", "glad"),
        ("t?ger", "tiger"),
        ("v*: strings and a bow", "violin"),
    ],
)
def test_requests_are_understood(space, text, answer):
    assert space.lookup(text).term[0] == answer


def test_the_papers_method_takes_a_request_as_plain_words(space):
    assert space.lookup("opposite of happy", method="cosine").term[0] != "sad"


def test_a_pattern_with_no_description_lists_the_commonest_terms_first(space):
    expected = [term for term in space.terms if term.lower().startswith("s") and space.definitions(term)]
    assert list(space.lookup(pattern="s*", k=500).term) == expected


def test_details_give_the_sense_and_its_synonyms(space):
    first = space.lookup("a soft seat", details=True).iloc[0]
    assert {first.term, *first.synonyms} == {"sofa", "couch"}
    assert (first.part_of_speech, first.definition) == ("noun", "a long soft seat for several people")


def test_a_writer_sees_synonyms_on_one_row_and_no_typed_word(space):
    rows = result_rows(rank(space, "a soft seat, not a piano"), 400)
    shown = [name for row in rows for name in (row.term, *row.synonyms)]
    assert {rows[0].term, *rows[0].synonyms} == {"sofa", "couch"}
    assert len(shown) == len(set(shown)) == len(space.entries) - 1 and "piano" not in shown


@pytest.mark.parametrize("category", ["noun.artifact", "Made things"])
def test_a_category_goes_by_its_code_or_its_plain_name(space, category):
    assert set(rank(space, "soft", filters=Filters(category=category)).table(9).term) == {"sofa", "couch"}
