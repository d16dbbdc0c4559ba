"""The game's first tries as a set of descriptions for Evaluate."""

import re
from contextlib import suppress
from pathlib import Path

from dewe_core.classroom import game_store
from dewe_core.classroom.game import first_tries
from dewe_core.classroom.game_store import Round
from dewe_core.corpus.identity import Identity
from dewe_core.errors import DeweError
from dewe_core.evaluation import descriptions


def export(corpus: Identity) -> tuple[str, int]:
    """Write the first tries of every round on a corpus, with no nicknames. Returns the set's name and size."""
    return _write(corpus, _exported_file(corpus) or descriptions.free_file(descriptions.own_folder(), _name(corpus)))


def remove(played: Round, submission_ids: list[int] | None) -> None:
    """Remove some submissions, or else the whole round. They are removed from an exported set too."""
    exported = _exported_file(played.corpus)
    if submission_ids is None:
        game_store.remove_round(played.id)
    else:
        game_store.remove_submissions(submission_ids)
    if exported:
        _write(played.corpus, exported)


def _write(corpus: Identity, file: Path) -> tuple[str, int]:
    if rows := _rows(corpus):
        descriptions.write_set(file, rows, descriptions.Owners([corpus], from_game=True))
    else:
        descriptions.delete_set(file)
    return file.stem, len(rows)


def _rows(corpus: Identity) -> list[tuple[str, str]]:
    rounds = [each for each in reversed(game_store.rounds()) if each.corpus.matches(corpus)]
    tries = first_tries([each for played in rounds for each in game_store.submissions(played.id)])
    # Marks before the first word mean nothing to a model, and a spreadsheet would take them for a formula.
    return list(dict.fromkeys((each.term, re.sub(r"^[\s=+\-@＝＋－＠]+", "", each.description)) for each in tries))


def _exported_file(corpus: Identity) -> Path | None:
    """The file that the game exported, if any. Version 1 kept no record of its exports, so their rows identify them."""
    for name, file in descriptions.description_sets(corpus).items():
        if file.parent != descriptions.own_folder():
            continue
        if owners := descriptions.owners_of(file):
            if owners.from_game:
                return file
        elif name == _name(corpus):
            with suppress(DeweError):
                read = descriptions.read_descriptions(file)
                if set(zip(read.targets, read.texts, strict=True)) <= set(_rows(corpus)):
                    return file
    return None


def _name(corpus: Identity) -> str:
    return f"{Path(corpus.label).name}-class"
