"""The journal's tables, and bringing an older file up to date."""

import functools
import sqlite3
from collections.abc import Callable
from contextlib import closing

from parlour.errors import InputError
from parlour.store.errors import JournalDamaged
from parlour.store.migration_3 import record_fixtures
from parlour.store.migration_4 import add_checksums

# "Parl": tells a journal from any other SQLite file.
APPLICATION_ID = 0x5061726C

# The schema version is the number of these that have been run. Only ever add to the end.
# A function must not call `executescript`, which commits.
MIGRATIONS: tuple[str | Callable[[sqlite3.Connection], None], ...] = (
    """
    CREATE TABLE table_files (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        table_id TEXT NOT NULL,
        kind TEXT NOT NULL,
        settings TEXT NOT NULL,
        table_file INTEGER NOT NULL REFERENCES table_files,
        teams TEXT NOT NULL,
        started_at REAL NOT NULL,
        played_at REAL NOT NULL,
        home INTEGER NOT NULL DEFAULT 0,
        away INTEGER NOT NULL DEFAULT 0,
        winner TEXT,
        finished INTEGER,  -- the event that ended it, so results keep their order whatever the clock does
        shelved INTEGER    -- the event that shelved it
    );
    CREATE INDEX shelved_games ON games (table_id, shelved) WHERE shelved IS NOT NULL;
    CREATE TABLE events (
        seq INTEGER PRIMARY KEY,
        table_id TEXT NOT NULL,
        source TEXT NOT NULL,
        event_id TEXT NOT NULL,
        at REAL NOT NULL,
        event TEXT NOT NULL,
        refused TEXT,
        game INTEGER REFERENCES games,
        seed INTEGER,
        move TEXT,  -- open, step, undo or redo; null if the game's timeline did not change
        ruling TEXT,
        state TEXT,
        UNIQUE (table_id, source, event_id)
    );
    CREATE INDEX events_of_a_game ON events (game) WHERE game IS NOT NULL;
    CREATE TABLE tables (table_id TEXT PRIMARY KEY, game INTEGER REFERENCES games, play TEXT NOT NULL, dials TEXT);
    CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        name_key TEXT UNIQUE,
        token_hash TEXT UNIQUE,  -- null while no phone holds the name
        color TEXT,
        logo TEXT,
        removed INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE seats (
        table_id TEXT NOT NULL,
        side TEXT NOT NULL,
        player INTEGER REFERENCES players,
        computer TEXT,
        holder INTEGER REFERENCES players,  -- whose phone acts for the seat
        PRIMARY KEY (table_id, side)
    );
    CREATE TABLE lineups (
        game INTEGER NOT NULL REFERENCES games,
        side TEXT NOT NULL,
        player INTEGER REFERENCES players,
        computer TEXT,
        PRIMARY KEY (game, side)
    );
    CREATE INDEX games_of_a_player ON lineups (player);
    CREATE TABLE screens (number TEXT PRIMARY KEY, token_hash TEXT NOT NULL UNIQUE);
    CREATE TABLE queue (place INTEGER PRIMARY KEY, player INTEGER NOT NULL UNIQUE REFERENCES players);
    CREATE TABLE tournaments (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        settings TEXT NOT NULL,
        first_game INTEGER,  -- the lowest id that one of its games can have; null while players sign up
        closed_at INTEGER    -- the lowest that none can have; null until the owner puts it away
    );
    CREATE TABLE entrants (
        tournament INTEGER NOT NULL REFERENCES tournaments,
        player INTEGER NOT NULL REFERENCES players,
        seed INTEGER,
        withdrawn INTEGER NOT NULL DEFAULT 0,
        UNIQUE (tournament, player)
    );
    """,
    # It takes the place of `ruling` and `state`. Rows that are already there stay as they are.
    "ALTER TABLE events ADD COLUMN packed BLOB;",
    record_fixtures,
    add_checksums,
    """
    CREATE TABLE drills (
        id INTEGER PRIMARY KEY,
        table_id TEXT NOT NULL,
        is_real INTEGER NOT NULL,
        table_file INTEGER NOT NULL REFERENCES table_files,
        kind TEXT NOT NULL,
        player INTEGER REFERENCES players,
        played_at REAL NOT NULL,
        score INTEGER NOT NULL DEFAULT 0,
        slides TEXT NOT NULL DEFAULT '[]',  -- each is [call, yards, headline], and then x and y if it was seen at rest
        ending TEXT  -- finished or stopped; null while it is played, and if it was walked away from
    );
    CREATE INDEX drills_of_a_table ON drills (table_id);
    CREATE INDEX drills_of_a_player ON drills (player);
    """,
    """
    CREATE TABLE claims (  -- one for each player who has ever joined on a phone
        player INTEGER PRIMARY KEY REFERENCES players,
        left_token_hash TEXT,  -- of the browser that signed out
        open_until REAL NOT NULL DEFAULT 0,
        link_hash TEXT,
        link_until REAL NOT NULL DEFAULT 0,
        pin TEXT,  -- salt:hash
        wrong_pins INTEGER NOT NULL DEFAULT 0,
        pin_tried_at REAL NOT NULL DEFAULT 0
    );
    -- Only one who had joined could choose a look.
    INSERT INTO claims (player) SELECT id FROM players WHERE coalesce(token_hash, color, logo) IS NOT NULL;
    CREATE TABLE barred_names (key_hash TEXT PRIMARY KEY, until REAL NOT NULL);
    CREATE TABLE api_tokens (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        scope TEXT NOT NULL,  -- read or run
        token_hash TEXT NOT NULL UNIQUE,
        made_at REAL NOT NULL
    );
    CREATE TABLE webhooks (id INTEGER PRIMARY KEY, settings TEXT NOT NULL);
    """,
    """
    ALTER TABLE games ADD COLUMN doubles INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE lineups ADD COLUMN partner INTEGER REFERENCES players;
    CREATE INDEX games_of_a_partner ON lineups (partner) WHERE partner IS NOT NULL;
    ALTER TABLE seats ADD COLUMN doubles INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE seats ADD COLUMN partner INTEGER REFERENCES players;
    ALTER TABLE seats ADD COLUMN partner_holder INTEGER REFERENCES players;
    ALTER TABLE queue ADD COLUMN partner INTEGER REFERENCES players;
    """,
    """
    ALTER TABLE games ADD COLUMN struck INTEGER NOT NULL DEFAULT 0;
    -- It was a friendly, and when it ended one of its players had never joined.
    ALTER TABLE games ADD COLUMN with_guest INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE tournaments ADD COLUMN format TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE tournaments ADD COLUMN night_opened_at REAL;  -- null between nights
    ALTER TABLE tournaments ADD COLUMN night_rounds INTEGER;  -- how many rounds tonight reaches; null for all
    ALTER TABLE tournaments ADD COLUMN standings_final INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE entrants ADD COLUMN checked_in INTEGER NOT NULL DEFAULT 0;
    -- They had withdrawn when the standings were made final.
    ALTER TABLE entrants ADD COLUMN left_early INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE forfeits (
        tournament INTEGER NOT NULL REFERENCES tournaments,
        round INTEGER NOT NULL,
        loser INTEGER NOT NULL REFERENCES players,
        winner INTEGER NOT NULL REFERENCES players,
        UNIQUE (tournament, round, loser, winner)
    );
    CREATE TABLE seasons (id INTEGER PRIMARY KEY, name TEXT NOT NULL, first_day TEXT NOT NULL, last_day TEXT);
    """,
)


