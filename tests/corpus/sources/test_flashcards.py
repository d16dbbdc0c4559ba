import pytest

import dewe_core as dewe
from dewe_core.corpus.sources.glossary import UnclearColumnsError

CARDS = [("anvil", ["An iron block"]), ("bellows", ["A bag\nthat blows air"])]


def cards(documents):
    return [(each.title, each.definitions) for each in documents]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "anki.txt",
            "#separator:tab\n#html:true\n<b>anvil</b>\tAn&nbsp;iron block<img src='a.png'>\n"
            'bellows[sound:b.mp3]\t"<div class=""x"">A bag</div><div>that blows air</div>"\n',
        ),
        (
            "anki.csv",
            '#separator:Semicolon\n#html:false\n# A; note\nanvil;An iron block\nbellows;"A bag\nthat blows air"',
        ),
        (
            "named.txt",
            "#separator:|\n#columns:Meaning|Word\nAn iron block|anvil\nA bag<br>that blows air|bellows\n",
        ),
        ("quizlet.txt", "anvil\tAn iron block\nbellows\tA bag\nthat blows air"),
        ("mnemosyne.txt", "anvil\tAn iron block\nbellows\tA bag<br>that blows air\n"),
        ("sides.csv", "Front,Back\n<i>anvil</i>,An iron block\nbellows,A bag<br>that blows air\n"),
    ],
    ids=lambda value: value[:13],
)
def test_an_export_needs_no_options(load, name, content):
    assert cards(load(name, content)) == CARDS


def test_ankis_own_columns_clozes_and_picture_cards(write):
    corpus = dewe.load_corpus(
        write(
            "deck.txt",
            "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:7\n"
            '"#a1"\tBasic\tForge\tanvil\tAn iron block\t\ttools iron\n'
            "b2\tBasic (optional reversed card)\tForge::Air\t&lt;br&gt;\tA line break\ty\t\n"
            "c3\tCloze\tForge\t{{c1::<b>Tongs</b>::tool}} grip hot {{c2::iron}}.\t\t\t\n"
            "d4\tBasic\tForge\t<img src=a.png>\tA hammer\t\t\n",
        )
    )
    assert [(each.title, each.text, each.categories) for each in corpus.documents] == [
        ("anvil", "An iron block", ["tools", "iron"]),
        ("<br>", "A line break", ["Forge::Air"]),
        ("Tongs", "Tongs grip hot iron.", ["Forge"]),
        ("iron", "Tongs grip hot iron.", ["Forge"]),
    ]
    assert corpus.warnings == ["deck.txt: cards with no words on one side were skipped, at line 10."]


def test_angle_brackets_that_are_no_formatting_stay(load):
    quizlet = "<b>\tMakes text bold\nList<int>\tA list of whole numbers\n"
    assert [each.title for each in load("quizlet.txt", quizlet)] == ["<b>", "List<int>"]
    assert load("anki.txt", "#html:false\n<b>x</b>\tBold x\n")[0].title == "<b>x</b>"


def test_other_fields_are_reported_and_can_be_named(write):
    file = write("deck.txt", "#separator:tab\n猫[ねこ]\tneko\tcat\n")
    assert "more fields, at line 2" in dewe.load_corpus(file).warnings[0]
    assert cards(dewe.load_corpus(file, columns="term=1,definition=3").documents) == [("猫", ["cat"])]


@pytest.mark.parametrize(
    "content", ["gato\tˈɡato\tcat\nperro\tˈpero\tdog\n", "#html:true\n1\tgato\tcat\n2\tperro\tdog\n"]
)
def test_unclear_fields_are_never_guessed(load, content):
    with pytest.raises(UnclearColumnsError):
        load("deck.txt", content)


@pytest.mark.parametrize(
    "text", ["\tAn indented line.\n\tAnd another.\n", "1\tIn the beginning.\n2\tAnd then.\n", "#notes\nSome text.\n"]
)
def test_text_with_tabs_is_still_text(load, text):
    assert not any(each.title for each in load("t.txt", text))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("d.txt", "#separator:wave\na~b\n", "is none of tab"),
        ("d.txt", "#separator:comma\na\tb\n", "Check its separator"),
        ("d.txt", "#tags column:last\na\tb\n", "needs the number of a column"),
        ("d.apkg", "PK", "Notes in Plain Text"),
    ],
)
def test_errors(load, name, content, cause):
    with pytest.raises(dewe.DeweError, match=cause):
        load(name, content)
