"""Arranging a table for two to a side, between games."""

from parlour.football.teams import Team
from parlour.games.game import Refused
from parlour.protocol.tables import is_real
from parlour.seating.errors import NotAllowed
from parlour.seating.seating import Seating
from parlour.seating.seats import everyone, has_partners, people_only, seated_as, set_for
from parlour.seating.sitting import sitting_of
from parlour.store.players import Player
from parlour.store.seats import Seat


def set_table(seating: Seating, table_id: str, player: Player, *, doubles: bool) -> None:
    """Opens a second seat on each side, or closes them. So nobody is given a partner unasked."""

    def work() -> None:
        _check_may_arrange(seating, table_id, player)
        seats = people_only(seating.seats.at(table_id))
        if not doubles and has_partners(seats) and has_partners(seats := seating.staying(table_id)):
            raise Refused("The partners have to leave their seats first.")
        seating.seats.put(table_id, set_for(seats, doubles=doubles))

    seating.store.write(work)


def change_partners(seating: Seating, table_id: str, player: Player) -> None:
    """Three presses go through every way of pairing the four."""

    def work() -> None:
        _check_may_arrange(seating, table_id, player)
        if len(four := everyone(seating.seats.at(table_id))) < 4:
            raise Refused("All four seats have to be taken first.")
        first, second, third, fourth = four
        seating.seats.put(table_id, seated_as({Team.HOME: (first, third), Team.AWAY: (fourth, second)}))

    seating.store.write(work)


def seat_pair(seating: Seating, table_id: str, first: Seat, second: Seat) -> bool:
    """Whether there was a whole side for them. Call it between games, in a unit of work."""
    staying = seating.staying(table_id)
    if side := next((side for side in Team if side not in staying), None):
        seating.assign(table_id, staying | seated_as({side: (first, second)}))
    return side is not None


def unseat_guest(seating: Seating, table_id: str, player: Player, guest: Player) -> None:
    """A guest has no phone of their own to leave with."""

    def work() -> None:
        if not any((seat.player, seat.holder) == (guest, player.id) for seat in everyone(seating.seats.at(table_id))):
            raise NotAllowed(f"{guest.name} has no seat on this phone.")
        seating.leave(table_id, guest)

    seating.store.write(work)


def _check_may_arrange(seating: Seating, table_id: str, player: Player) -> None:
    sitting_of(seating, table_id, player)
    seating.renew(table_id, player)
    if not is_real(table_id):
        raise Refused("Doubles is played at a real table.")
    if seating.game_in_play(table_id):
        raise Refused("Finish or stop this game first.")
    if any(seat.for_fixture for seat in everyone(seating.seats.at(table_id))):
        raise Refused("These seats are for a fixture, which is singles.")
