"""The ranges of days that the owner has given names to."""

from datetime import date

from parlour.protocol.competitions import SeasonView
from parlour.store.database import Database


class Seasons:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[SeasonView]:
        """Latest first."""
        rows = self._database.execute("SELECT id, name, first_day, last_day FROM seasons ORDER BY 3 DESC, 1 DESC")
        return [
            {"id": number, "name": name, "first_day": first, "last_day": last} for number, name, first, last in rows
        ]

    def put(self, season_id: int | None, name: str, first_day: date, last_day: date | None) -> int:
        values = (season_id, name, first_day.isoformat(), last_day and last_day.isoformat())
        return self._database.execute("INSERT OR REPLACE INTO seasons VALUES (?, ?, ?, ?)", values).lastrowid

    def remove(self, season_id: int) -> None:
        self._database.execute("DELETE FROM seasons WHERE id = ?", (season_id,))
