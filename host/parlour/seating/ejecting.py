"""The owner's freeing of seats."""

from parlour.games.game import Refused
from parlour.seating.errors import Needs, NotFound
from parlour.seating.seating import Seating
from parlour.seating.seats import players_in, without
from parlour.store.players import Player


def free_seats(seating: Seating, table_id: str, player: Player | None = None, *, ask: bool = False) -> None:
    """One player's seat, with that of anyone who shares their phone; or with no player, all.

    With `ask`, it raises `Needs` if they are in the middle of a game.
    """

    def work() -> None:
        seating.check_exists(table_id)
        seats = seating.seats.at(table_id)
        kept = without(seats, player.id) if player else {}
        leaving = players_in(seats) - players_in(kept)
        if player and player.id not in players_in(seats):
            raise NotFound(f"{player.name} has no seat at that table.")
        if seating.game_in_play(table_id):
            if ask and leaving:
                raise Needs("confirmation", f"{_are(seating, leaving)} in the middle of a game.")
        elif player and any(seat.for_fixture for seat in seats.values()):
            raise Refused("That seat is for a fixture, and would be given back. Take the player out of it first.")
        seating.assign(table_id, kept)

    seating.store.write(work)


def _are(seating: Seating, player_ids: frozenset[int]) -> str:
    *others, last = (player.name for player in map(seating.players.get, sorted(player_ids)) if player)
    return f"{', '.join(others)} and {last} are" if others else f"{last} is"
