"""The players who are waiting for a table, in order."""

from parlour.store.database import Database


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def players(self) -> list[int]:
        return [player_id for [player_id] in self._database.execute("SELECT player FROM queue ORDER BY place")]

    def partners(self) -> dict[int, int | None]:
        """Whom each has named as their partner, in the queue's order."""
        return dict(self._database.execute("SELECT player, partner FROM queue ORDER BY place"))

    def set_partner(self, player_id: int, partner_id: int | None) -> None:
        self._database.execute("UPDATE queue SET partner = ? WHERE player = ?", (partner_id, player_id))

    def add(self, player_id: int) -> None:
        self._database.execute("INSERT INTO queue (player) VALUES (?)", (player_id,))

    def remove(self, player_id: int) -> None:
        self._database.execute("DELETE FROM queue WHERE player = ?", (player_id,))
        self._database.execute("UPDATE queue SET partner = NULL WHERE partner = ?", (player_id,))
