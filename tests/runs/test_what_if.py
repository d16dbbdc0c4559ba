import pytest

import dewe_core as dewe
from dewe_core.corpus.edits import unedited
from dewe_core.progress import silent
from dewe_core.runs import corpora, store, what_if

QUICK = {"dim": 16, "epochs": 2, "threads": 1}
pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture(scope="module")
def space(primer):
    return dewe.train(primer, "dewe", seed=7, **QUICK)


def tried(space, term, definition, in_text=False):
    return dewe.load(store.folder_of(what_if.answer(space, term, definition, in_text, silent)))


def running_text(corpus):
    return [corpus.lexicon.terms[term] for term in corpus.tokens.values]


def test_what_if_changes_one_definition_and_can_be_edited_again(primer, space):
    was = primer.entries.definitions.copy()
    after = tried(space, "VIOLIN", "A planet with rings.\n\n A  moon. ")
    copy = corpora.reopen(after.provenance, silent)
    assert after.definitions("violin") == ["A planet with rings.", "A moon."]
    assert what_if.changes(space, after) == ["violin"]
    assert running_text(copy) == running_text(primer) and copy.lexicon.aliases == primer.lexicon.aliases
    assert after.units(after.lexicon.require("violin")) @ after["planet"] > (
        space.units(space.lexicon.require("violin")) @ space["planet"]
    )
    assert dewe.load_corpus("primer").entries.definitions == was

    again = tried(after, "zorse", "A horse with stripes")
    assert set(what_if.changes(space, again)) == {"violin", "zorse"}
    assert unedited(again.provenance.corpus) == "primer"


def test_an_ordinary_word_that_gets_a_definition_keeps_its_mentions(space):
    after = tried(space, "of", "A word for belonging to something")
    assert after.definitions("of") == ["A word for belonging to something"]
    assert after.lexicon.counts[after.lexicon.require("of")] == space.lexicon.counts[space.lexicon.require("of")]


def test_an_entry_in_several_documents_loses_all_its_old_senses_and_no_text(corpus_from):
    corpus = corpus_from(
        {"title": "bank", "text": "keeps money", "categories": ["trade"]},
        {"title": "bank", "text": "edge of a river", "categories": ["land"], "aliases": ["shore"]},
    )
    copy = what_if.edited(corpus, "bank", ["a row of keys"], False, silent)
    assert (copy.entries.definitions, copy.entries.categories) == (["a row of keys"], [["trade", "land"]])
    assert running_text(copy) == running_text(corpus) and "shore" in copy.lexicon.aliases


def test_a_definition_changes_in_the_running_text_only_where_it_stood(corpus_from):
    corpus = corpus_from(
        {
            "title": "bank",
            "text": "keeps\nmoney; edge of water; old word",
            "definitions": ["keeps money", "edge of water"],
        },
        {"title": "safe", "text": "thieves came", "definitions": ["keeps money"]},
    )
    copy = what_if.edited(corpus, "bank", ["edge of water", "row of keys"], True, silent)
    assert " ".join(running_text(copy)) == "row of keys edge of water old word thieves came"
    assert running_text(what_if.edited(corpus, "safe", ["strong box"], True, silent)) == running_text(corpus)


def test_a_definition_that_could_change_nothing_is_refused(space):
    for definition, cause in [(" ", "one word"), ("qqqq", "one word"), (space.definitions("violin")[0], "already")]:
        with pytest.raises(dewe.DeweError, match=cause):
            what_if.answer(space, "violin", definition, True, silent)
