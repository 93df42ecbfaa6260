"""Who plays each side of each game. A side's player is written once, and never replaced."""

from collections.abc import Mapping
from typing import NamedTuple

from parlour.football.teams import Team
from parlour.store.database import Database


class Occupant(NamedTuple):
    player: int | None
    computer: str | None  # its strength


Lineup = Mapping[Team, Occupant]


class Lineups:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, game_id: int) -> dict[Team, Occupant]:
        """It lacks a side that nobody has sat for."""
        rows = self._database.execute("SELECT side, player, computer FROM lineups WHERE game = ?", (game_id,))
        return {Team(side): Occupant(player, computer) for side, player, computer in rows}

    def games_of(self, player_id: int) -> list[tuple[int, Team]]:
        rows = self._database.execute("SELECT game, side FROM lineups WHERE player = ?", (player_id,))
        return [(game_id, Team(side)) for game_id, side in rows]

    def add(self, game_id: int, lineup: Lineup) -> None:
        rows = [(game_id, side, *occupant) for side, occupant in lineup.items()]
        self._database.executemany("INSERT INTO lineups (game, side, player, computer) VALUES (?, ?, ?, ?)", rows)

    def close(self, game_id: int) -> None:
        """Marks a game that has ended, which an undo does not change."""
        self._database.execute("UPDATE games SET lineup_closed = 1 WHERE id = ?", (game_id,))

    def is_closed(self, game_id: int) -> bool:
        return bool(self._database.execute("SELECT 1 FROM games WHERE id = ? AND lineup_closed", (game_id,)))
