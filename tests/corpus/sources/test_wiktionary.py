import gzip
import json

import pytest

import dewe_core as dewe


def word(name, code, pos, *senses, **fields):
    return {"word": name, "lang_code": code, "pos": pos, "senses": list(senses), **fields}


RECORDS = [
    {"title": "chât", "redirect": "chat", "pos": "hard-redirect"},
    word("chat", "en", "verb", {"glosses": ["Bavarder."]}),
    word(
        "chat",
        "fr",
        "noun",
        {"glosses": ["Petit félin."], "examples": [{"text": "Le chat dort."}], "topics": ["zoology"]},
        {"glosses": ["Petit félin.", "Son mâle."], "links": [["doux", "doux#French"]]},
    ),
    word("chats", "fr", "noun", {"glosses": ["Pluriel de chat."], "form_of": [{"word": "chat"}]}),
    word("doux", "fr", "adj", {"glosses": ["Agréable au toucher."]}, {"tags": ["no-gloss"]}),
    word("douce", "fr", "adj", {"glosses": ["Féminin de doux."]}, form_of=[{"word": "doux"}]),
    word("doux", "fr", "adv", {"glosses": ["Sans bruit."]}),
]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


def test_senses_parts_of_speech_and_forms_of_the_main_language(write):
    corpus = dewe.load_corpus(write("fr-extract.jsonl.gz", gzip.compress(LINES.encode())))
    assert corpus.entries.definitions == ["Petit félin.", "Son mâle.", "Agréable au toucher.", "Sans bruit."]
    assert corpus.entries.parts_of_speech == ["noun", "noun", "adjective", "adverb"]
    chat, doux, _ = corpus.documents
    assert (chat.aliases, chat.categories, chat.links) == (["chât", "chats"], ["zoology"], ["doux"])
    assert (doux.aliases, corpus.lexicon.language) == (["douce"], "french")
    assert chat.text.endswith("Le chat dort.")
    assert "1 in other languages were skipped" in corpus.warnings[0]


def test_another_language_can_be_named(load):
    assert [each.text for each in load("w.jsonl", LINES, language="en")] == ["Bavarder."]
    with pytest.raises(dewe.DeweError, match="no words in German"):
        load("w.jsonl", LINES, language="de")


@pytest.mark.parametrize("line", ['{"word": "a", "senses": ["b"]}', '{"word": 1, "senses": []}', "[]", '{"word": "cu'])
def test_a_bad_line_is_named(load, line):
    with pytest.raises(dewe.DeweError, match=r"w\.jsonl, line 8: "):
        load("w.jsonl", LINES + line)
