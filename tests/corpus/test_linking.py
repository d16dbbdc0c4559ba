import tracemalloc
from itertools import islice, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import dewe_core as dewe
from dewe_core.arrays import Ragged
from dewe_core.corpus.document import Document, Redirect
from dewe_core.corpus.headwords import Headwords
from dewe_core.corpus.linking import _shared_rows
from dewe_core.corpus.loading import corpus_of
from dewe_core.corpus.phrases import Phrases
from dewe_core.corpus.spellings import Spellings
from dewe_core.corpus.tokenizer import Tokenizer


def terms_of(corpus, document):
    return [corpus.lexicon.terms[term] for term in corpus.tokens[document]]


def test_titles_aliases_and_their_plurals_are_single_terms_everywhere(corpus_from):
    corpus = corpus_from(
        {"title": "operating system", "aliases": ["OS"], "text": "Software that runs a computer."},
        {"text": "An [[operating system]], or OS. Operating systems are operating. System calls."},
    )
    assert terms_of(corpus, 1) == [
        "An",
        "operating system",
        "or",
        "operating system",
        "operating system",
        "are",
        "operating",
        "system",
        "calls",
    ]


def test_an_entry_and_its_word_are_one_term_unless_the_corpus_says_otherwise(corpus_from):
    corpus = corpus_from(
        {"title": "Water", "text": "Water is wet. We drink water."},
        {"title": "IT", "text": "The use of computers."},
        {"title": "Bill Gates", "aliases": ["Gates"], "text": "Gates founded a company."},
        {"title": "gate", "text": "A circuit."},
        {"text": "[[IT]] made [[Bill Gates|Gates]] rich."},
        {"text": "Logic [[gates]] fear water, and it ruins them."},
    )
    assert terms_of(corpus, 4) == ["IT", "made", "Bill Gates", "rich"]
    assert terms_of(corpus, 5) == ["Logic", "gates", "fear", "Water", "and", "it", "ruins", "them"]
    assert corpus.documents[5].links == ["gate"]


def test_foldoc_escapes_the_traps(foldoc):
    lexicon = foldoc.lexicon

    def read(text):
        return [lexicon.terms[mention.term] for mention in lexicon.read(text)]

    assert read("Gates and logic gates, or gates") == ["Bill Gates", "and", "logic gate", "or", "gates"]
    assert read("IT uses it") == ["IT", "uses", "it (word)"]
    assert read("Icon icon") == ["Icon", "icon"]
    assert lexicon.terms[lexicon.find("it")] == "it"
    assert len(set(lexicon.terms)) == len(lexicon.terms)


def test_a_name_resolves_by_title_then_alias_then_frequency(corpus_from):
    corpus = corpus_from(
        {"title": "Icon", "text": "A language.", "aliases": ["icon"]},
        {"title": "icon", "text": "An icon is an icon.", "aliases": ["ICON!"]},
    )
    found = [corpus.lexicon.terms[corpus.lexicon.find(name)] for name in ("Icon", "icon", "ICON!", "iCoN", " Icon ")]
    assert found == ["Icon", "icon", "icon", "icon", "Icon"]
    assert corpus.lexicon.find("Icon*") is None


def test_links_are_resolved_and_counted(corpus_from):
    corpus = corpus_from(
        {"title": "India", "text": "A country."}, {"title": "a|b]", "text": "Odd."},
        {"text": "[[ India]], [[india|there]] and [[Nowhere]].", "links": ["a|b]"]},
    )  # fmt: skip
    assert corpus.documents[-1].text == " India, there and Nowhere."
    assert corpus.documents[-1].links == ["India", "a|b]"]
    assert (corpus.summary()["links_resolved"], corpus.summary()["links_dangling"]) == (3, 1)


def test_a_definition_is_the_first_hundred_words_without_the_entry(corpus_from):
    corpus = corpus_from({"title": "w1", "text": " ".join(f"w{number}" for number in range(150))})
    defining = [corpus.lexicon.terms[term] for term in corpus.entries.definition_terms[0]]
    assert defining == [f"w{number}" for number in range(100) if number != 1]


