"""Finding damage. SQLite checks a journal's pages and indexes, and knows nothing of what a row should hold."""

import json
import sqlite3
from collections.abc import Callable

from parlour.protocol.competitions import Format
from parlour.store.errors import JournalDamaged
from parlour.store.events import MOVE_COLUMNS, WITH_CHECKSUMS, checked_outcome
from parlour.store.games import GAME_COLUMNS, is_sound_game
from parlour.store.schema import check_columns

# Rows are only ever added to these. The other tables are small.
GROWING = ("events", "table_files", "checksums")
_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("settings", "dials", "slides"), json.loads),
    "format": Format.model_validate_json,
}
_FIRST_WITH_CHECKSUMS = 4


def check(database: sqlite3.Connection) -> None:
    """Reads the whole file. Raises JournalDamaged."""
    [[verdict]] = database.execute("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise JournalDamaged(verdict.splitlines()[-1])
    check_columns(database)
    check_small_tables(database)


def check_small_tables(database: sqlite3.Connection) -> None:
    """Players, seats, tournaments and the like, whose damage belongs to no one game. Raises JournalDamaged."""
    for [name] in database.execute("SELECT name FROM main.sqlite_master WHERE type = 'table'").fetchall():
        if name in GROWING:
            continue
        # Text that is not UTF-8 raises as it is read.
        rows = database.execute(f"SELECT {'table_id, kind' if name == 'games' else '*'} FROM main.{quoted(name)}")
        readers = {place: _READERS[column[0]] for place, column in enumerate(rows.description) if column[0] in _READERS}
        try:
            for row in rows:
                for place, read in readers.items():
                    if row[place] is not None:
                        read(row[place])
        except (ValueError, TypeError) as error:
            raise JournalDamaged(f"a row of {name} cannot be read") from error


def quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def damaged_games(database: sqlite3.Connection) -> set[int]:
    """Those that cannot be read, in a file whose pages are sound. An older journal has no checksums to go by."""
    games = database.execute(f"SELECT id, {GAME_COLUMNS} FROM games")
    damaged = {game_id for game_id, *columns in games if not is_sound_game(*columns)}
    [[version]] = database.execute("PRAGMA user_version")
    if version >= _FIRST_WITH_CHECKSUMS:
        query = f"SELECT game, {MOVE_COLUMNS} FROM {WITH_CHECKSUMS} WHERE move IS NOT NULL"
        for game_id, *columns in database.execute(query):
            try:
                checked_outcome(*columns)
            except JournalDamaged:
                damaged.add(game_id)
    return damaged
