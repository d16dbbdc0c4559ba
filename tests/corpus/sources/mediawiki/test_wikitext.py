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


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("Haute de {{unité|42|m}}, née le {{date|3|mai|1871}}.", "Haute de 42 m, née le 3 mai 1871."),
        ("{{RMS|Titanic}} was a liner", "RMS Titanic was a liner"),
        ("{{convert|6|ft|2|in|m}}, {{convert|6|ft|2}}, {{cvt|1|x|2|x|3|m|ft|0}}", "6 ft 2 in, 6 ft, 1 x 2 x 3 m"),
        ("{{frac|2}} cup, {{frac|3|4}}, {{frac|1|3|4}}, 2{{frac|1|2}}", "1/2 cup, 3/4, 1 3/4, 2 1/2"),
        ("born {{birth date|1879|03|14|df=y}}, {{val|1.5|e=3|ul=kg}}", "born 14 March 1879, 1.5e3 kg"),
        ("au {{s-|XIX}}, le {{1er}} jour, du {{CO2}}", "au XIXe siècle, le 1er jour, du CO2"),
        ("{{Short description|A drink}} Tea costs {{€|3}} {{age|1990|1|2}}", "Tea costs €3"),
        # No list has the templates below.
        ("Wieża ma {{wymiar|42|m|styl=x}} i l'{{mot|eau}}.", "Wieża ma 42 m i l'eau."),
        ("{{Schiff|Bismarck}} sank, see {{RFC|822|x}}.", "Bismarck sank, see RFC 822."),
        ("{{nave|Vespucci}} [[è]] una nave", "Vespucci è una nave"),
        ("'''{{nom|Paris}}''' ({{idioma|en|the city}}) {{nowrap|{{misura|3|km}}}}", "Paris (the city) 3 km"),
        ("東京は{{都市|江戸|en|Edo}}と呼ばれた{{Sfn|山田|2001}}。", "東京は江戸と呼ばれた。"),
        ("{{Hauptartikel|Katze}}\n{{Siehe|A}} {{Siehe|B}}\nText\n* {{Filmdatenbank|123}}", "Text"),
        (
            "A claim.{{przypis|Nowak|2001}} Another{{odn|Nowak|7}}. A third. {{brak|maj 2020}}",
            "A claim. Another. A third.",
        ),
        ("A claim {{sfn|Smith|2001}} {{fact|May 2008}} {{unsourced|date=May}} {{flagicon|FR}} b", "A claim b"),
        ("a {{Ficha\n|b\n|c}} {{#if:x|y}} {{DEFAULTSORT:Z}} {{picture|x.png|20px}} d", "a d"),
    ],
)
def test_templates_keep_their_words_only_within_a_sentence(markup, words):
    assert " ".join(Wiki().article("T", markup).text.split()) == words


def test_georgian_has_no_initial_capitals():
    article = Wiki().article("T", "[[კატა]] [[Category:ცხოველები]]")
    assert (article.links, article.categories) == (["კატა"], ["ცხოველები"])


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
