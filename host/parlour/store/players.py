"""Everyone who has played here, and the hash of the token that each one's phone holds."""

from dataclasses import dataclass

from parlour.protocol.phone import PlayerView
from parlour.store.database import Database

_SELECT = "SELECT id, name, color, logo FROM players WHERE NOT removed"


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    color: str | None = None
    logo: str | None = None

    def view(self) -> PlayerView:
        return {"id": self.id, "name": self.name, "color": self.color, "logo": self.logo}


class Players:
    """No lookup finds a removed player. A name's `key` is the same for names that could be mistaken for each other."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, player_id: int) -> Player | None:
        return self._one("id = ?", player_id)

    def with_key(self, key: str) -> Player | None:
        return self._one("name_key = ?", key)

    def with_token(self, token_hash: str) -> Player | None:
        return self._one("token_hash = ?", token_hash)

    def with_phone(self, player_id: int) -> Player | None:
        return self._one("id = ? AND token_hash IS NOT NULL", player_id)

    def has_joined(self, player_id: int) -> bool:
        """Whether a phone has ever held the name."""
        return bool(self._database.execute("SELECT 1 FROM claims WHERE player = ?", (player_id,)))

    def all(self) -> dict[int, Player]:
        return {row[0]: Player(*row) for row in self._database.execute(_SELECT)}

    def search(self, key: str, most: int) -> list[tuple[Player, bool]]:
        """The newest players whose keys hold this one, and whether a phone has each."""
        rows = self._database.execute(
            "SELECT id, name, color, logo, token_hash IS NOT NULL FROM players "
            "WHERE NOT removed AND instr(name_key, ?) ORDER BY id DESC LIMIT ?",
            (key, most),
        )
        return [(Player(*fields), bool(has_phone)) for *fields, has_phone in rows]

    def add(self, name: str, key: str) -> Player:
        added = self._database.execute("INSERT INTO players (name, name_key) VALUES (?, ?)", (name, key))
        return Player(added.lastrowid, name)

    def set_token(self, player_id: int, token_hash: str | None) -> None:
        self._database.execute("UPDATE players SET token_hash = ? WHERE id = ?", (token_hash, player_id))
        if token_hash:
            self._database.execute("INSERT OR IGNORE INTO claims (player) VALUES (?)", (player_id,))

    def set_look(self, player_id: int, color: str | None, logo: str | None) -> None:
        self._database.execute("UPDATE players SET color = ?, logo = ? WHERE id = ?", (color, logo, player_id))

    def rename(self, player_id: int, name: str, key: str | None) -> None:
        """With no key, the player is removed."""
        query = "UPDATE players SET name = :name, name_key = :key, removed = :key IS NULL WHERE id = :id"
        self._database.execute(query, {"id": player_id, "name": name, "key": key})

    def _one(self, condition: str, value: object) -> Player | None:
        row = self._database.execute(f"{_SELECT} AND {condition}", (value,)).fetchone()
        return Player(*row) if row else None
