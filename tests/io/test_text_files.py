import codecs

import pytest

from dewe_core import DeweError
from dewe_core.io.text_files import COMMON_ENCODINGS, decode, decoding

RUSSIAN = "кошка,Домашнее животное\nсобака,Друг человека\n"
FRENCH = "été,La saison la plus chaude de l'année\nfenêtre,Ouverture pratiquée dans un mur\n"
LITHUANIAN = "ąžuolas,Didelis lapuotis medis su gilėmis\nežeras,Didelis vandens telkinys sausumoje\n"
ENGLISH = "The smith strikes the iron while it is hot, and then he cools it in water.\n" * 40
REMEDY = "encoding=.*--encoding.*Data page"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(text, "utf-8") for text in ("", "a", "é", "猫,犬\n", "a\x0cb")],
        *[("a,b", encoding) for encoding in ("utf-8-sig", "utf-16", "utf-32")],
        (LITHUANIAN, "cp1257"),
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "koi8-r"),
        (FRENCH, "cp1252"),
        (FRENCH, "mac-roman"),
        ("żółw,Gad z twardą skorupą\nłódź,Mały statek wodny\n", "cp1250"),
        ("细胞,生物体的基本单位\n基因,遗传信息的载体\n", "gbk"),
        ("猫,ネズミを捕る小さな動物\n", "cp932"),
    ],
)
def test_ordinary_files_need_no_option(text, encoding):
    assert decode(text.encode(encoding), "g.csv") == text


@pytest.mark.parametrize("text", [RUSSIAN * 150, FRENCH, FRENCH * 150, LITHUANIAN, "café\n" + ENGLISH])
def test_a_stray_byte_in_utf8_is_refused_with_its_line(text):
    line = text.count("\n") + 1
    with pytest.raises(DeweError, match=f"g.csv, line {line}: a byte is not UTF-8.*{REMEDY}"):
        decode(text.encode() + b"Ohm\x92s law,a rule\n", "g.csv")


@pytest.mark.parametrize("term", ["naïve", "œuvre"])
def test_one_accent_is_never_misread_and_the_encoding_can_be_named(term):
    text = f"term,definition\n{term},a thing that is small\ncell,the basic unit of life\n"
    with pytest.raises(DeweError, match=f"encoding is unclear.*{REMEDY}"):
        decode(text.encode("cp1252"), "g.csv")
    with decoding("windows-1252") as used:
        assert (decode(text.encode("cp1252"), "g.csv"), used) == (text, {"cp1252"})


def test_a_named_encoding_that_does_not_fit_is_an_error():
    with decoding("utf-8"), pytest.raises(DeweError, match=r"g\.csv is damaged"):
        decode(RUSSIAN.encode("cp1251"), "g.csv")


def test_the_pickers_encodings_are_named_as_the_preview_names_them():
    assert [codecs.lookup(name).name for name in COMMON_ENCODINGS] == list(COMMON_ENCODINGS)
