"""Keeping a tournament's games in line with its fixtures, after a result or a withdrawal has changed those."""

from parlour.protocol.venue import VoidedGame
from parlour.referee.events import REFEREE
from parlour.referee.referee import Referee
from parlour.store.store import Store
from parlour.store.tournaments import FixtureGame
from parlour.venue.tournaments import Tournament, load_tournament


def review_games(store: Store, tournament_id: int) -> list[VoidedGame]:
    """Marks which finished games count. Returns those that no longer do, and any in play that has lost its fixture.

    Call it in a unit of work. A void game counts again if the bracket comes back to it.
    """
    tournament, lost = load_tournament(store, store.tournaments.get(tournament_id)), []
    counted = {game.game_id for _, fixtures in tournament.rounds for fixture in fixtures for game in fixture.games}
    for game in store.tournaments.games(tournament_id):
        is_void = game.is_finished and not game.is_struck and game.game_id not in counted
        if is_void != game.is_void:
            store.tournaments.set_void(game.game_id, is_void)
            store.games.touch_results()
        if (is_void and not game.is_void) or (game.is_in_play and not tournament.awaits(game)):
            lost.append(_described(tournament, game))
    if not tournament.is_closed and _has_nobody_left(tournament) != tournament.is_abandoned:
        store.tournaments.set_abandoned(tournament_id, not tournament.is_abandoned)
    return lost


def stop_games(referee: Referee, games: list[VoidedGame]) -> None:
    """Shelves those that are in play, which frees their tables."""
    for game in games:
        if not game["finished"] and (stored := referee.store.games.get(game["game_id"])):
            referee.act(stored.table_id, REFEREE, {"type": "shelve"})


def in_words(games: list[VoidedGame]) -> str:
    return ", ".join(f"{game['round']}: {' v '.join(game['players'])}" for game in games)


def _has_nobody_left(tournament: Tournament) -> bool:
    final = tournament.bracket[-1][0] if tournament.bracket else None
    return bool(final and final.is_walkover and final.winner and tournament.entrants[final.winner]["withdrawn"])


def _described(tournament: Tournament, game: FixtureGame) -> VoidedGame:
    return {
        "game_id": game.game_id,
        "round": tournament.round_of(game),
        "players": [entrant["name"] for player, entrant in tournament.entrants.items() if player in game.players],
        "finished": game.is_finished,
    }
