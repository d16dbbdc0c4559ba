"""An SQLite file in DEWE_HOME that knows its format version."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dewe_core import paths
from dewe_core.errors import DeweError
from dewe_core.io.storage import require_known_version


@dataclass(frozen=True)
class Database:
    name: str
    steps: tuple[str, ...]
    """The SQL that makes version 1, and then each version from the one before."""

    @property
    def file(self) -> Path:
        return paths.home() / self.name

    def query(self, sql: str, *values: object) -> list[Any]:
        """Reading creates no file."""
        if not self.file.exists():
            return []
        with self.transaction() as database:
            return database.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.file)) as database, database:
                if self._version(database) < len(self.steps):
                    self._migrate(database)
                # What the teacher removes must not linger in the file.
                database.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
                yield database
        except (sqlite3.Error, OSError) as error:
            raise DeweError(f"Could not use {self.file}: {error}.") from error

    def _version(self, database: sqlite3.Connection) -> int:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        require_known_version(self.file, version, len(self.steps))
        return version

    def _migrate(self, database: sqlite3.Connection) -> None:
        database.execute("BEGIN IMMEDIATE")
        # Another visitor may have got there first.
        for statement in ";".join(self.steps[self._version(database) :]).split(";"):
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {len(self.steps)}")
        database.commit()
