"""What makes two corpora one and the same, so that test sets, notes and games stay with the right one."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dewe_core import paths
from dewe_core.corpus.edits import unedited
from dewe_core.io.storage import UNREADABLE, whole_file


class Identity(NamedTuple):
    """A corpus together with its revisions and its edited copies."""

    label: str
    keys: tuple[str, ...] = ()
    """The fingerprint of its content, which survives a move, and a hash of its source, which survives a revision."""

    @classmethod
    def of(cls, name: str, origin: Mapping[str, str], fingerprint: str) -> Identity:
        if name != unedited(name):
            with suppress(*UNREADABLE):
                return cls.parse(json.loads(_record_of(name).read_bytes()))
            return cls(unedited(name))
        files = json.dumps([origin.get("source"), origin.get("glossary")])
        source = hashlib.sha256(files.encode()).hexdigest() if origin else ""
        return cls(name, tuple(filter(None, (fingerprint, source))))

    @classmethod
    def parse(cls, stored: list[str | list[str]]) -> Identity:
        """Rebuild an identity from its JSON form."""
        label, keys = stored
        return cls(str(label), tuple(keys))

    def matches(self, other: Identity) -> bool:
        """Whether two corpora are the same.

        For imported vectors and version 1 data, only the labels can be compared.
        """
        return not set(self.keys).isdisjoint(other.keys) if self.keys and other.keys else self.label == other.label

    def pass_on(self, edit: str) -> None:
        """Record that the corpus called `edit` is an edited copy of this one."""
        with whole_file(_record_of(edit)) as draft:
            draft.write_text(json.dumps(self))


def _record_of(edit: str) -> Path:
    return paths.own_corpora() / ".originals" / f"{Path(edit).name}.json"
