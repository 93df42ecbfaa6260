"""A competition's nights. Between them it calls nobody, and during one only those who have checked in."""

from parlour.games.game import Refused
from parlour.protocol.tables import is_real
from parlour.seating.seating import Seating
from parlour.seating.seats import without
from parlour.store.tournaments import Night
from parlour.store.writer import writes
from parlour.venue.competitions import Tournaments
from parlour.venue.order_of_play import OrderOfPlay


class Nights:
    def __init__(self, seating: Seating, tournaments: Tournaments) -> None:
        self._seating, self._store, self._tournaments = seating, seating.store, tournaments

    @writes
    def open(self, which: int, rounds: int | None = None) -> None:
        """It reaches the first `rounds` rounds, or all. Opening it again changes only that."""
        tournament = self._tournaments.running(which)
        if tournament.phase != "playing":
            raise Refused(f"{tournament.name} {'is over' if tournament.rounds else 'has not been drawn yet'}.")
        opened_at = tournament.night.opened_at if tournament.night else self._seating.referee.date()
        self._store.tournaments.set_night(which, Night(opened_at, rounds))

    @writes
    def close(self, which: int) -> None:
        """A knockout that had no nights has them from now on."""
        self._store.tournaments.set_night(self._tournaments.running(which).id, None)

    @writes
    def check_in(self, which: int, player: int) -> None:
        tournament = self._tournaments.entered(player, which)
        if not tournament.night:
            raise Refused(f"{tournament.name} has no night open.")
        if (entrant := tournament.entrants[player])["withdrawn"]:
            raise Refused(f"{entrant['name']} has withdrawn.")
        self._store.tournaments.set_checked_in(which, player, True)

    @writes
    def check_out(self, which: int, player: int) -> None:
        """A game in play goes on, but the rest of a best of three waits for another night.

        The opponent's seat is left for the scheduler to take back, once the last shot can no longer be challenged.
        """
        self._tournaments.entered(player, which)
        seats = self._seating.seats
        order = OrderOfPlay(self._store, seats)
        for table_id in filter(is_real, self._store.seats.tables_of(player)):
            due = order.at(table_id)
            is_theirs = due and due.tournament_id == which and player in due.players
            if is_theirs and not self._seating.game_in_play(table_id):
                seats.put(table_id, without(seats.at(table_id), player))
        self._store.tournaments.set_checked_in(which, player, False)
