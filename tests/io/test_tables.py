import zipfile

import openpyxl
import pytest

from dewe_core import DeweError
from dewe_core.io.tables import find_header, read_table

CLEAN = 'term,definition\ncafé,"A place, often small,\nthat sells coffee"\nNA,Not available; missing\n007,A spy\n'
CELLS = [
    ["term", "definition"],
    ["café", "A place, often small,\nthat sells coffee"],
    ["NA", "Not available; missing"],
    ["007", "A spy"],
]
SEMICOLONS = (
    'term;definition\ncafé;"A place, often small,\nthat sells coffee"\nNA;"Not available; missing"\n007;A spy\n'
)


@pytest.fixture
def table(tmp_path):
    def read(content, **options):
        (tmp_path / "t.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(tmp_path / "t.csv", **options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        SEMICOLONS,
        "sep=;\n" + SEMICOLONS,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        "My glossary,\n\n" + CLEAN + ",\n\n",
        "# Exported on Monday, by me\n" + SEMICOLONS,
        CLEAN.replace("007,", " 007 , "),
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_rows(table, content):
    assert [row.cells for row in table(content)] == CELLS


def test_rows_know_the_line_on_which_they_start(table):
    assert [row.line for row in table("Title\n\n" + CLEAN)] == [3, 4, 6, 7]


def test_quotes_in_unquoted_tsv_are_text(table):
    assert [row.cells for row in table('a\t"b" and c\nd\t"e\n')] == [["a", '"b" and c'], ["d", '"e']]


def test_decimal_commas_and_spaces(table):
    assert table("cat;dog;7,5\ncar;bus;6,1\n")[0].cells == ["cat", "dog", "7,5"]
    assert table("cat  dog 7.5\ncar bus 6.1\n", separators="\t, ")[0].cells == ["cat", "dog", "7.5"]


def test_a_header_is_found_in_any_case_below_a_wide_title(table):
    rows = table("Biology,Spring\nWord 1,SCORE:\na,1\n")
    assert find_header(rows, {"first": ["word1"], "score": ["score"]}) == (1, {"first": [0], "score": [1]})
    assert find_header(rows, {"other": ["other"]}) == (-1, {})


def test_a_workbook_reads_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "A cover sheet"
    sheet = book.create_sheet()
    for row in [["A title"], [], *([None, *cells] for cells in CELLS[:-1]), [None, 7, "A spy"]]:
        sheet.append(row)
    sheet["B6"].number_format = "000"
    book.save(tmp_path / "t.xlsx")
    assert read_table(tmp_path / "t.xlsx") == list(enumerate(CELLS, start=3))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "t.csv is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "t.csv holds binary data"),
        ('a,b\nc,"d\ne,f\n', "t.csv, line 2: a quoted cell"),
        ("a," * 500, "line 1: more than 100 columns"),
    ],
)
def test_errors_name_the_file_and_the_cause(table, content, cause):
    with pytest.raises(DeweError, match=cause):
        table(content)


def test_an_archive_that_is_no_workbook(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w") as archive:
        archive.writestr("a.txt", "a")
    with pytest.raises(DeweError, match="not an xlsx workbook"):
        read_table(tmp_path / "t.xlsx")


@pytest.mark.parametrize(
    "rows",
    [
        [["a", "b"], ["quote", '"To be'], ["c", "d"], ["ruler", 'It is 12"'], ["e", "f"]],
        [["a", "b"], ["quote", '"To be'], ['12"', "A record"]],
    ],
)
def test_an_inch_mark_closes_no_quote_in_unquoted_tsv(table, rows):
    assert [row.cells for row in table("\n".join(map("\t".join, rows)))] == rows


@pytest.mark.parametrize("content", ['a\tb\nc\t"To be\nd\tor not"\n', 'a,b\nc,"To be\nd,e\nf,It is 12"\n'])
def test_a_quote_that_takes_in_other_rows_is_refused(table, content):
    with pytest.raises(DeweError, match="line 2: a quote opens here"):
        table(content)


@pytest.mark.parametrize("separator", "\t,")
@pytest.mark.parametrize("cell", ["Two\nlines", "Born in\nMay, 1901", "A pair:\n(a,b)"])
def test_a_quoted_line_break_stays_in_its_cell(table, separator, cell):
    rows = table(separator.join(["a", "b", "c\nd", f'"{cell}"', "e\n"]))
    assert [row.cells for row in rows] == [["a", "b", "c"], ["d", cell, "e"]]
