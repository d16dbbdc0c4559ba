"""Words in many languages and scripts. No test names its language unless it says so."""

import json
from pathlib import Path

import pytest
import Stemmer
from hypothesis import given
from hypothesis import strategies as st

import dewe_core as dewe
from dewe_core.analysis.concordance import concordance
from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.corpus.detection import detect_language
from dewe_core.corpus.languages import LANGUAGES, require_language
from dewe_core.corpus.preview import read_as
from dewe_core.corpus.tokenizer import Tokenizer, is_word

FIXTURES = Path(__file__).parents[1] / "fixtures"


def read(lexicon, text):
    return [lexicon.terms[term] if term >= 0 else None for _, term in lexicon.read(text)]


def terms_of(corpus, document):
    return [corpus.lexicon.terms[term] for term in corpus.tokens[document]]


SAME_WORD = [
    ("Straße", "STRASSE"),
    ("İzmir", "izmir"),
    ("ışık", "IŞIK"),
    ("Irmak", "ırmak"),
    ("οδός", "ΟΔΟΣ"),
    ("ΟΔΟΣ", "οδός"),
    ("ένας", "Ενας"),
    ("file", "ﬁle"),
    ("ﬁle", "file"),
    ("DNA", "ＤＮＡ"),
    ("C++", "Ｃ＋＋"),
    ("ガス", "ｶﾞｽ"),
    ("كِتَاب", "كتاب"),
    ("كتاب", "كِتَابٌ"),
    ("كتاب", "كتـــاب"),
    ("أسد", "اسد"),
    ("کتابی", "كتابي"),
    ("کتاب\u200cها", "کتابها"),
    ("שָׁלוֹם", "שלום"),
    ("צה״ל", 'צה"ל'),
    ("ג׳ירפה", "ג'ירפה"),
    ("בית ספר", "בית־ספר"),
    ("молоко\u0301", "молоко"),
    ("ёлка", "елка"),
    ("елка", "ёлка"),
    ("țară", "ţară"),
    ("м'яч", "мʼяч"),
    ("col·legi", "coŀlegi"),
    ("e-mail", "e\u2011mail"),
    ("O'Brien", "O´Brien"),
    ("བོད་ཡིག་", "བོད་ཡིག"),
    ("œuf", "oeuf"),
    ("oeuvre", "Œuvre"),
    ("hòa", "hoà"),
    ("thuý", "Thúy"),
    ("അവൻ", "അവന്\u200d"),
    ("น้ำ", "น\u0e4d\u0e49\u0e32"),
    ("葛", "葛\U000e0100"),
    ("क्षमा", "क्\u200dषमा"),
    *(
        ("Photosynthese", f"Photo{unseen}syn{unseen}these")
        for unseen in "\xad\u200b\u200c\u200d\u2060\ufeff\u200e\ufe0f"
    ),
]


@pytest.mark.parametrize(("title", "typed"), SAME_WORD)
def test_another_spelling_finds_the_entry_by_name_in_a_query_and_in_the_text(corpus_from, title, typed):
    entry = {"title": title, "text": "the thing"}
    for lexicon in (corpus_from(entry).lexicon, bare_lexicon(["the", title])):
        assert lexicon.terms[lexicon.require(typed)] == title
        assert read(lexicon, f"the {typed}.") == ["the", title]
    corpus = corpus_from(entry, {"text": f"the {typed}."})
    assert terms_of(corpus, 1) == ["the", title]
    assert len(concordance(corpus, title)) == 1


DIFFERENT_WORDS = [
    ("Maße", "Masse"),
    ("sır", "sir"),
    ("πότε", "ποτέ"),
    ("كَتَبَ", "كُتُب"),
    ("عَلَم", "علم"),
    ("سَلام", "سُلام"),
    ("סֵפֶר", "סַפָּר"),
    ("за\u0301мок", "замо\u0301к"),
    ("всё", "все"),
    ("белый за\u0301мок", "белый замо\u0301к"),
    ("côte", "cote"),
    ("má", "mà"),
    ("कल", "काल"),
    ("राज़", "राज"),
    ("hòa", "hóa"),
    ("мой", "мои"),
    ("かき", "かぎ"),
    ("x²", "x2"),
]


@pytest.mark.parametrize("titles", DIFFERENT_WORDS)
def test_two_entries_stay_two(corpus_from, titles):
    text = " , ".join(titles)
    corpus = corpus_from(*({"title": title, "text": "the thing"} for title in titles), {"text": text})
    assert terms_of(corpus, 2) == list(titles)
    for lexicon in (corpus.lexicon, bare_lexicon(list(titles))):
        assert [lexicon.terms[lexicon.require(title)] for title in titles] == read(lexicon, text) == list(titles)


@pytest.mark.parametrize(
    ("title", "other"),
    [("sir", "sır"), ("sır", "sir"), ("πότε", "ποτέ"), ("كَتَبَ", "كُتُب"), ("côte", "cote"), ("má", "ma"), ("काल", "कल")],
)
def test_a_mark_that_matters_makes_another_word(corpus_from, title, other):
    assert corpus_from({"title": title, "text": "the thing"}).lexicon.find(other) is None
    assert terms_of(corpus_from({"title": title, "text": f"{title} {other}"}), 0) == [title, other]


