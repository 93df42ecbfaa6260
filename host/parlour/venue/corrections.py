"""The owner's corrections to finished games: their scores, and striking them out."""

from collections.abc import Callable, Mapping

from parlour.games.game import Refused
from parlour.protocol.events import TABLE_GAME
from parlour.protocol.venue import VoidedGame
from parlour.referee.referee import Referee
from parlour.venue.fixtures import review_games, stop_games

# The sources of the owner's events: any at all, and a correction that may void later games.
OWNER = "owner"
CORRECTIONS = "corrections"


class _OnlyAsking(Exception):
    def __init__(self, voided: list[VoidedGame]) -> None:
        self.voided = voided


def correct_score(referee: Referee, game_id: int, score: Mapping[str, int]) -> list[VoidedGame]:
    """Returns the tournament games that this voids. A score at which the game would not be over is refused."""
    store = referee.store

    def correct() -> list[VoidedGame]:
        if not ((game := store.games.get(game_id)) and game.is_finished):
            raise Refused("There is no such finished game.")
        if game.kind != TABLE_GAME:
            raise Refused("A card game's score follows from its cards, so it cannot be corrected.")
        referee.amend(game_id, CORRECTIONS, {"type": "correction", "score": dict(score)})
        return _follow_through(referee, game_id)

    return store.write(correct)


def strike(referee: Referee, game_id: int, *, is_struck: bool = True) -> list[VoidedGame]:
    """A game that is struck out counts for nothing, so its fixture is due again. Returns the games that this voids."""
    store = referee.store

    def mark() -> list[VoidedGame]:
        # Its summary can be read even if the game is damaged.
        if not store.results.summary(game_id):
            raise Refused("There is no such finished game.")
        store.games.set_struck(game_id, is_struck)
        return _follow_through(referee, game_id)

    return store.write(mark)


def _follow_through(referee: Referee, game_id: int) -> list[VoidedGame]:
    fixture = referee.store.tournaments.game(game_id)
    voided = review_games(referee.store, fixture.tournament_id) if fixture else []
    stop_games(referee, voided)
    return voided


def preview_correction(referee: Referee, game_id: int, score: Mapping[str, int]) -> list[VoidedGame]:
    return preview(referee, lambda: correct_score(referee, game_id, score))


def preview(referee: Referee, change: Callable[[], list[VoidedGame]]) -> list[VoidedGame]:
    """What a correction or a strike would void, found by doing it and rolling that back."""

    def change_and_undo() -> list[VoidedGame]:
        raise _OnlyAsking(change())

    try:
        return referee.store.write(change_and_undo)
    except _OnlyAsking as answer:
        return answer.voided
