import pytest
from hypothesis import given
from hypothesis import strategies as st

from dewe_core.corpus.sources.mediawiki.wikitext import Wiki


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("'''Bold''' [[cat]]s and [[Dog|''hounds'']]", "Bold cats and hounds"),
        ('a<ref name="x/y">{{cite|b}} c</ref> d<ref name=x /> e<ref>f</ref>', "a d e"),
        ("a[[File:x.jpg|thumb|A [[cat]] at [http://x.org home]]]b", "a b"),
        ("a<gallery>\nx.jpg|Caption\n</gallery> [[Bild:y.PNG|Caption]]", "a"),
        ("a {{Infobox\n| b = {{nowrap|c}}\n| d = [[e]]\n|}} f", "a f"),
        ('a\n{| class="t"\n|-\n| b\n{|\n| c\n|}\n| d\n|}\ne <table><tr><td>f</td></tr></table>', "a e"),
        (
            "{{convert|5|to|7|km|mi|abbr=on}} {{lang|fr|[[Paris|la ville]]}} {{nowrap|1=a = b}}",
            "5 to 7 km la ville a = b",
        ),
        ("{{chem|H|2|O}} {{lang-de|Haus}} {{As of|2010}}, 1{{nbsp}}m", "H2O Haus As of 2010, 1 m"),
        ("Cat ({{IPA|kat}}) or dog ({{IPA|dog}}; a pet)", "Cat or dog (a pet)"),
        ("a <!-- b --> <nowiki>[[c]]</nowiki> &amp; d<br/>e __NOTOC__", "a [[c]] & d e"),
        ("a\n== Life ==\n* b\n== References ==\nc\n=== Books ===\nd\n== Legacy ==\ne", "a Life b Legacy e"),
        ("[http://x.org A site] [http://y.org] a\n* [http://z.org A source]", "A site a"),
        ("a[[Category:B|c]][[de:Katze]] [[wikt:dog|dog]] [[:Category:D|e]]", "a dog e"),
        pytest.param("a &#" + "9" * 5000 + "; b", "a b", id="endless entity"),
        ("a }} b [[c d {{e", "a b c d e"),
        ("List<T> and x < y > z", "List<T> and x < y > z"),
    ],
)
def test_markup_leaves_only_words(markup, words):
    assert " ".join(Wiki().article("T", markup).text.split()) == words


def test_links_are_normalized_and_only_those_in_the_text_count():
    markup = "[[ india]] [[new_york#Parks|x]] [[AT&amp;T]] [[Star Wars: Andor]] [[#Here]] [[Help:Me|y]] {{box|[[Z]]}}"
    assert Wiki().article("T", markup).links == ["India", "New york", "AT&T", "Star Wars: Andor"]


def test_a_wiki_has_its_own_namespaces_and_case():
    article = Wiki.of([("Категория", 14)], "case-sensitive").article("T", "[[iPod]] [[категория:Музика]]")
    assert (article.text, article.links, article.categories) == ("iPod", ["iPod"], ["Музика"])


@given(
    st.lists(st.sampled_from(["[[", "]]", "{{", "}}", "\n{|", "\n|}", "|", " a ", "nowrap|", "\1", "\n== ", "File:"]))
)
def test_no_bracket_survives_however_they_are_tangled(pieces):
    assert not set("[]{}\1\2\3") & set(Wiki().article("T", " ".join(pieces)).text)


def test_brackets_within_brackets_do_not_multiply_the_text():
    article = Wiki().article("A", "[[" * 20 + "cat" + "]]" * 20)
    assert (article.text, article.links) == ("cat", ["Cat"])
