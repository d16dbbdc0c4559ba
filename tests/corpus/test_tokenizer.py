from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dewe_core.corpus.characters import standard
from dewe_core.corpus.spellings import Spellings
from dewe_core.corpus.tokenizer import Tokenizer, is_word

tokenize = Tokenizer().tokenize


def words(text):
    return [token for token in tokenize(text) if is_word(token)]


@pytest.mark.parametrize("term", ["HTML5", "3d", "C", "C++", "C#", ".NET", "TCP/IP", "naïve", "UTF-8", "AT&T", "हिन्दी"])
def test_a_term_survives_the_punctuation_around_it(term):
    assert words(f"Use {term}, ({term}) or {term}.") == ["Use", term, term, "or", term]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("input/output", ["input", "output"]),
        ("medium-sized", ["medium", "sized"]),
        ("Gates’s don't", ["Gates", "don't"]),
        ("nai\N{COMBINING DIAERESIS}ve", ["naïve"]),
        ("東京 tower", ["東", "京", "tower"]),
        ("a+b", ["a", "b"]),
    ],
)
def test_worked_examples(text, expected):
    assert words(text) == expected


@given(st.text(st.sampled_from("aB3é東 \n.-/'s+#(&,_") | st.characters(codec="utf-8"), max_size=40))
def test_a_corpus_and_a_query_are_tokenized_alike(text):
    spellings = Spellings(Tokenizer())
    numbered = spellings.number([text]).values
    assert [list(spellings.numbers)[number] for number in numbered] == tokenize(text)


def test_the_shortcut_for_plain_words_agrees_with_the_pattern():
    for chunk in map("".join, product(["", "a", "Z1", "100", "é", "'s", *"-(\"',.:)%"], repeat=4)):
        assert tokenize(chunk) == tokenize(f" {chunk}")


def test_the_shortcut_for_latin_text_agrees_with_the_rules():
    for letter in map(chr, range(0x80, 0x2100)):
        assert standard(f"l{letter}l") + " ж" == standard(f"l{letter}l ж")