@pytest.mark.parametrize(("title", "typed"), [("Straße", "Strasse"), ("λόγος", "λογος"), ("ज़मीन", "जमीन")])
def test_a_query_may_leave_out_a_mark_that_matters_if_no_other_word_fits(corpus_from, title, typed):
    lexicon = corpus_from({"title": title, "text": "the thing"}).lexicon
    assert lexicon.terms[lexicon.require(typed)] == title


def test_ordinary_words_keep_apart_too(corpus_from):
    assert terms_of(corpus_from({"text": "Maße Masse η ή"}), 0) == ["Maße", "Masse", "η", "ή"]


def test_a_title_loses_its_invisible_characters_but_not_those_that_shape_it(corpus_from):
    titles = ["\ufeffPhoto\xadsynthese\u200f\0", "Photosynthese", "کتاب\u200cها", "👩\u200d🔬"]
    corpus = corpus_from(*({"title": title, "text": "the thing"} for title in titles))
    assert [corpus.lexicon.terms[row] for row in corpus.entries.rows] == titles[1:]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("french", "L'abeille n’a qu'un peu d’eau jusqu'à l'Europe", "abeille a un peu eau à Europe"),
        ("french", "aujourd'hui d'aujourd'hui quelqu'un presqu'île", "aujourd'hui aujourd'hui quelqu'un presqu'île"),
        ("italian", "dell'acqua un'ape c'è trent'anni", "acqua ape è anni"),
        ("catalan", "l'escola col·legi porta'l", "escola col·legi porta"),
        ("turkish", "İzmir'e Ankara'nın 1923'te Kur'an Kur'an'ı", "İzmir Ankara 1923 Kur'an Kur'an"),
        ("english", "l'abeille d’eau İstanbul'da", "abeille eau İstanbul"),
        *(
            ("english", text, text)
            for text in ["O'Brien don't I'm we'll o'clock ma'am", "d'Alembert L'Enfant T'ang Qur'an Hawai'i Shi'a"]
        ),
        ("none", "O'Brien don't м'яч", "O'Brien don't м'яч"),
        ("none", 'ה"בית" תנ"ך', "ה בית תנ״ך"),
        ("none", "サーバーOS", "サ ー バ ー OS"),
        ("none", "well\u2010known ሰላም፡ዓለም", "well known ሰላም ዓለም"),
    ],
)
def test_where_a_word_ends(language, text, expected):
    assert list(filter(is_word, Tokenizer(language).tokenize(text))) == expected.split()


@pytest.mark.parametrize(
    ("title", "use"),
    [("abeille", "l'abeille"), ("eau", "d’eau"), ("Europe", "d'Europe"), ("İzmir", "İzmir'e"), ("사과", "사과는"),
     ("학교", "학교에서는"), ("كِتَاب", "الكتاب"), ("مدرسة", "بالمدرسة"),
     ("l'Hexagone", "l’Hexagone"), ("Côte d'Ivoire", "Côte d’Ivoire")],
)  # fmt: skip
def test_a_word_with_a_clitic_is_a_use_of_it(corpus_from, title, use):
    entry = {"title": title, "text": "the thing"}
    assert terms_of(corpus_from(entry, {"text": use}), 1) == [title]
    for lexicon in (corpus_from(entry).lexicon, bare_lexicon(["the", title])):
        assert read(lexicon, use) == [title]
        assert lexicon.terms[lexicon.require(use)] == title


def test_a_korean_word_is_not_cut_where_it_only_ends_like_a_particle(corpus_from):
    corpus = corpus_from(
        {"title": "사", "text": "사과"}, {"title": "고양", "text": "x"}, {"title": "고양이", "text": "고양이"}
    )
    assert (terms_of(corpus, 0), terms_of(corpus, 2)) == (["사과"], ["고양이"])


TRICKY = "aIıİßSl'’·-\" .\xad\u200c\u200d\u0301\u064eـكیέΣ׳אגеёﬁＡ＋ｶﾞー사는👩\ufe0f"


@given(st.text(TRICKY, max_size=30), st.sampled_from(["english", "french", "turkish"]))
def test_tokens_are_pieces_of_the_normalized_text_whole_or_chunk_by_chunk(text, language):
    tokenizer = Tokenizer(language)
    normalized, tokens = tokenizer.normalize(text), tokenizer.tokenize(text)
    assert tokens == [token for chunk in text.split() for token in tokenizer.tokenize(chunk)]
    assert tokens == tokenizer.tokenize(normalized) and all(token in normalized for token in tokens)


@given(st.lists(st.text(TRICKY, min_size=1, max_size=4), min_size=2, max_size=8))
def test_a_query_is_read_as_the_corpus_was(corpus_from, words):
    text = " ".join(["word", *words, *map(str.upper, words)])
    corpus = corpus_from({"title": f"x{words[0]}", "text": text}, {"text": f"x{words[0]}".upper()})
    assert corpus.lexicon.read_all([text])[0].tolist() == corpus.tokens[0].tolist()


