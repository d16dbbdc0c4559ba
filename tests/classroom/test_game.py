import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

import dewe_core as dewe
from dewe_core.classroom import game, game_board, game_export, game_store
from dewe_core.classroom.game_store import Judge, Round, Submission
from dewe_core.corpus.identity import Identity
from dewe_core.errors import DeweError
from dewe_core.evaluation.descriptions import description_sets, read_descriptions
from dewe_core.runs import evaluations

JUDGES = [Judge("DEWE", "#0072B2", "dewe", "cosine"), Judge("Best answer", "#8A8F98", "dewe", "best")]


class Table:
    """A dealt game whose clock moves only when told."""

    def __init__(self, space, terms=("violin", "musical instrument")):
        self.time = 0
        self.game = game.Game(lambda run: space, lambda: self.time)
        self.game.deal(terms, JUDGES)

    def play(self, description, player="a", term="violin", nickname=None, after=60):
        self.time += after
        return self.game.submit(1, player, player if nickname is None else nickname, term, description)


@pytest.fixture
def table(home, primer_space):
    return Table(primer_space)


def test_ranks_are_those_of_a_lookup(table, primer_space):
    text = "strings played with a bow"
    table.play(text)
    lists = [list(primer_space.lookup(text, 400, method=judge.method)["term"]) for judge in JUDGES]
    assert game_store.submissions(1)[0].ranks == [terms.index("violin") + 1 for terms in lists]


@pytest.mark.parametrize("word", ["violin", "VIOLINS", "violin's", "vioiln", "vio\N{ZERO WIDTH SPACE}lin"])
def test_the_name_is_refused_in_any_form(table, word):
    with pytest.raises(DeweError, match="gives the name away"):
        table.play(f"a small {word} with strings")
    assert not game_store.submissions(1)


def test_part_of_a_name_is_refused(table):
    with pytest.raises(DeweError, match="“instruments” gives"):
        table.play("instruments in a band", term="musical instrument")


def test_an_alias_is_refused_but_not_a_little_word_of_the_name(home, corpus_from):
    corpus = corpus_from(
        {"title": "Bank of England", "aliases": ["Threadneedle"], "text": "the keeper of gold and of money"},
        {"title": "gold", "text": "a metal kept at [[Threadneedle]] as money"},
    )
    table = Table(dewe.train(corpus, "dewe", dim=8, min_count=1, epochs=1, threads=1), ["bank of england"])
    with pytest.raises(DeweError, match="gives the name away"):
        table.play("money at Threadneedle", term="Bank of England")
    table.play("keeper of money", term="Bank of England")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"description": "bow " * 51}, "description of 1 to 200"),
        ({"description": " \n"}, "description of 1 to 200"),
        ({"description": "zzzq"}, "No word"),
        ({"description": "bow", "nickname": ""}, "nickname of 1 to 20"),
        ({"description": "bow", "nickname": "n" * 21}, "nickname of 1 to 20"),
        ({"description": "bow", "term": "piano"}, "round is over"),
    ],
)
def test_bad_submissions_are_refused(table, fields, message):
    with pytest.raises(DeweError, match=message):
        table.play(**fields)
    assert not game_store.submissions(1)


def test_a_player_has_a_rate_three_tries_and_a_nickname_of_their_own(table):
    table.play("bow", nickname="Ada")
    with pytest.raises(DeweError, match="again in 3 s"):
        table.play("wood", nickname="Eve", after=2)
    with pytest.raises(DeweError, match="Someone else"):
        table.play("wood", "b", nickname="ada")
    table.play("wood")
    table.play("strings", after=5)
    with pytest.raises(DeweError, match="3 tries"):
        table.play("wood")


def test_the_class_has_a_rate_and_a_round_has_a_size(table, monkeypatch):
    monkeypatch.setattr(game, "MOST_A_MINUTE", 5)
    monkeypatch.setattr(game, "MOST_A_ROUND", 6)

    def play(player):
        with suppress(DeweError):
            table.play(f"bow {player}", str(player), after=0)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(play, range(30)))
    assert len(game_store.submissions(1)) == 5
    table.play("bow", "late", after=61)
    with pytest.raises(DeweError, match="full"):
        table.play("wood", "later")


def test_dealing_checks_the_terms_and_ends_the_round_before(table):
    for terms, message in [([], "from 1 to"), (["the"], "no entry"), (["zzzq"], "not in the vocabulary")]:
        with pytest.raises(DeweError, match=message):
            table.game.deal(terms, JUDGES)
    table.game.deal(["Violin"], JUDGES)
    assert game_store.rounds()[0].terms == ["violin"]
    with pytest.raises(DeweError, match="round is over"):
        table.play("bow")


def test_the_export_has_first_tries_and_forgets_what_is_removed(table, primer_space):
    for player, text in [("a", '"a bow\tand strings'), ("a", "second try"), ("b", "=rude words")]:
        table.play(text, player)
    assert game_export.export(primer_space.provenance.identity) == ("primer-class", 2)
    file = description_sets("primer")["primer-class"]
    assert read_descriptions(file).texts == ['"a bow and strings', "rude words"]

    game_export.remove(game_store.rounds()[0], [3])
    assert read_descriptions(file).texts == ['"a bow and strings']
    assert b"rude" not in game_store.DATABASE.file.read_bytes()
    game_export.remove(game_store.rounds()[0], None)
    assert not file.exists() and not game_store.submissions(1)


