"""The user's puzzles, kept in one SQLite file so that they outlive the page and the server."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

_SCHEMA = """
CREATE TABLE IF NOT EXISTS puzzles (
    id TEXT PRIMARY KEY, tab TEXT, serial INTEGER, saved REAL, summary TEXT, work TEXT
)
"""


class Revision(BaseModel):
    """Names one save: the browser tab that made it, and that tab's count of its saves."""

    model_config = ConfigDict(extra="forbid")

    tab: str = Field(max_length=64)
    serial: int = Field(ge=0, lt=2**53)


class Save(BaseModel):
    model_config = ConfigDict(extra="forbid")

    base: Revision | None
    """The last revision that this tab saw, or None for a new puzzle."""
    revision: Revision
    summary: dict[str, str] = Field(max_length=10)
    """What the list of puzzles shows."""
    work: dict[str, Any]
    """The page's own state. The server does not look inside it."""


class Library:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path = folder / "puzzles.sqlite"
        with self._transaction() as database:
            database.execute(_SCHEMA)

    def summaries(self) -> list[dict[str, Any]]:
        """Of every puzzle, the most recently saved first."""
        with self._transaction() as database:
            rows = database.execute("SELECT id, saved, summary FROM puzzles ORDER BY saved DESC")
            return [json.loads(summary) | {"id": key, "saved": at} for key, at, summary in rows]

    def load(self, key: str) -> dict[str, Any] | None:
        with self._transaction() as database:
            query = "SELECT tab, serial, work FROM puzzles WHERE id = ?"
            row = database.execute(query, [key]).fetchone()
        if row is None:
            return None
        return {"revision": {"tab": row[0], "serial": row[1]}, "work": json.loads(row[2])}

    def save(self, key: str, save: Save) -> bool:
        """Store the puzzle, unless that would overwrite what another tab has saved."""
        new = save.revision
        with self._transaction() as database:
            database.execute("BEGIN IMMEDIATE")
            row = database.execute("SELECT tab, serial FROM puzzles WHERE id = ?", [key]).fetchone()
            stored = Revision(tab=row[0], serial=row[1]) if row else save.base
            if stored and stored.tab == new.tab:
                if stored.serial > new.serial:  # This tab's next save has overtaken this one.
                    return True
            elif stored != save.base:
                return False
            database.execute(
                "REPLACE INTO puzzles VALUES (?, ?, ?, ?, ?, ?)",
                [
                    key,
                    new.tab,
                    new.serial,
                    time.time(),
                    *map(json.dumps, (save.summary, save.work)),
                ],
            )
        return True

    def delete(self, key: str) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM puzzles WHERE id = ?", [key])

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path)) as database, database:
            yield database
