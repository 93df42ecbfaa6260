"""One fixture: how the games between two players, a forfeit or a withdrawal settle it."""

from collections.abc import Sequence
from dataclasses import dataclass

from parlour.store.results import Result
from parlour.store.tournaments import Pair

Players = tuple[int | None, int | None]


@dataclass(frozen=True)
class Fixture:
    players: Players  # None for a bye, or for a winner still to come
    winner: int | None = None
    result: Result | None = None  # the game that settled it
    is_bye: bool = False
    last_game: int = 0  # the latest game that led to `winner`, or that has been played towards one
    games: tuple[Result, ...] = ()  # those that count
    stage: int = 0  # tells two meetings of the same players apart: a league's legs, and then each round of a bracket
    best_of: int = 1
    after: int = 0  # the latest game that either player came through
    is_forfeit: bool = False

    @property
    def is_ready(self) -> bool:
        return None not in self.players and not self.winner

    @property
    def is_walkover(self) -> bool:
        """Whether it was settled by a withdrawal."""
        return bool(self.winner) and not (self.result or self.is_forfeit or self.is_bye)

    @property
    def pair(self) -> Pair:
        return Pair(filter(None, self.players))

    def games_won(self, player: int | None) -> int:
        return sum(game.winner == player for game in self.games)


def settle(
    players: Players,
    meetings: Sequence[Result],
    withdrawn: Sequence[int] = (),
    *,
    forfeited_by: int | None = None,
    best_of: int = 1,
    stage: int = 0,
    after: int = 0,
) -> Fixture:
    """Games count in their order until one player has enough, but none from before both had come through.

    Failing that a forfeit settles it, or else whoever withdrew first loses.
    """
    if None in players:
        return Fixture(players, stage=stage, best_of=best_of)
    games: list[Result] = []
    winner = result = None
    for game in meetings:
        if game.game_id > after and not result:
            games.append(game)
            if 2 * sum(each.winner == game.winner for each in games) > best_of:
                winner, result = game.winner, game
    if not result and (gone := forfeited_by or next((player for player in withdrawn if player in players), None)):
        winner = players[gone == players[0]]
    last_game = max((game.game_id for game in games), default=after)
    is_forfeit = bool(forfeited_by and not result)
    return Fixture(players, winner, result, False, last_game, tuple(games), stage, best_of, after, is_forfeit)
