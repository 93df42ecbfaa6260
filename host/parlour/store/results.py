"""How games came out, and between whom."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from parlour.football.teams import Team
from parlour.protocol.tables import TableKind
from parlour.protocol.venue import GameSummary
from parlour.store.database import Database
from parlour.store.games import listed_teams

LARGEST_ID = 1 << 62

# A damaged winner is none, so that one game never spoils a list.
_WINNER = "CASE WHEN winner IN ('home', 'away') THEN winner END"
_BETWEEN_PEOPLE = f"""
    FROM games
    JOIN lineups h ON h.game = games.id AND h.side = 'home'
    JOIN lineups a ON a.game = games.id AND a.side = 'away'
    WHERE finished IS NOT NULL AND h.player != a.player AND table_id NOT GLOB '{TableKind.VIRTUAL}*'
"""
_BETWEEN_PLAYERS = f"SELECT games.id, h.player, a.player, home, away, {_WINNER} {_BETWEEN_PEOPLE} AND NOT doubles"
_BETWEEN_PAIRS = f"""
    SELECT games.id, h.player, h.partner, a.player, a.partner, home, away, {_WINNER} {_BETWEEN_PEOPLE}
    AND doubles AND h.partner IS NOT NULL AND a.partner IS NOT NULL
"""
_VOID = "(SELECT game FROM fixture_games WHERE void)"
# Its values are a `Scope`'s.
_IN_SCOPE = """
    played_at >= :since AND played_at < :until
    AND (:competition IS NULL OR games.id IN (SELECT game FROM fixture_games WHERE tournament = :competition))
"""
RATED = f"NOT struck AND NOT with_guest AND games.id NOT IN {_VOID} AND {_IN_SCOPE}"
_SUMMARIES = f"""
    SELECT games.id, table_id, kind, played_at, CAST(teams AS BLOB), home, away, {_WINNER},
        h.player, a.player, games.id IN {_VOID}, struck, with_guest, doubles, h.partner, a.partner
    FROM games
    LEFT JOIN lineups h ON h.game = games.id AND h.side = 'home'
    LEFT JOIN lineups a ON a.game = games.id AND a.side = 'away'
    WHERE finished IS NOT NULL AND games.id < :before AND {_IN_SCOPE}
"""


class Scope(NamedTuple):
    """The games that were last played from `since` up to `until`, and if it is given, only one competition's."""

    since: float = -math.inf
    until: float = math.inf
    competition: int | None = None


ALL_TIME = Scope()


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


class DoublesResult(NamedTuple):
    """Of a game with all four of its players named."""

    game_id: int
    home_player: int
    home_partner: int
    away_player: int
    away_partner: int
    home_score: int
    away_score: int
    winning_side: str | None


class TableGame(NamedTuple):
    """The game that is on a table."""

    game_id: int
    is_over: bool
    winner: Team | None


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    def rated(self, kind: str, scope: Scope = ALL_TIME, from_seq: int = 0) -> list[Result]:
        """In the order in which they ended. With `from_seq`, only those that this event or a later one ended."""
        recent = "AND finished >= :seq AND games.id IN (SELECT game FROM events WHERE seq >= :seq)" if from_seq else ""
        query = f"{_BETWEEN_PLAYERS} AND kind = :kind AND {RATED} {recent} ORDER BY finished"
        return list(
            map(Result._make, self._database.execute(query, {"kind": kind, "seq": from_seq, **scope._asdict()}))
        )

    def rated_doubles(self, scope: Scope = ALL_TIME) -> list[DoublesResult]:
        """In the order in which they ended."""
        rows = self._database.execute(f"{_BETWEEN_PAIRS} AND {RATED} ORDER BY finished", scope._asdict())
        return list(map(DoublesResult._make, rows))

    def of_tournament(self, tournament_id: int) -> list[tuple[int, Result]]:
        """Each with its fixture's stage, in the order in which they ended. Void ones are there, and struck ones not."""
        theirs = "AND NOT struck AND games.id IN (SELECT game FROM fixture_games WHERE tournament = :id)"
        values = {"id": tournament_id}
        stages = dict(self._database.execute("SELECT game, round FROM fixture_games WHERE tournament = :id", values))
        rows = self._database.execute(f"{_BETWEEN_PLAYERS} {theirs} ORDER BY finished", values)
        return [(stages[row[0]], Result._make(row)) for row in rows]

    def competitions_in(self, scope: Scope) -> set[int]:
        """Those with a finished game there."""
        query = f"SELECT tournament FROM fixture_games JOIN games ON id = game WHERE finished AND {_IN_SCOPE}"
        return {tournament_id for [tournament_id] in self._database.execute(query, scope._asdict())}

    def note_guests(self, game_id: int) -> None:
        """Call it as a game ends. The mark stays if the guest joins later, so that no rating moves then."""
        self._database.execute(
            "UPDATE games SET with_guest = id NOT IN (SELECT game FROM fixture_games WHERE game = :id) AND EXISTS ("
            "SELECT 1 FROM lineups JOIN players ON players.id IN (player, partner) "
            "WHERE game = :id AND players.id NOT IN (SELECT player FROM claims)) WHERE id = :id",
            {"id": game_id},
        )

    def summaries(
        self, most: int, before: int | None = None, player: int | None = None, scope: Scope = ALL_TIME
    ) -> list[GameSummary]:
        """Every kind of finished game, latest first."""
        theirs = (
            "AND games.id IN (SELECT game FROM lineups WHERE player = :player OR partner = :player)" if player else ""
        )
        values = {"before": before or LARGEST_ID, "player": player, "most": most, **scope._asdict()}
        rows = self._database.execute(f"{_SUMMARIES} {theirs} ORDER BY games.id DESC LIMIT :most", values)
        return list(map(_summary, rows))

    def summary(self, game_id: int) -> GameSummary | None:
        return next((game for game in self.summaries(1, game_id + 1) if game["game_id"] == game_id), None)

    def on_table(self, table_id: str) -> TableGame | None:
        query = f"SELECT id, finished, {_WINNER} FROM tables JOIN games ON id = game WHERE tables.table_id = ?"
        if not (row := self._database.execute(query, (table_id,)).fetchone()):
            return None
        game_id, finished, winner = row
        return TableGame(game_id, finished is not None, winner and Team(winner))


def _summary(row: Sequence[Any]) -> GameSummary:
    game_id, table_id, kind, played_at, teams, home, away, winner, home_player, away_player, *marks = row
    void, struck, guest, is_doubles, home_partner, away_partner = marks
    summary: GameSummary = {
        "game_id": game_id,
        "table_id": table_id,
        "game": kind,
        "played_at": played_at,
        "teams": listed_teams(teams),
        "score": {"home": home, "away": away},
        "winner": winner and Team(winner),
        "players": {"home": home_player, "away": away_player},
        "void": bool(void),
        "struck": bool(struck),
        "with_guest": bool(guest),
    }
    if is_doubles:
        summary["partners"] = {"home": home_partner, "away": away_partner}
    return summary
