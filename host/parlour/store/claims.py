"""The ways back to a name that a phone has once held, and the names that nobody may have for now."""

from typing import NamedTuple

from parlour.store.database import Database

_MENTIONS = """
    SELECT t.name, k."from" FROM sqlite_master t, pragma_foreign_key_list(t.name) k
    WHERE t.type = 'table' AND k."table" = 'players' AND t.name != 'claims'
"""


class Claim(NamedTuple):
    """Times are on the wall clock, so that they outlast a restart."""

    player: int
    left_token_hash: str | None  # of the browser that signed out
    open_until: float  # the owner has released the name
    link_hash: str | None
    link_until: float
    pin: str | None  # salt:hash
    wrong_pins: int
    pin_tried_at: float


class Claims:
    """A player has one from the moment that they first join."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, player_id: int) -> Claim | None:
        return self._one("player", player_id)

    def with_link(self, link_hash: str) -> Claim | None:
        return self._one("link_hash", link_hash)

    def change(self, player_id: int, **columns: str | float | None) -> None:
        assert columns.keys() <= set(Claim._fields)
        changes = ", ".join(f"{column} = :{column}" for column in columns)
        self._database.execute(f"UPDATE claims SET {changes} WHERE player = :id", {"id": player_id, **columns})

    def note_left(self, player_id: int) -> None:
        """Remembers the browser that holds the name, if one does."""
        self._database.execute(
            "UPDATE claims SET left_token_hash = token_hash FROM players "
            "WHERE id = player AND player = ? AND token_hash IS NOT NULL",
            (player_id,),
        )

    def follow_browser(self, old_token_hash: str, token_hash: str) -> None:
        """A browser gets a new token with each name, and is still the one that signed out of the others."""
        query = "UPDATE claims SET left_token_hash = ? WHERE left_token_hash = ?"
        self._database.execute(query, (token_hash, old_token_hash))

    def has_record(self, player_id: int) -> bool:
        """Whether a game, a seat, a competition or anything else is in the player's name."""
        return any(
            self._database.execute(f"SELECT 1 FROM {table} WHERE {column} = ? LIMIT 1", (player_id,))
            for table, column in self._database.execute(_MENTIONS)
        )

    def _one(self, column: str, value: object) -> Claim | None:
        query = f"SELECT {', '.join(Claim._fields)} FROM claims WHERE {column} = ?"
        row = self._database.execute(query, (value,)).fetchone()
        return Claim(*row) if row else None


class BarredNames:
    """Each is kept as a hash, so that the journal does not spell out a name that was removed."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def has(self, key_hash: str, now: float) -> bool:
        query = "SELECT 1 FROM barred_names WHERE key_hash = ? AND until > ?"
        return bool(self._database.execute(query, (key_hash, now)))

    def add(self, key_hash: str, now: float, until: float) -> None:
        self._database.execute("DELETE FROM barred_names WHERE until <= ?", (now,))
        self._database.execute("INSERT OR REPLACE INTO barred_names VALUES (?, ?)", (key_hash, until))

    def remove(self, key_hash: str) -> None:
        self._database.execute("DELETE FROM barred_names WHERE key_hash = ?", (key_hash,))
