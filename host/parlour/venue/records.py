"""The leaderboard of each game and of doubles, one player's place on them all, and the finished games behind them."""

from typing import NamedTuple

from parlour.errors import InputError, quote, suggest
from parlour.games.catalogue import GAMES
from parlour.protocol.venue import GameSummary, LeaderboardLine, RatedSummary
from parlour.referee.referee import Referee
from parlour.store.players import Player
from parlour.store.results import ALL_TIME, Scope
from parlour.venue.doubles_ratings import DOUBLES, rate_doubles
from parlour.venue.ratings import Ratings, Record, rate

BOARDS = (*GAMES, DOUBLES)


class _Kept(NamedTuple):
    version: int
    basis: tuple[int, Scope]  # while this stays the same, games have only been added
    next_seq: int  # the first event that it has not seen
    ratings: Ratings


class Records:
    def __init__(self, referee: Referee) -> None:
        self._store = referee.store
        self._kept: dict[tuple[str, bool], _Kept] = {}

    def ratings(self, kind: str, scope: Scope = ALL_TIME) -> Ratings:
        """As if only the games in scope had been played.

        Those of all time and of the last other scope are kept. A new result is added to them, and any other change
        has them worked out again.
        """
        if kind not in BOARDS:
            raise InputError(f"{quote(kind)} is not a game; {suggest(kind, BOARDS)}")
        store, key = self._store, (kind, scope == ALL_TIME)
        if store.is_writer:
            # What it sees may yet be rolled back.
            return self._rate(kind, scope, None)
        version, basis, kept = store.games.results_version, (store.games.results_revision, scope), self._kept.get(key)
        kept = kept if kept and kept.basis == basis else None
        if not kept or kept.version != version:
            with store.snapshot():
                kept = self._kept[key] = _Kept(version, basis, store.events.next_seq(), self._rate(kind, scope, kept))
        return kept.ratings

    def _rate(self, kind: str, scope: Scope, kept: _Kept | None) -> Ratings:
        results = self._store.results
        if kind == DOUBLES:
            return rate_doubles(results.rated_doubles(scope))
        return (
            rate(results.rated(kind, scope, kept.next_seq), kept.ratings) if kept else rate(results.rated(kind, scope))
        )

    def leaderboard(self, kind: str, most: int | None = None, scope: Scope = ALL_TIME) -> list[LeaderboardLine]:
        """A removed player is left off it, though their games still count for their opponents."""
        records, players = self.ratings(kind, scope).records, self._store.players.all()
        ranked = [player for player in records if player in players][:most]
        return [_line(rank, players[player], records[player]) for rank, player in enumerate(ranked, 1)]

    def of_player(self, player: int) -> dict[str, LeaderboardLine]:
        """By the leaderboard."""
        kinds = (kind for kind in BOARDS if player in self.ratings(kind).records)
        return {kind: line for kind in kinds for line in self.leaderboard(kind) if line["id"] == player}

    def games(
        self, most: int, before: int | None = None, player: int | None = None, scope: Scope = ALL_TIME
    ) -> list[RatedSummary]:
        """Every kind of finished game, latest first."""
        return list(map(self.with_changes, self._store.results.summaries(most, before, player, scope)))

    def game(self, game_id: int) -> RatedSummary | None:
        """None unless it is finished."""
        game = self._store.results.summary(game_id)
        return self.with_changes(game) if game else None

    def with_changes(self, game: GameSummary) -> RatedSummary:
        """A game's summary, and what it did to each side's rating if it was rated."""
        board = DOUBLES if "partners" in game else game["game"]
        # A damaged game may be of no known kind.
        change = self.ratings(board).changes.get(game["game_id"]) if board in BOARDS else None
        return {**game, "rating_change": None if change is None else {"home": round(change), "away": -round(change)}}


def _line(rank: int, player: Player, record: Record) -> LeaderboardLine:
    return {
        "rank": rank,
        **player.view(),
        "rating": round(record.rating),
        "wins": record.wins,
        "losses": record.losses,
        "ties": record.ties,
        "points_for": record.points_for,
        "points_against": record.points_against,
        "streak": record.streak,
    }