def migrate(database: sqlite3.Connection, name: str) -> None:
    [[application]] = database.execute("PRAGMA application_id")
    [[version]] = database.execute("PRAGMA user_version")
    [[objects]] = database.execute("SELECT count(*) FROM sqlite_master")
    if objects and application != APPLICATION_ID:
        raise InputError(f"{name}: is some other program's database; choose another folder with --data")
    if version > len(MIGRATIONS):
        raise InputError(f"{name}: was written by a newer Parlour (schema {version}); update Parlour")
    check_columns(database)
    _run(database, version, len(MIGRATIONS))


def check_columns(database: sqlite3.Connection) -> None:
    """Their names are text in the file like any other. Raises JournalDamaged."""
    [[version]] = database.execute("PRAGMA user_version")
    if missing := _columns_at(min(version, len(MIGRATIONS))) - _columns(database):
        raise JournalDamaged(f"it has no column {min(missing)}")


def _columns(database: sqlite3.Connection) -> set[str]:
    query = "SELECT t.name || '.' || c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    return {name for [name] in database.execute(query)}


@functools.cache
def _columns_at(version: int) -> set[str]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        _run(database, 0, version)
        return _columns(database)


def _run(database: sqlite3.Connection, version: int, until: int) -> None:
    for number, step in enumerate(MIGRATIONS[version:until], version + 1):
        with database:
            # One transaction, so a kill half-way leaves the version before it whole.
            if isinstance(step, str):
                database.executescript(f"BEGIN IMMEDIATE; {step}")
            else:
                database.execute("BEGIN IMMEDIATE")
                step(database)
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {number}")
