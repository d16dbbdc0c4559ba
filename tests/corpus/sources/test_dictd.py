import gzip

import pytest

import dewe_core as dewe

# Offsets and sizes in base 64, by hand: 0 + 41, 41 + 38 and 79 + 25.
TEXT = (
    "C++\nCPP\n  A language, unlike {Café}.   \nCafé /kafe/ <n>\n1. coffee\n2. a bar  \nABATIS, n. Some rubbish.\n"
).encode()
INDEX = "00databaseutf8\tA\tA\nabatis\tBP\tZ\nc\tA\tp\ncafé\tp\tm\ncpp\tA\tp\n"


@pytest.mark.parametrize("named", ["d.index", "d.dict.dz", ""])
def test_any_dictionary_by_either_file_or_its_folder(write, named):
    write("d/d.dict.dz", gzip.compress(TEXT))
    language, cafe, abatis = dewe.load_corpus(write("d/d.index", INDEX).parent / named).documents
    assert (language.title, language.aliases, language.links) == ("C++", ["CPP"], ["Café"])
    assert language.definitions == ["A language, unlike Café."]
    assert (cafe.title, cafe.definitions) == ("Café", ["coffee", "a bar"])
    assert (abatis.title, abatis.text) == ("ABATIS", "n. Some rubbish.")


def test_a_change_to_the_text_is_seen_through_the_index(write, load):
    write("d.dict", TEXT)
    load("d.index", INDEX)
    index = write("d.dict", TEXT.replace(b"rubbish", b"timbers")).with_suffix(".index")
    assert dewe.load_corpus(index).documents[2].text == "n. Some timbers."


@pytest.mark.parametrize(
    ("text", "index", "cause"),
    [
        (None, INDEX, "needs d.dict.dz"),
        (gzip.compress(TEXT)[:-20], INDEX, "cut short"),
        (gzip.compress(TEXT[:90]), INDEX, "line 2: “abatis” lies past the end"),
        (gzip.compress(TEXT.replace(b"\n", b"\r\n")), INDEX, "does not fit its text"),
        (gzip.compress(TEXT), "a\t!\tB\n", "line 1: expected a headword"),
    ],
    ids=["no text", "cut archive", "cut text", "other line ends", "bad offset"],
)
def test_errors(write, load, text, index, cause):
    if text:
        write("d.dict.dz", text)
    with pytest.raises(dewe.DeweError, match=cause):
        load("d.index", index)
