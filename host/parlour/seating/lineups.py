"""A result belongs to those who played it: who is recorded when a game starts, and who may bring one back."""

from parlour.football.teams import Team
from parlour.games.game import Refused
from parlour.protocol.events import TABLE_GAME
from parlour.protocol.message import Json
from parlour.protocol.tables import is_real
from parlour.referee.events import BOARD, Envelope
from parlour.referee.match import Match
from parlour.seating.seats import (
    Seats,
    everyone,
    has_computer,
    has_partners,
    members,
    players_in,
    seated_as,
    set_for,
    swapped,
)
from parlour.store.lineups import Occupant, Roster
from parlour.store.seats import Seat, SeatMap
from parlour.store.store import Store


def roster_of(seats: SeatMap) -> Roster:
    return {side: tuple(seat.occupant for seat in members(seats, side)) for side in Team}


def all_of(roster: Roster) -> set[Occupant]:
    return {occupant for occupants in roster.values() for occupant in occupants}


def sit_as_in(seats: SeatMap, roster: Roster) -> bool:
    """Whether all who are seated play that side of the game."""
    return all(set(occupants) <= set(roster[side]) for side, occupants in roster_of(seats).items())


def places_in(match: Match) -> int:
    """On each side."""
    return 2 if match.is_doubles else 1


def team_of(seat: Seat) -> Json:
    """As one of an event's `teams`. A pair wears its first player's colors."""
    return {**seat.look, "partner": seat.partner.name} if seat.partner else {**seat.look}


def returns_to_play(before: Match | None, after: Match) -> bool:
    """For a game that is not new: whether it has come off the shelf, or was over and no longer is."""
    return not after.is_over and (not before or before.id != after.id or before.is_over)


def _without_a_defender(event: Json) -> Json:
    """At a real table the computer has no hands, so neither side has blockers or a blitz."""
    house = event.get("house", {})
    return event | {"house": house | {"max_blockers": 0, "blitz": "off"}} if isinstance(house, dict) else event


class LineupPolicy:
    """Seating's part of the referee's `GamePolicy`, so all of it happens in the event's own transaction."""

    def __init__(self, store: Store, seats: Seats) -> None:
        self._store, self._seats = store, seats

    def new_game(self, envelope: Envelope, event: Json) -> Json:
        """Those seated give it their names. Whoever has let their seat lapse may have gone home, and loses it."""
        table_id = envelope.table_id
        is_doubles = self._is_doubles(table_id, event)
        event = {key: value for key, value in event.items() if key != "doubles"}
        if is_real(table_id):
            self._seats.put(table_id, set_for(self._seats.without_lapsed(table_id), doubles=is_doubles))
            event = event | {"doubles": True} if is_doubles else event
            event = _without_a_defender(event) if has_computer(self._seats.at(table_id)) else event
        looks = {side.value: team_of(seat) for side, seat in self._seats.at(table_id).items()}
        teams = event.get("teams", {})
        return event | {"teams": teams | looks} if isinstance(teams, dict) else event

    def _is_doubles(self, table_id: str, event: Json) -> bool:
        """It is if a partner is seated, even one whose phone has long been in a pocket, or if the event asks for it."""
        is_asked = event.get("doubles", False)
        seats, staying = self._seats.at(table_id), self._seats.without_lapsed(table_id)
        if not isinstance(is_asked, bool):
            raise Refused("doubles should be true or false.")
        if not (is_asked or (has_partners(seats) and staying)):
            return False
        if not is_real(table_id) or event.get("game", TABLE_GAME) != TABLE_GAME or has_computer(staying):
            raise Refused("Doubles is for Parlour Football between people, at a real table.")
        return True

    def new_drill(self, envelope: Envelope, event: Json) -> Json:
        """One from the board is for whoever sits at the table alone. A phone's may not take the table from others."""
        seated = players_in(self._seats.without_lapsed(envelope.table_id))
        if envelope.source == BOARD:
            return event | {"player": min(seated)} if len(seated) == 1 else event
        if seated and (player := event.get("player")) and not any(player == each for each in seated):
            raise Refused("Others have the seats at this table.")
        return event

    def game_changed(self, envelope: Envelope, before: Match | None, after: Match | None) -> None:
        if not after:
            return
        if envelope.type == "new_game":
            self._store.lineups.add(after.id, roster_of(self._seats.at(envelope.table_id)))
        elif returns_to_play(before, after):
            self._give_seats_back(envelope, after)
        elif after.is_over and not (before and before.is_over):
            self._store.lineups.close(after.id)
        # A play is a sign of life, but a new name or a corrected result says nothing of who is at the table.
        if envelope.type != "teams" and not (before and before.is_over and after.is_over):
            self._seats.touch(envelope.table_id)

    def _give_seats_back(self, envelope: Envelope, match: Match) -> None:
        """Each of its players gets their own side, and it never comes back under anyone else."""
        table_id, roster = envelope.table_id, self._store.lineups.roster(match.id)
        seats, lapsed = self._seats.at(table_id), self._seats.lapsed(table_id)
        if _in_their_places(swapped(seats), roster) > _in_their_places(seats, roster):
            seats = swapped(seats)
        players, is_closed = all_of(roster), self._store.lineups.is_closed(match.id)
        own = {side: _seats_of(roster[side], seats, side) for side in Team}
        others = {
            side: [seat for seat in members(seats, side) if seat.occupant not in {*players, *lapsed}] for side in Team
        }
        if any(len(others[side]) > (0 if is_closed else places_in(match) - len(roster[side])) for side in Team):
            raise Refused(
                "Someone who was not in that game has a seat now, so it cannot be played on. "
                "The owner can free the seats, or correct a finished game's score."
            )
        # Anyone who walks up to the table can press the board's buttons.
        if envelope.source == BOARD and players and all(seat.occupant in lapsed for side in Team for seat in own[side]):
            raise Refused("That game's players have left, so only the owner can take it back.")
        seats = seated_as({side: own[side] + others[side] for side in Team})
        self._seats.put(table_id, set_for(seats, doubles=match.is_doubles))


def _in_their_places(seats: SeatMap, roster: Roster) -> int:
    return sum(seat.occupant in roster[side] for side in Team for seat in members(seats, side))


def _seats_of(occupants: tuple[Occupant, ...], seats: SeatMap, side: Team) -> list[Seat]:
    """Wherever they sit. Two computers of one strength are alike, so that side's own comes first."""
    seated = {seat.occupant: seat for seat in everyone(seats) if seat.player}
    seated |= {seat.occupant: seat for seat in members(seats, side)}
    return [seated[occupant] for occupant in occupants if occupant in seated]