def test_a_changed_file_is_read_again_and_a_damaged_cache_is_rebuilt(tmp_path, home):
    file = tmp_path / "notes.jsonl"
    file.write_text('{"text": "one two"}')
    dewe.load_corpus(file)
    file.write_text('{"text": "six ten"}')
    tokens = dewe.load_corpus(file).folder / "tokens.int32"
    tokens.write_bytes(tokens.read_bytes()[:4])
    assert terms_of(dewe.load_corpus(file), 0) == ["six", "ten"]


NAMES = st.sampled_from("abcdef")


@given(st.sets(NAMES), st.dictionaries(NAMES, NAMES))
def test_redirects_lead_where_following_them_does(titles, redirects):
    headwords = Headwords()
    for title in sorted(titles):
        headwords.add(Document(title=title, text="x"))
    for name, target in redirects.items():
        headwords.redirect(Redirect(name, target))
    graph = headwords.resolve(Tokenizer())

    expected = {}
    for start in set(redirects) - titles:
        name = start
        for _ in range(7):
            name = name if name in titles else redirects.get(name)
        if name in titles:
            expected[start] = name
    assert {alias: graph.titles[entry] for alias, entry in graph.aliases.items()} == expected


WORDS = st.lists(st.integers(0, 3), min_size=1, max_size=4)


@given(st.lists(WORDS, min_size=1, max_size=6, unique_by=tuple), st.lists(st.lists(st.integers(-1, 3), max_size=12)))
def test_segmenting_takes_the_longest_name_from_the_left(names, texts):
    phrases, forms = Phrases.of(names, 4)
    meanings = np.full((phrases.nodes, 1), -1)
    meanings[forms, 0] = range(len(names))
    text = Ragged.of(texts)
    terms, _ = phrases.segment(text, np.zeros(len(text.values), int), meanings)

    expected = []
    for words in texts:
        while words:
            longest = max((name for name in names if words[: len(name)] == name), key=len, default=None)
            expected += [names.index(longest)] if longest else []
            words = words[len(longest or [0]) :]
    assert terms[terms >= 0].tolist() == expected


@pytest.mark.parametrize("crowd", ["titles that share a name", "aliases of one entry", "cases of one alias"])
def test_memory_grows_no_faster_than_the_corpus(crowd):
    def peak(size):
        if crowd == "aliases of one entry":
            documents = [Document(text="hub", links=["hub"]) for _ in range(size)]
            documents.append(Document(title="hub", text="x", aliases=[f"a{number}" for number in range(size)]))
        elif crowd == "cases of one alias":
            names = list(map("".join, islice(product(*zip("abcdefghijkl", "ABCDEFGHIJKL", strict=True)), size)))
            documents = [Document(text=name, links=["hub"]) for name in names]
            documents.append(Document(title="hub", text="x", aliases=names))
        else:
            documents = [Document(title=f"Introduction (x{number})", text="Introduction") for number in range(size)]
        tracemalloc.start()
        try:
            corpus_of(documents)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(2400) < 5 * peak(600)


def test_text_without_spaces_is_not_kept_in_memory():
    spellings = Spellings(Tokenizer("none"))
    assert len(spellings.number(["cell " + "细胞是生物的基本单位" * 10]).values) == 101
    assert list(spellings) == ["cell"]


CELLS = st.lists(st.lists(st.booleans(), min_size=3, max_size=3), min_size=4, max_size=4)


@given(CELLS, CELLS, st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2))))
def test_shared_rows_agree_with_dense_arithmetic(first, second, pairs):
    first, second, (ours, theirs) = np.array(first), np.array(second), np.array(pairs, int).reshape(-1, 2).T
    shared = _shared_rows(sparse.csc_array(first), ours, sparse.csc_array(second), theirs)
    assert shared.tolist() == (first[:, ours] & second[:, theirs]).sum(axis=0).tolist()
