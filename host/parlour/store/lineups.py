"""Who plays each side of each game. Each player is written once, and never replaced."""

from collections.abc import Mapping
from typing import NamedTuple

from parlour.football.teams import Team
from parlour.store.database import Database


class Occupant(NamedTuple):
    player: int | None
    computer: str | None  # its strength


# Each side's first player, who in singles is its only one.
Lineup = Mapping[Team, Occupant]
# All of each side's players, in the order in which they shoot. A side that nobody has sat for has none.
Roster = Mapping[Team, tuple[Occupant, ...]]


class Lineups:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, game_id: int) -> dict[Team, Occupant]:
        """It lacks a side that nobody has sat for."""
        rows = self._database.execute("SELECT side, player, computer FROM lineups WHERE game = ?", (game_id,))
        return {Team(side): Occupant(player, computer) for side, player, computer in rows}

    def roster(self, game_id: int) -> Roster:
        rows = self._database.execute("SELECT side, player, computer, partner FROM lineups WHERE game = ?", (game_id,))
        return dict.fromkeys(Team, ()) | {
            Team(side): (Occupant(player, computer), *([Occupant(partner, None)] if partner else []))
            for side, player, computer, partner in rows
        }

    def games_of(self, player_id: int) -> list[tuple[int, Team, bool]]:
        """Each game, the player's side, and whether they were its second player."""
        query = "SELECT game, side, partner IS :id FROM lineups WHERE player = :id OR partner = :id"
        rows = self._database.execute(query, {"id": player_id})
        return [(game_id, Team(side), bool(is_second)) for game_id, side, is_second in rows]

    def add(self, game_id: int, roster: Roster) -> None:
        """Each takes the next place on their side."""
        self._database.executemany(
            "INSERT INTO lineups (game, side, player, computer) VALUES (?, ?, ?, ?) "
            "ON CONFLICT (game, side) DO UPDATE SET partner = coalesce(partner, excluded.player)",
            [(game_id, side, *occupant) for side, occupants in roster.items() for occupant in occupants],
        )

    def close(self, game_id: int) -> None:
        """Marks a game that has ended, which an undo does not change."""
        self._database.execute("UPDATE games SET lineup_closed = 1 WHERE id = ?", (game_id,))

    def is_closed(self, game_id: int) -> bool:
        return bool(self._database.execute("SELECT 1 FROM games WHERE id = ? AND lineup_closed", (game_id,)))