def test_the_board_by_hand():
    played = Round(1, Identity("primer"), ["x", "y"], JUDGES)
    tries = [("a", "x", [11, 10]), ("a", "x", [1, 2]), ("b", "x", [1, 1]), ("a", "y", [30, 1])]
    submissions = [Submission(1, player, player.upper(), term, "", ranks) for player, term, ranks in tries]
    assert game_board.players(submissions).to_numpy().tolist() == [["A", 4 + 3, 2], ["B", 6, 1]]
    measures = game_board.models(played, submissions).to_numpy().tolist()
    assert measures == [["DEWE", 1 / 3, 1 / 3, 11], ["Best answer", 2 / 3, 1, 1]]


def test_a_version_1_database_opens(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "game-v1.sqlite", game_store.DATABASE.file)
    assert game_store.rounds() == [Round(1, Identity("primer"), ["violin", "ice cream"], JUDGES)]
    assert game_store.submissions(1)[0] == Submission(1, "p1", "Zoë", "violin", "held under the chin", [4, 1], 1)
    assert game_export.export(Identity("primer")) == ("primer-class", 2)


def test_a_version_1_export_is_still_the_games_and_a_users_file_of_that_name_is_not(home):
    (home / "descriptions").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "game-v1.sqlite", game_store.DATABASE.file)
    file, played = home / "descriptions" / "primer-class.tsv", game_store.rounds()[0]
    file.write_text("target\tdescription\nviolin\tmy own words\n")
    assert game_export.export(played.corpus) == ("primer-class-2", 2)
    (home / "descriptions" / "primer-class-2.tsv").unlink()
    game_export.remove(played, [2])
    assert read_descriptions(file).texts == ["my own words"]

    file.write_text("target\tdescription\nviolin\theld under the chin\n")
    game_export.remove(played, None)
    assert not file.exists()


def test_an_upload_called_class_survives_the_game(table, primer_space):
    upload = SimpleNamespace(name="class.csv", getvalue=lambda: b"target,description\nviolin,my own words\n")
    name = evaluations.add_descriptions([upload], [primer_space])
    table.play("bow")
    game_export.export(game_store.rounds()[0].corpus)
    game_export.remove(game_store.rounds()[0], None)
    assert read_descriptions(description_sets(primer_space.provenance.identity)[name]).texts == ["my own words"]


@pytest.mark.parametrize("text", ["TCP over IP", "ip and tcp rules", "the TCPIP rules", "t c p i p", "inter net rules"])
def test_a_name_is_refused_in_pieces(home, corpus_from, text):
    corpus = corpus_from(
        {"title": "TCP/IP", "aliases": ["Internet"], "text": "the rules over which a net talks"},
        {"title": "TCP", "text": "rules for streams"},
    )
    table = Table(dewe.train(corpus, "dewe", dim=8, epochs=1, threads=1), ["TCP/IP"])
    with pytest.raises(DeweError, match="gives the name away"):
        table.play(text, term="TCP/IP")
    table.play("rules of a net", term="TCP/IP")


def test_descriptions_are_hidden_until_a_first_try_and_cannot_be_copied(table):
    def seen_by(player):
        return list(game_board.descriptions(game_store.rounds()[0], game_store.submissions(1), player)["description"])

    text = "wooden strings played with a bow under the chin"
    table.play(text, "a")
    table.play("it makes tunes", "b", "musical instrument")
    assert seen_by("b") == ["it makes tunes", game_board.HIDDEN] and seen_by(None) == ["it makes tunes", text]
    with pytest.raises(DeweError, match="sent that already"):
        table.play(text.upper() + "!", "b")
    table.play("strings", "b")
    assert seen_by("b")[-1] == text
    with pytest.raises(DeweError, match="sent that already"):
        table.play(text + " too", "b")


def test_two_corpora_of_one_name_do_not_judge_together(home, tmp_path):
    spaces = {}
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (file := tmp_path / folder / "glossary.csv").write_text(f"term,definition\ncat,a pet {folder}\ndog,a pet\n")
        spaces[folder] = dewe.train(dewe.load_corpus(file), "dewe", dim=8, epochs=1, threads=1)
    with pytest.raises(DeweError, match="one corpus"):
        game.Game(spaces.get).deal(["cat"], [Judge("", "", run, "cosine") for run in spaces])


def test_a_newer_or_damaged_database_is_named_and_left_alone(table):
    with closing(sqlite3.connect(game_store.DATABASE.file)) as database:
        database.execute("PRAGMA user_version = 3")
    with pytest.raises(DeweError, match="format version 3"):
        game_store.rounds()
    game_store.DATABASE.file.write_text("not a database")
    with pytest.raises(DeweError, match=r"game\.sqlite"):
        table.game.deal(["violin"], JUDGES)
    assert game_store.DATABASE.file.read_text() == "not a database"
