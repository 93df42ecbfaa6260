"""Each game's rules, teams and score. What happened in it is in `events`."""

import json
from typing import NamedTuple

from pydantic import ValidationError

from parlour.protocol.events import Teams
from parlour.protocol.message import Json
from parlour.protocol.states import Settings, TeamsView, teams_view
from parlour.store.database import Database
from parlour.store.errors import GameDamaged
from parlour.store.packing import to_text

# What `is_sound_game` takes. As bytes, since damaged text may not be UTF-8.
GAME_COLUMNS = "CAST(teams AS BLOB), CAST(settings AS BLOB), CAST(winner AS BLOB)"


def is_sound_game(teams: bytes, settings: bytes, winner: bytes | None) -> bool:
    try:
        Teams.model_validate_json(teams)
        json.loads(settings)
    except (ValueError, TypeError):
        return False
    return winner in (None, b"home", b"away")


def listed_teams(stored: bytes) -> TeamsView:
    """Nameless if they are damaged, so that one game never spoils a list."""
    try:
        return teams_view(Teams.model_validate_json(stored))
    except ValidationError:
        return teams_view(Teams())


class StoredGame(NamedTuple):
    table_id: str
    kind: str
    settings: Settings
    table_file: str  # its text
    teams: str  # JSON
    played_at: float
    is_finished: bool


class Progress(NamedTuple):
    """What a play can change."""

    teams: str  # JSON
    played_at: float
    home: int
    away: int
    winner: str | None
    is_over: bool


class ShelvedRow(NamedTuple):
    game_id: int
    teams: bytes  # for `listed_teams`
    home: int
    away: int


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._working_version = self._committed_version = 0
        self._working_revision = self.results_revision = 0  # like `results_version`, but not when a game merely ends

    @property
    def results_version(self) -> int:
        """A key for caches: it changes whenever a game ends, or a finished one or its players are altered."""
        return self._working_version if self._database.is_writer else self._committed_version

    def touch_results(self, *, only_adds: bool = False) -> None:
        """`only_adds` says that a game has just ended, and that every earlier result stands."""
        if not only_adds:
            self._working_revision += 1
        self._next_version()
        self._database.on_rollback(self._next_version)
        self._database.after_commit(self._commit_version)

    def _next_version(self) -> None:
        self._working_version += 1

    def _commit_version(self) -> None:
        self.results_revision = self._working_revision
        self._committed_version = self._working_version

    def next_id(self) -> int:
        return int(self._database.execute("SELECT coalesce(max(id), 0) + 1 FROM games")[0][0])

    def get(self, game_id: int) -> StoredGame | None:
        """Raises GameDamaged."""
        row = self._database.execute(
            f"SELECT table_id, kind, text, played_at, finished, {GAME_COLUMNS} FROM games "
            "JOIN table_files ON table_files.id = table_file WHERE games.id = ?",
            (game_id,),
        ).fetchone()
        if not row:
            return None
        table_id, kind, table_file, played_at, finished, teams, settings, winner = row
        if not is_sound_game(teams, settings, winner):
            raise GameDamaged(game_id)
        is_finished = finished is not None
        return StoredGame(table_id, kind, json.loads(settings), table_file, teams.decode(), played_at, is_finished)

    def exists(self, game_id: int) -> bool:
        return bool(self._database.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)))

    def add(self, game_id: int, table_id: str, kind: str, settings: Settings, table_file: str, at: float) -> None:
        self._database.execute("INSERT OR IGNORE INTO table_files (text) VALUES (?)", (table_file,))
        self._database.execute(
            "INSERT INTO games (id, table_id, kind, settings, teams, started_at, played_at, doubles, table_file) "
            "SELECT ?, ?, ?, ?, '{}', ?, ?, ?, id FROM table_files WHERE text = ?",
            (game_id, table_id, kind, to_text(settings), at, at, "doubles" in settings, table_file),
        )

    def update(self, game_id: int, progress: Progress, seq: int) -> None:
        """It comes off the shelf. `seq` is the event that did this. A game that stays finished keeps its date."""
        self._database.execute(
            "UPDATE games SET teams = ?, played_at = CASE WHEN finished AND ? THEN played_at ELSE ? END, "
            "home = ?, away = ?, winner = ?, shelved = NULL, "
            "finished = CASE WHEN ? THEN coalesce(finished, ?) END WHERE id = ?",
            (progress.teams, progress.is_over, *progress[1:], seq, game_id),
        )

    def rename_team(self, game_id: int, side: str, name: str, key: str = "name") -> None:
        """`key` is `partner` for the second of a pair."""
        query = "UPDATE games SET teams = json_set(teams, ?, ?) WHERE id = ? AND json_valid(teams)"
        self._database.execute(query, (f"$.{side}.{key}", name, game_id))
        self.touch_results()

    def set_struck(self, game_id: int, is_struck: bool) -> None:
        self._database.execute("UPDATE games SET struck = ? WHERE id = ?", (is_struck, game_id))
        self.touch_results()

    def is_struck(self, game_id: int) -> bool:
        return bool(self._database.execute("SELECT 1 FROM games WHERE id = ? AND struck", (game_id,)))

    def shelve(self, game_id: int, seq: int) -> None:
        self._database.execute("UPDATE games SET shelved = ? WHERE id = ?", (seq, game_id))

    def shelved(self, table_id: str, most: int) -> list[ShelvedRow]:
        """Latest first."""
        query = (
            "SELECT id, CAST(teams AS BLOB), home, away FROM games WHERE table_id = ? AND shelved IS NOT NULL "
            "ORDER BY shelved DESC LIMIT ?"
        )
        return list(map(ShelvedRow._make, self._database.execute(query, (table_id, most))))

    def is_shelved(self, table_id: str, game_id: int) -> bool:
        query = "SELECT 1 FROM games WHERE id = ? AND table_id = ? AND shelved IS NOT NULL"
        return bool(self._database.execute(query, (game_id, table_id)))

    def last_settings(self, table_id: str) -> Json:
        """The kind and settings of a table's latest game, as `new_game` takes them, less whether it was doubles.

        Games against the computer have rules of their own, so they count only while it has a seat, and then alone.
        """
        query = """
            SELECT kind, json_remove(settings, '$.doubles') FROM games WHERE table_id = :id AND json_valid(settings)
            AND EXISTS (SELECT 1 FROM lineups WHERE game = games.id AND computer IS NOT NULL)
              = EXISTS (SELECT 1 FROM seats WHERE table_id = :id AND computer IS NOT NULL)
            ORDER BY id DESC LIMIT 1
        """
        row = self._database.execute(query, {"id": table_id}).fetchone()
        return {"game": row[0], **json.loads(row[1])} if row else {}