@pytest.mark.parametrize(
    ("language", "text", "word", "form"),
    [
        ("french", "Les chevaux mangent du foin dans le pré.", "chevaux", "cheval"),
        ("german", "Die Häuser stehen an einer langen Straße.", "Häuser", "Haus"),
        ("spanish", "Los niños cantan canciones en la escuela.", "cantan", "cantando"),
        ("russian", "Кошка спит на тёплом окне.", "Кошка", "кошками"),
        ("turkish", "Kitaplar masanın üstünde duruyor.", "Kitaplar", "kitap"),
        ("greek", "Οι άνθρωποι μένουν στην πόλη.", "άνθρωποι", "ΑΝΘΡΩΠΟΣ"),
        ("arabic", "يقرأ الطالب الكتاب في المدرسة كل يوم.", "الكتاب", "كِتَاب"),
        ("persian", "کتاب\u200cها روی میز هستند و ما آنها را می\u200cخوانیم.", "کتاب\u200cها", "کتاب"),
        ("hindi", "लड़के मैदान में खेल रहे हैं।", "लड़के", "लड़कों"),
        ("romanian", "Științele naturii se învață la școală.", "Științele", "știință"),
    ],
)
def test_stems_follow_the_detected_language(corpus_from, language, text, word, form):
    lexicon = corpus_from({"text": text}).lexicon
    assert lexicon.language == language
    assert lexicon.terms[lexicon.other_form(form)] == word


@pytest.mark.parametrize(
    "text",
    ["", "w1 w2", "cat dog", "Software. A circuit.", "Homo sapiens, Canis lupus, femur, tibia, fibula, patella",
     "malloc sizeof uint32 ptr goto", "Sauerkraut, bratwurst and pumpernickel", "α β γ decay rates", "\ud800"],
)  # fmt: skip
def test_scraps_of_english_stay_english(text):
    assert detect_language(text) == "english"


@pytest.mark.parametrize("text", ["細胞は生物の基本的な単位である。", "הספר מונח על השולחן בחדר"])
def test_a_language_with_no_stemmer_is_not_stemmed(text):
    assert detect_language(text) == "none"


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"none"}))
def test_every_language_with_a_stemmer_is_detected_and_previewed(corpus_from, language):
    text = json.loads((FIXTURES / "sentences-by-language.json").read_bytes())[language]
    corpus = corpus_from({"text": text})
    assert read_as(corpus)["language"] == language
    assert corpus.lexicon.stems(text) != Tokenizer("none").stems(list(filter(is_word, corpus.lexicon.tokenize(text))))


def test_a_named_language_wins(tmp_path):
    (file := tmp_path / "text.txt").write_text("the singing chevaux")
    stems = {
        name: dewe.load_corpus(file, language=name).lexicon.stems("singing chevaux") for name in ("", "FR", "none")
    }
    assert stems == {"": ["sing", "chevaux"], "FR": ["singing", "cheval"], "none": ["singing", "chevaux"]}
    assert [require_language(name) for name in ("German", "deu", "hr-HR")] == ["german", "german", "serbian"]
    with pytest.raises(dewe.DeweError, match="klingon"):
        require_language("klingon")


def test_every_stemmer_is_offered():
    variants = {"porter", "dutch_porter", "earlymodernenglish"}
    assert set(LANGUAGES) - {"none"} == set(Stemmer.algorithms()) - variants


def test_a_final_s_is_a_plural_only_where_the_language_says_so(corpus_from):
    german = corpus_from({"title": "Ei", "text": "Ein Huhn legt es, und wir essen es nicht mit [[Eis]]."})
    french = corpus_from({"title": "abeille", "text": "Les [[abeilles]] font du miel dans une ruche."})
    assert (german.documents[0].links, french.documents[0].links) == ([], ["abeille"])


def test_a_saved_run_keeps_its_language_and_its_spellings(corpus_from, tmp_path):
    corpus = corpus_from(
        {"title": "ёж", "text": "Колючий зверь, который живёт в лесу. Этот еж спит зимой."},
        {"title": "кошка", "text": "Домашнее животное, которое ловит мышей. Кошка пьёт молоко."},
    )
    dewe.train(corpus, "dewe-plus", dim=8, epochs=2, min_count=1, threads=1).save(tmp_path / "run")
    space = dewe.load(tmp_path / "run")
    assert read(space.lexicon, "еж") == ["ёж"]
    assert space.lookup("колючие звери", k=1)["term"].tolist() == ["ёж"]


def test_a_version_1_run_reads_queries_as_its_corpus_was_read():
    lexicon = dewe.load(FIXTURES / "run-v1-languages").lexicon
    assert {"l'abeille", "Maße", "Photo\xadsynthese", "كِتَاب", "İstanbul'da"} <= set(lexicon.terms)
    for row, term in enumerate(lexicon.terms):
        assert lexicon.find(term) == row and read(lexicon, f"({term})") == [term]
    for text, expected in json.loads((FIXTURES / "run-v1-languages.json").read_bytes()).items():
        assert {"terms": [mention.term for mention in lexicon.read(text)], "stems": lexicon.stems(text)} == expected
