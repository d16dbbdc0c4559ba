import numpy as np
import pytest

import dewe_core as dewe
from dewe_core.arrays import Ragged, unit
from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.evaluation.descriptions import DescriptionSet
from dewe_core.evaluation.reverse_dictionary import ranks
from dewe_core.retrieval.filters import Filters
from dewe_core.retrieval.ranking import rank, scorer_for
from dewe_core.space.text_vectors import compose


@pytest.fixture(scope="module")
def space(primer):
    return dewe.train(primer, "dewe-plus", dim=48, epochs=15, subsample=1e-3, threads=1)


@pytest.mark.parametrize("weighting", ["tfidf", "equal"])
def test_the_papers_method_is_a_weighted_sum_and_a_cosine(space, weighting):
    words = ["large", "cat", "large", "Africa"]
    idf = space.lexicon.idf[space.rows_of(words)] if weighting == "tfidf" else np.ones(4)
    cosines = space.units() @ unit(sum(weight * space[word] for weight, word in zip(idf, words, strict=True)))
    found = space.lookup("Large cat, large Africa qqq", 6, method="cosine", weighting=weighting, candidates="all")
    assert list(found["term"]) == [space.terms[row] for row in np.argsort(-cosines)[:6]]
    np.testing.assert_allclose(found["score"], np.sort(cosines)[::-1][:6], atol=1e-5)
    np.testing.assert_allclose(
        space.read("Large cat, large Africa qqq", weighting)["weight"], [*idf / idf.sum(), 0], atol=1e-6
    )


def test_a_product_by_hand_and_without_underflow():
    lexicon, vectors = bare_lexicon(["a", "b"]), np.float32([[2, -1, 0.01], [3, 4, 0.02]])
    short, long, empty = compose(Ragged.of([[0, 1, 0], [0] * 201, []]), lexicon, vectors / 100, "equal", "product")
    np.testing.assert_allclose(unit(short), unit(np.array([12, 4, 2e-6])), atol=1e-5)
    assert unit(long).tolist() == pytest.approx([1, 0, 0]) and not empty.any()


def test_inflected_and_misspelled_words_count(space):
    read = space.read("Violining elephnat zzzzzz")
    assert read["term"].fillna("").tolist() == ["violin", "elephant", ""]
    assert read["note"].tolist() == ["another form of the word", "spelling corrected", "ignored: not in the vocabulary"]


@pytest.mark.parametrize("text", ["", "?!", "qqqq zzzz", "x" * 30_000, None])
def test_no_known_word_gives_no_ranking(space, text):
    with pytest.raises(dewe.DeweError):
        space.lookup(text)


@pytest.mark.parametrize("text", ["violin", "a violin or a guitar", "the Milky Way", "tigers"])
def test_the_best_answer_does_not_lead_with_a_named_term(space, text):
    found = space.lookup(text, 400)
    assert found["term"][0].lower().rstrip("s") not in text.lower()
    assert found["score"].is_monotonic_decreasing and len(found) == len(space.entries)


@pytest.mark.parametrize("method", ["best", "cosine"])
def test_the_shares_add_up_to_the_score(space, method):
    ranking = rank(space, "a large wild cat with black stripes, a large qqq", scorer_for(method))
    for row in ranking.best(8).tolist():
        shares = ranking.why(row)
        assert shares["share"].sum() == pytest.approx(ranking.scores[row], abs=1e-3)
        assert "its score as a whole" not in set(shares["part"])
    by_word = ranking.why(space.lexicon.require("tiger")).groupby("part")["share"].sum()
    assert by_word["stripes"] > by_word["with"] and by_word["qqq"] == 0


@pytest.mark.parametrize(
    ("filters", "passes"),
    [
        ({"starts_with": "TI"}, lambda term, _: term.lower().startswith("ti")),
        ({"pattern": "c?mp*"}, lambda term, _: term[0] == "c" and term[2:4] == "mp"),
        ({"pattern": "c++"}, lambda term, _: term == "C++"),
        ({"words": 2}, lambda term, _: len(term.split()) == 2),
        ({"category": "music", "starts_with": "v"}, lambda term, categories: "Music" in categories and term[0] == "v"),
    ],
)
def test_filters_keep_exactly_what_passes(space, primer, filters, passes):
    expected = {document.title for document in primer.documents if passes(document.title, document.categories)}
    assert expected and set(space.lookup("a large animal", 400, **filters)["term"]) == expected


def test_filters_that_nothing_passes_or_the_corpus_lacks(space):
    assert space.lookup("a large animal", pattern="[a-z]*").empty
    with pytest.raises(dewe.DeweError, match="no part of speech"):
        space.lookup("a large animal", part_of_speech="noun")


def test_a_word_is_found_by_each_of_its_senses(primer, corpus_from):
    senses = ["a place that keeps and lends money", "the sloping land beside a river", "to tilt an airplane in a turn"]
    bank = {
        "title": "bank",
        "text": " ".join(senses),
        "definitions": senses,
        "parts_of_speech": ["noun", "noun", "verb"],
    }
    corpus = corpus_from(bank, *({"title": each.title, "text": each.text} for each in primer.documents))
    space = dewe.train(corpus, "dewe-plus", dim=48, threads=1)
    row = space.lexicon.require("bank")
    for text, sense in zip(["it lends money", "sloping land by a river", "tilt an airplane"], senses, strict=True):
        ranking = rank(space, text)
        assert ranking.rank(row) <= 2 and ranking.definition(row) == sense
    assert rank(space, "it lends money", filters=Filters(part_of_speech="verb")).definition(row) == senses[2]


def test_only_the_best_answer_repairs_a_word_and_it_says_so(space, caplog):
    for method in ("cosine", "product"):
        with pytest.raises(dewe.DeweError, match="“elephnat” is not in the vocabulary"):
            space.lookup("elephnat", method=method)
    assert not ranks(space, DescriptionSet("set", ["elephant"], ["elephnat"]))["found"][0]
    assert len(space.lookup("elephnat")) and "read as “elephant”" in caplog.text


def test_an_alias_describes_its_entry_and_does_not_name_it(primer, corpus_from):
    stack = {"title": "stack", "text": "a pile of items", "aliases": ["last in first out"]}
    queue = {"title": "queue", "text": "a line of items, unlike a [[stack]], where the first in is not the last out"}
    corpus = corpus_from(stack, queue, *({"title": each.title, "text": each.text} for each in primer.documents))
    space = dewe.train(corpus, "dewe-plus", dim=32, epochs=10, threads=1)
    assert space.lookup("last in first out")["term"][0] == "stack" != space.lookup("stack")["term"][0]
