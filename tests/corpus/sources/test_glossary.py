import openpyxl
import pytest

import dewe_core as dewe
from dewe_core.corpus.sources.glossary import UnclearColumnsError

CLEAN = (
    "term,definition,category,aliases\n"
    'café,"A small restaurant,\nwith [[null|no]] menu",places,coffee shop; bistro\n'
    "NA,Not available,,\n"
    "null,Nothing at all,,\n"
    "007,A spy,people,\n"
    "NA,Sodium written loudly,chemistry,\n"
)


def test_a_glossary_by_hand(load):
    cafe, na, null, spy = load("g.csv", CLEAN)
    assert [each.title for each in (cafe, na, null, spy)] == ["café", "NA", "null", "007"]
    assert cafe.definitions == ["A small restaurant,\nwith no menu"]
    assert (cafe.categories, cafe.aliases, cafe.links) == (["places"], ["coffee shop", "bistro"], ["null"])
    assert na.definitions == ["Not available", "Sodium written loudly"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.csv", CLEAN.replace("term,definition,category,aliases", "Word, MEANING:,Topic,Synonyms")),
        ("G.CSV", CLEAN.replace("\n", "\r\n").encode("cp1252")),
        ("g.csv", "Glossary,Term 2,,\n,,,\n" + CLEAN + ",,,\n"),
        ("g.tsv", CLEAN.replace(",", "\t").replace("restaurant\t", "restaurant,")),
        ("g.txt", CLEAN.replace(",", "\t").replace("restaurant\t", "restaurant,").encode("utf-16")),
    ],
)
def test_saved_another_way_it_gives_the_same_entries(load, name, content):
    assert load(name, content) == load("clean.csv", CLEAN)


@pytest.mark.parametrize("term", ["Zürich", "piñata", "crème brûlée", "Ohm’s law"])
def test_one_accent_in_a_windows_file(load, term):
    content = f"term,definition\n{term},a thing that is small\ncell,the basic unit of life\n"
    assert load("g.csv", content.encode("cp1252"))[0].title == term


def test_an_unquoted_comma_cuts_no_definition_short_under_named_columns(load):
    with pytest.raises(dewe.DeweError, match="line 2: there are more cells than headings"):
        load("g.csv", "left,right\ncat,a pet, small\n", columns="term=left,definition=right")


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Biology"], [], ["Definition", "Term"], ["A year", 1984], ["Not false", True]]:
        book.active.append(row)
    book.save(tmp_path / "g.xlsx")
    documents = dewe.load_corpus(tmp_path / "g.xlsx").documents
    assert [(each.title, each.text) for each in documents] == [("1984", "A year"), ("TRUE", "Not false")]


@pytest.mark.parametrize(
    ("columns", "titles"),
    [
        ("term=Left,definition=right", ["cat"]),
        ("term=1,definition=2,header=yes", ["cat"]),
        ("term=1,definition=2,header=no", ["left", "cat"]),
        ("term=2,definition=left", ["a pet"]),
    ],
)
def test_columns_can_be_named(load, columns, titles):
    assert [each.title for each in load("g.csv", "left,right\ncat,a pet\n", columns=columns)] == titles


@pytest.mark.parametrize(
    ("content", "columns", "cause"),
    [
        ("left,right\ncat,a pet\n", "", "line 1: it is unclear which column holds the terms.*“left”, “right”"),
        ("word,name,meaning\na,b,c\n", "", "unclear which column holds the terms"),
        ("left,right\ncat,a pet\n", "term=1,definition=2", "header=yes or header=no"),
        ("left,right\ncat,a pet\n", "term=left,definition=9", "no column “9”"),
        ("left,right\ncat,a pet\n", "term=left,definition=1", "cannot share"),
    ],
)
def test_unclear_columns_are_never_guessed(load, content, columns, cause):
    with pytest.raises(UnclearColumnsError, match=cause):
        load("g.csv", content, columns=columns)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "g.csv is empty"),
        ("term,definition\n", "no terms"),
        ("term,definition\ncat,a pet\ndog,a pet, loyal\n", "g.csv, line 3: there are more cells than headings"),
        ("term,definition\ncat,a pet\n\ndog,\n", "g.csv, line 4: “dog” has no definition"),
        ("term,definition\n,a pet\n", "g.csv, line 2: a definition has no term"),
        (bytes(range(256)) * 4, "g.csv holds binary data"),
    ],
)
def test_an_error_is_named_and_nothing_is_kept(load, home, content, cause):
    with pytest.raises(dewe.DeweError, match=cause):
        load("g.csv", content)
    assert not [path for path in home.rglob("*") if path.is_file() and path.suffix != ".lock"]


@pytest.mark.parametrize(
    "row",
    [
        "bellows,A leather bag, squeezed to blow air,",
        "bellows,A leather bag, squeezed to blow air",
        "mile,About 1,600 meters,",
        "mile,About 1,600 meters",
        "Paris, Texas,A small city,",
        "Paris, Texas,A small city",
    ],
)
def test_a_bare_comma_shifts_nothing_into_another_column(load, row):
    with pytest.raises(dewe.DeweError, match=r"line 3: .*Put quotes around"):
        load("g.csv", f"term,definition,category\nanvil,An iron block,tools\n{row}\n")


@pytest.mark.parametrize(
    "rows",
    [
        "anvil,An iron block,tools,\ntongs,A gripper,tools,\n",
        "anvil, An iron block, tools\ntongs, A gripper, tools\n",
        "anvil, An iron block,tools\ntongs,A gripper,tools\n",
        "anvil,An iron block, tools\ntongs,A gripper,tools\n",
    ],
)
def test_harmless_commas_and_spaces_are_read(load, rows):
    assert [each.categories for each in load("g.csv", "term,definition,category\n" + rows)] == [["tools"]] * 2


def test_merged_and_formatted_cells(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in [["Glossary"], ["Term", "Definition", "Topic"], ["bank", "A shore", "basics"], [None, "A lender"]]:
        sheet.append(row)
    sheet.append([0.5, "A half"])
    sheet["A5"].number_format = "0%"
    for cells in ("A1:C1", "A3:A4", "C3:C9"):
        sheet.merge_cells(cells)
    book.save(tmp_path / "g.xlsx")
    assert [(d.title, d.definitions, d.categories) for d in dewe.load_corpus(tmp_path / "g.xlsx").documents] == [
        ("bank", ["A shore", "A lender"], ["basics"]),
        ("50%", ["A half"], ["basics"]),
    ]


@pytest.mark.parametrize(
    "header",
    [
        "术语,定义",
        "用語,意味",
        "용어,뜻",
        "المصطلح,التعريف",
        "शब्द,अर्थ",
        "Слово,Значение",
        "TERİM,TANIM",
        "Thuật ngữ,Định nghĩa",
    ],
)
def test_headings_in_other_languages(load, header):
    assert [each.title for each in load("g.csv", f"{header}\ncat,a pet\n")] == ["cat"]


def test_a_vague_heading_yields_to_a_clear_one(load):
    assert load("g.csv", "Question,Word,Meaning,Answer\nWhat purrs?,cat,a pet,B\n")[0].definitions == ["a pet"]


@pytest.mark.parametrize(
    ("heading", "columns"), [("Part of speech", ""), ("POS", ""), ("x", "term=1,definition=3,pos=x")]
)
def test_parts_of_speech_are_spelled_out(load, heading, columns):
    rows = f"term,{heading},definition\nfast,Adj.,Quick\nfast,v,To eat nothing\nfast,,Firmly\n"
    assert load("g.csv", rows, columns=columns)[0].parts_of_speech == ["adjective", "verb", ""]
