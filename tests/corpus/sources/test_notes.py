import io
import shutil
import tarfile
import zipfile

import pytest

import dewe_core as dewe

CAT = """---
aliases: [kitty, NO]
tags:
  - "#pets"
---
# Cat

A **small** pet that hunts [[wild/Mouse#Habits|mice]], fears the [dog](Big%20dog.md) and [[Ghost]].
![a photo](cat.png) ![[cat.png]] See [a site](https://example.org/a.md) or [[C#]].

```python
code = 1
```

| Prey | Note |
|---|---|
| [[Mouse\\|voles]] | rare |
"""


@pytest.fixture
def vault(write):
    write("vault/Cat.md", CAT)
    write("vault/wild/Mouse.txt", "A rodent that avoids every [[kitty]].")
    write("vault/Big dog.md", "---\ntitle: Dog\n---\nIt barks.")
    write("vault/.trash/Old.md", "Deleted.")
    return write("vault/C#.md", "A language.").parent


def test_notes_are_entries_with_their_markup_gone(vault):
    corpus = dewe.load_corpus(vault)
    notes = {each.title: each for each in corpus.documents}
    assert set(notes) == {"Cat", "Mouse", "Dog", "C#"}
    assert " ".join(notes["Cat"].text.split()) == (
        "A small pet that hunts mice, fears the dog and Ghost. See a site or C#. Prey Note voles rare"
    )
    assert (notes["Cat"].links, notes["Mouse"].links) == (["Mouse", "Dog", "C#"], ["Cat"])
    assert notes["Cat"].aliases == ["kitty", "NO"]
    assert (notes["Cat"].categories, notes["Mouse"].categories) == (["pets"], ["wild"])
    assert corpus.summary()["links_dangling"] == 1


@pytest.mark.parametrize("kind", ["zip", "gztar", "tar"])
def test_an_archive_gives_what_its_folder_does(vault, tmp_path, kind):
    archive = shutil.make_archive(tmp_path / "packed", kind, tmp_path, "vault")
    packed, unpacked = (sorted(dewe.load_corpus(each).documents, key=repr) for each in (archive, vault))
    assert packed == unpacked


@pytest.mark.parametrize("kind", ["zip", "gztar", "tar"])
def test_a_truncated_archive_is_refused(vault, tmp_path, kind):
    archive = tmp_path / shutil.make_archive(tmp_path / "packed", kind, vault)
    data = archive.read_bytes()
    archive.write_bytes(data[:5120] if kind == "tar" else data[:-30])
    with pytest.raises(dewe.DeweError, match=r"cut short|unexpected end"):
        dewe.load_corpus(archive)


@pytest.mark.parametrize("name", ["../escaped.md", "/escaped.md", "a\\..\\..\\escaped.md", "C:/escaped.md"])
def test_a_path_outside_the_archive_is_refused(tmp_path, name):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as zipped:
        zipped.writestr(name, "words")
    with tarfile.open(tmp_path / "a.tar", "w") as tar:
        tar.addfile(tarfile.TarInfo(name), io.BytesIO())
    for archive in ("a.zip", "a.tar"):
        with pytest.raises(dewe.DeweError, match="outside its own folder"):
            dewe.load_corpus(tmp_path / archive)


def test_one_markdown_file_is_running_text(load):
    assert [(each.title, each.text) for each in load("a.md", "# Head\n\n*Body* text")] == [
        ("", "Head"),
        ("", "Body text"),
    ]


def test_a_folder_without_notes_is_refused(tmp_path):
    with pytest.raises(dewe.DeweError, match=r"holds no \.md or \.txt notes"):
        dewe.load_corpus(tmp_path)
