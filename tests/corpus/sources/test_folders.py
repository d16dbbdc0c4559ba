import shutil

import pytest

import dewe_core as dewe

CAT, DOG = '{"title": "cat", "text": "A pet."}\n', '{"title": "dog", "text": "A friend."}\n'
TABLE = "term,definition\ncat,A pet.\ndog,A friend.\n"


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    "files",
    [
        {"corpus.jsonl": CAT + DOG},
        {"pets.csv": TABLE, "LICENSE.txt": "Free", "metadata.json": "{}"},
        {"corpus.csv": TABLE, "scores.csv": "a,b\n1,2\n"},
        {"b.tsv": "term\tdefinition\ndog\tA friend.", "a.tsv": "term\tdefinition\ncat\tA pet."},
        {"data/part-0.jsonl": CAT, "data/part-1.jsonl": DOG},
    ],
)
def test_a_readme_does_not_hide_the_corpus(write, files, packed):
    folder = write("set/README.md", "About this").parent
    for name, content in files.items():
        write(f"set/{name}", content)
    source = shutil.make_archive(str(folder), "zip", folder) if packed else folder
    assert [each.title for each in dewe.load_corpus(source).documents] == ["cat", "dog"]


def test_notes_stay_notes_and_a_table_among_them_is_reported(write):
    write("vault/pets.csv", TABLE)
    corpus = dewe.load_corpus(write("vault/Fox.md", "A wild animal.").parent)
    assert [each.title for each in corpus.documents] == ["Fox"]
    assert "without pets.csv" in corpus.warnings[0]


def test_a_table_and_a_text_are_not_chosen_between(write):
    write("set/a.csv", TABLE)
    with pytest.raises(dewe.DeweError, match=r"several files .*a\.csv, b\.txt"):
        dewe.load_corpus(write("set/b.txt", "Some text.").parent)
