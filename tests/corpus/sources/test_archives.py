"""The names of files, as each system's archiver stores them."""

import shutil
import struct
import tarfile
import zipfile
import zlib
from unicodedata import normalize

import pytest

import dewe_core as dewe

UTF8_FLAG = 0x800
NAMES = [
    ("gbk", "细胞", "基因"),
    ("big5", "細胞", "基因"),
    ("cp932", "表", "テスト"),  # The second byte of 表 is a backslash.
    ("cp949", "세포", "유전자"),
    ("cp866", "Клетка", "Ген"),
    ("cp852", "żółw", "mały"),
    ("cp852", "mały", "kot"),  # In code page 437 this is "maêy", which looks Western.
    ("cp857", "balık", "kedi"),
    ("cp850", "Rødgrød", "Æble"),
    ("cp850", "Öl", "élève"),
]


@pytest.fixture
def pack(tmp_path):
    """A zip without the UTF-8 flag, of two notes in UTF-8 that link to each other."""

    def pack(encoding, first, second, extra=lambda name: b""):
        class Unflagged(zipfile.ZipInfo):
            def _encodeFilenameFlags(self):
                return self.filename.encode(encoding, "replace"), self.flag_bits & ~UTF8_FLAG

        with zipfile.ZipFile(tmp_path / "a.zip", "w") as zipped:
            for name, other in ((first, second), (second, first)):
                member = Unflagged(f"{name}.md")
                member.extra = extra(member.filename)
                zipped.writestr(member, f"See [[{normalize('NFC', other)}]].")
        return tmp_path / "a.zip"

    return pack


def links(archive, **options):
    return {note.title: note.links for note in dewe.load_corpus(archive, **options).documents}


@pytest.mark.parametrize(
    ("encoding", "first", "second"),
    [("utf-8", "细胞", "基因"), ("utf-8", "Käse", "Ген"), ("cp437", "Café", "Größe"), ("cp932", "テスト", "ノート")],
)
def test_names_without_the_flag(pack, encoding, first, second):
    assert links(pack(encoding, first, second)) == {first: [second], second: [first]}


def test_the_accents_of_macos_are_joined(pack):
    assert links(pack("utf-8", "Cafe\u0301", "Tea")) == {"Café": ["Tea"], "Tea": ["Café"]}


@pytest.mark.parametrize(("encoding", "first", "second"), NAMES)
def test_another_code_page_must_be_named(pack, encoding, first, second):
    archive = pack(encoding, first, second)
    with pytest.raises(dewe.DeweError, match=r"names of the files in a\.zip are not in UTF-8\. Name their encoding"):
        links(archive)
    assert links(archive, encoding=encoding) == {first: [second], second: [first]}


def test_the_unicode_path_that_winrar_adds(pack):
    def extra(name):
        field = struct.pack("<BL", 1, zlib.crc32(name.encode("cp866"))) + name.encode()
        return struct.pack("<HH", 0x7075, len(field)) + field

    assert links(pack("cp866", "Кот", "Ген", extra)) == {"Кот": ["Ген"], "Ген": ["Кот"]}


def test_the_name_of_a_picture_does_not_matter(write, tmp_path):
    with tarfile.open(tmp_path / "a.tar", "w", format=tarfile.GNU_FORMAT) as tar:
        for name in ("\udcff\udc81.png", "Käse.md"):
            tar.add(write("x", "A food."), name)
    assert links(tmp_path / "a.tar") == {"Käse": []}


@pytest.mark.parametrize(("ending", "kind"), [("jex", "tar"), ("bear2bk", "zip"), ("textpack", "zip"), ("ZIP", "zip")])
def test_each_tools_ending(write, tmp_path, ending, kind):
    write("v/__MACOSX/Cat.textbundle/text.md", "Resources.")
    write("v/Cat.textbundle/text.md", "A pet.")
    packed = shutil.make_archive(tmp_path / "v", kind, tmp_path / "v")
    assert links(shutil.move(packed, tmp_path / f"a.{ending}")) == {"Cat": []}


def test_a_named_encoding_leaves_the_unicode_files_of_a_folder_or_an_archive_alone(write, tmp_path):
    write("v/new.md", "Käse ist gelb.")
    write("v/old.txt", "Käse ist gelb.".encode("cp850"))
    write("t/words.csv", "term,definition\nkäse,Käse ist gelb.\n")
    for source in (tmp_path / "v", shutil.make_archive(tmp_path / "t", "zip", tmp_path / "t")):
        assert {note.text for note in dewe.load_corpus(source, encoding="cp850").documents} == {"Käse ist gelb."}


def test_notions_parts_inside_a_zip(write, tmp_path):
    cat, dog = f"Cat {'a' * 32}.md", f"Dog {'b' * 32}.md"
    write(f"1/Export/{cat}", f"# Cat\n\nIt fears the [dog]({dog.replace(' ', '%20')}).")
    write(f"2/Export/{dog}", "# Dog\n\nIt barks.")
    for part in "12":
        shutil.make_archive(tmp_path / "parts" / f"Export-Part-{part}", "zip", tmp_path / part)
    assert links(shutil.make_archive(tmp_path / "Export", "zip", tmp_path / "parts")) == {"Cat": ["Dog"], "Dog": []}

    write("parts/Export-Part-2.zip", "cut short")
    with pytest.raises(dewe.DeweError, match=r"Could not read .*Export\.zip"):
        links(shutil.make_archive(tmp_path / "Export", "zip", tmp_path / "parts"))
