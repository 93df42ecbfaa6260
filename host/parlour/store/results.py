"""How games came out, and between whom."""

from typing import NamedTuple

from parlour.football.teams import Team
from parlour.protocol.tables import TableKind
from parlour.protocol.venue import GameSummary
from parlour.store.database import Database
from parlour.store.games import listed_teams

LARGEST_ID = 1 << 62

# A damaged winner is none, so that one game never spoils a list.
_WINNER = "CASE WHEN winner IN ('home', 'away') THEN winner END"
_BETWEEN_PLAYERS = f"""
    SELECT games.id, h.player, a.player, home, away, {_WINNER} FROM games
    JOIN lineups h ON h.game = games.id AND h.side = 'home'
    JOIN lineups a ON a.game = games.id AND a.side = 'away'
    WHERE finished IS NOT NULL AND h.player != a.player AND table_id NOT GLOB '{TableKind.VIRTUAL}*'
    AND NOT games.doubles
"""
_VOID = "(SELECT game FROM fixture_games WHERE void)"
_SUMMARIES = f"""
    SELECT games.id, table_id, kind, played_at, CAST(teams AS BLOB), home, away, {_WINNER},
        h.player, a.player, games.id IN {_VOID}
    FROM games
    LEFT JOIN lineups h ON h.game = games.id AND h.side = 'home'
    LEFT JOIN lineups a ON a.game = games.id AND a.side = 'away'
    WHERE finished IS NOT NULL AND games.id < :before
"""


class Result(NamedTuple):
    """Of a game between two people, other than on a virtual table."""

    game_id: int
    home_player: int
    away_player: int
    home_score: int
    away_score: int
    winning_side: str | None

    @property
    def winner(self) -> int | None:
        return {"home": self.home_player, "away": self.away_player, None: None}[self.winning_side]

    def score_of(self, player: int | None) -> int:
        return self.home_score if player == self.home_player else self.away_score


class TableGame(NamedTuple):
    """The game that is on a table."""

    game_id: int
    is_over: bool
    winner: Team | None


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    def rated(self, kind: str) -> list[Result]:
        """In the order in which they ended."""
        return self._results(f"AND kind = ? AND games.id NOT IN {_VOID} ORDER BY finished", kind)

    def of_tournament(self, tournament_id: int) -> list[Result]:
        """In the order in which they began, void or not."""
        theirs = "SELECT game FROM fixture_games WHERE tournament = ?"
        return self._results(f"AND games.id IN ({theirs}) ORDER BY games.id", tournament_id)

    def summaries(self, most: int, before: int | None = None, player: int | None = None) -> list[GameSummary]:
        """Every kind of finished game, latest first."""
        theirs = "AND games.id IN (SELECT game FROM lineups WHERE player = :player)" if player else ""
        values = {"before": before or LARGEST_ID, "player": player, "most": most}
        rows = self._database.execute(f"{_SUMMARIES} {theirs} ORDER BY games.id DESC LIMIT :most", values)
        return [
            {
                "game_id": game_id,
                "table_id": table_id,
                "game": kind,
                "played_at": played_at,
                "teams": listed_teams(teams),
                "score": {"home": home, "away": away},
                "winner": winner and Team(winner),
                "players": {"home": home_player, "away": away_player},
                "void": bool(void),
            }
            for game_id, table_id, kind, played_at, teams, home, away, winner, home_player, away_player, void in rows
        ]

    def summary(self, game_id: int) -> GameSummary | None:
        return next((game for game in self.summaries(1, game_id + 1) if game["game_id"] == game_id), None)

    def on_table(self, table_id: str) -> TableGame | None:
        query = f"SELECT id, finished, {_WINNER} FROM tables JOIN games ON id = game WHERE tables.table_id = ?"
        if not (row := self._database.execute(query, (table_id,)).fetchone()):
            return None
        game_id, finished, winner = row
        return TableGame(game_id, finished is not None, winner and Team(winner))

    def _results(self, rest: str, value: object) -> list[Result]:
        return list(map(Result._make, self._database.execute(_BETWEEN_PLAYERS + rest, (value,))))
