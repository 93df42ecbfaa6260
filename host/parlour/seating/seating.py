"""Taking, keeping and losing seats, at any table and for any game."""

import secrets
import time
from collections.abc import Callable
from typing import Protocol

from parlour.football.teams import Team
from parlour.games.cards.game import CardGame
from parlour.games.game import Refused
from parlour.protocol.phone import SeatsView, SeatView
from parlour.protocol.states import Settings, State
from parlour.protocol.tables import is_real
from parlour.referee.match import Match
from parlour.referee.referee import Referee
from parlour.referee.session import IDLE_S
from parlour.seating.changes import Changes
from parlour.seating.errors import NotFound
from parlour.seating.lineups import all_of, places_in, roster_of, team_of
from parlour.seating.places import emptiest_side, has_left, side_in_game, with_newcomer
from parlour.seating.players import Players
from parlour.seating.seats import (
    Seats,
    everyone,
    held_by,
    is_set_for_doubles,
    members,
    people_only,
    players_in,
    seated_as,
    swapped,
    without,
)
from parlour.store.lineups import Roster
from parlour.store.players import Player
from parlour.store.seats import Seat, SeatMap
from parlour.store.writer import writes

PHONE = "phone"


class Reservations(Protocol):
    def why_reserved(self, table_id: str, player: Player) -> str | None:
        """None if the player may take an open seat there."""


class Seating:
    def __init__(
        self,
        referee: Referee,
        seats: Seats,
        changes: Changes,
        reservations: Reservations,
        now: Callable[[], float],
        wall: Callable[[], float] = time.time,
    ) -> None:
        self.referee, self.seats, self.changes, self.now = referee, seats, changes, now
        self.store = self._store = referee.store
        self.players = Players(self._store, wall)
        self._reservations = reservations

    def game_in_play(self, table_id: str) -> Match | None:
        match = self.referee.match(table_id)
        return match if match and not match.is_over else None

    def sides_of(self, table_id: str, player: Player | None) -> tuple[Team, ...]:
        """Those that the player's phone acts for."""
        seats = self.seats.at(table_id)
        return tuple(side for side in seats if player and any(s.holder == player.id for s in members(seats, side)))

    def tables_of(self, player: Player) -> list[str]:
        return self._store.seats.tables_of(player.id)

    def table_ids(self) -> list[str]:
        """The referee's tables, and any other where someone sits."""
        return list(dict.fromkeys((*self.referee.table_ids(), *self._store.seats.all())))

    def check_exists(self, table_id: str) -> None:
        if self.referee.state(table_id) is None and not self.seats.is_taken(table_id):
            raise NotFound("There is no such table.")

    def staying(self, table_id: str) -> dict[Team, Seat]:
        """The seats that are not open. Between games at a real table, the computer gives way to anyone."""
        if self.game_in_play(table_id):
            return self.seats.at(table_id)
        seats = self.seats.without_lapsed(table_id)
        return people_only(seats) if is_real(table_id) else seats

    def places(self, table_id: str) -> int:
        """On each side. A table is set for doubles only for as long as someone stays."""
        if match := self.game_in_play(table_id):
            return places_in(match)
        return 2 if is_set_for_doubles(self.staying(table_id)) else 1

    def open_sides(self, table_id: str) -> list[Team]:
        staying, places = self.staying(table_id), self.places(table_id)
        return [side for side in Team if len(members(staying, side)) < places]

    def seats_view(self, table_id: str) -> SeatsView:
        """What anyone may know of a table's seats."""
        seats, is_doubles = self.seats.at(table_id), self.places(table_id) > 1
        staying = {seat.occupant for seat in everyone(self.staying(table_id))}

        def view(seat: Seat) -> SeatView:
            shown: SeatView = {
                "name": seat.name,
                "color": seat.look["color"],
                "logo": seat.look["logo"],
                "player": seat.occupant.player,
                "computer": seat.computer,
                "open": seat.occupant not in staying,
                "has_phone": self.has_phone(seat),
            }
            if is_doubles:
                shown["holder"] = seat.holder
            if seat.partner:
                shown["partner"] = view(seat.partner)
            return shown

        home, away = (view(seats[side]) if side in seats else None for side in Team)
        return {"home": home, "away": away, "doubles": True} if is_doubles else {"home": home, "away": away}

    def has_phone(self, seat: Seat) -> bool:
        return bool(seat.holder and self.players.with_phone(seat.holder))

    @writes
    def join(self, name: str, token_hash: str) -> tuple[Player, str]:
        """Returns the phone's new token."""
        player = self.players.unclaimed(name, token_hash)
        return player, self.give_phone(player, token_hash)

    @writes
    def give_phone(self, player: Player, token_hash: str) -> str:
        """Returns the phone's new token. A phone holds one name, so it gives up any other that its old token had."""
        if (former := self.players.with_token(token_hash)) and former.id != player.id:
            self.sign_out(former)
        for table_id in self.tables_of(player):
            self.changes.announce_on_commit(table_id)
        return self.players.claim(player, token_hash)

    @writes
    def sign_out(self, player: Player) -> None:
        for table_id in self.tables_of(player):
            self.leave(table_id, player)
        self.players.sign_out(player)

    @writes
    def sit(self, table_id: str, player: Player, side: Team | None = None, guest: str | None = None) -> None:
        """With `guest`, another person takes a seat and shares the player's phone.

        Sitting down again in one's own seat keeps it from lapsing.
        """
        seats, held = self.seats.at(table_id), self.sides_of(table_id, player)
        self.renew(table_id, player)
        if guest is not None:
            self._seat_guest(table_id, player, guest, side)
        elif player.id in players_in(seats) and not held:
            self._take_own_seat(table_id, player)
        elif not held:
            self._take_seat(table_id, Seat.of(player), self._sides_to_choose_from(table_id, side))

    @writes
    def renew(self, table_id: str, player: Player) -> None:
        """Keeps the seats that the player's phone holds from lapsing."""
        held = (seat.occupant for seat in everyone(self.seats.at(table_id)) if seat.holder == player.id)
        self.seats.touch(table_id, held)

    @writes
    def leave(self, table_id: str, player: Player) -> None:
        if table_id in self.tables_of(player):
            self.assign(table_id, without(self.seats.at(table_id), player.id))

    @writes
    def assign(self, table_id: str, seats: SeatMap) -> None:
        """Replaces all of a table's seats. A game that this would leave for others to finish is shelved."""
        if match := self.game_in_play(table_id):
            roster = self._store.lineups.roster(match.id)
            if isinstance(match.game, CardGame) and not all_of(roster) <= all_of(roster_of(seats)):
                # Nobody may pick up another's hand, and the game cannot go on without it.
                self.referee.act(table_id, PHONE, {"type": "shelve"})
                seats = {}
            elif (players_in(seats) or (is_real(table_id) and _is_against_computer(roster))) and has_left(
                roster, seats
            ):
                self.referee.act(table_id, PHONE, {"type": "shelve"})
        self.seats.put(table_id, seats)

    @writes
    def start_game(self, table_id: str, settings: Settings, *, flip: bool = True) -> State:
        """Flips the coin for Home, and starts a game between those seated. `settings` are `new_game`'s keys.

        The seats say whether it is doubles, since a rematch repeats the last game's settings whoever has left.
        """
        settings = {key: value for key, value in settings.items() if key != "doubles"}
        if flip and secrets.randbits(1):
            self.seats.put(table_id, swapped(self.seats.at(table_id)))
        return self.referee.act(table_id, PHONE, {**settings, "type": "new_game"})

    @writes
    def start_for_those_seated(self, table_id: str, lender: str | None = None) -> State:
        """For the owner. Whoever has no phone borrows that of the player named `lender`."""
        seats = self.seats.at(table_id)
        if self.game_in_play(table_id):
            raise Refused("A game is already in play at this table.")
        if len(seats) < len(Team):
            raise Refused("Both seats have to be taken first.")
        if lender is not None:
            if not ((player := self.players.find(lender)) and self.players.with_phone(player.id)):
                raise Refused("No phone has joined under that name. Join on it first, with the code on the TV.")
            needy = [seat for seat in everyone(seats) if seat.player and not self.has_phone(seat)]
            self.seats.put(table_id, held_by(seats, needy, player.id))
        self.seats.touch(table_id)
        return self.start_game(table_id, self._store.games.last_settings(table_id))

    @writes
    def add_to_lineup(self, table_id: str) -> None:
        """Gives those seated any place in the game in play that nobody has sat for, unless it has once ended."""
        match = self.game_in_play(table_id)
        if not match or self._store.lineups.is_closed(match.id):
            return
        seats, roster = self.seats.at(table_id), self._store.lineups.roster(match.id)
        new = seated_as({side: [s for s in members(seats, side) if s.occupant not in roster[side]] for side in Team})
        if new:
            self._store.lineups.add(match.id, roster_of(new))
            teams = {
                side.value: {**getattr(match.teams, side).model_dump(), "partner": seat.name}
                if roster[side]
                else team_of(seat)
                for side, seat in new.items()
            }
            self.referee.act(table_id, PHONE, {"type": "teams", **teams})

    @writes
    def free_idle_seats(self) -> None:
        """The referee shelves an idle game after the same time."""
        for table_id in self.seats.idle_tables(IDLE_S):
            if not self.game_in_play(table_id):
                self.seats.put(table_id, {})
        # Whoever next presses NEW GAME would otherwise be given its rules.
        for table_id in self.seats.left_to_the_computer():
            if not self.game_in_play(table_id):
                self.seats.put(table_id, people_only(self.seats.at(table_id)))

    def _take_own_seat(self, table_id: str, player: Player) -> None:
        """Someone who was a guest on another's phone, and has now joined on their own, keeps their seat."""
        seats = self.seats.at(table_id)
        self.assign(table_id, held_by(seats, [seat for seat in everyone(seats) if seat.player == player], player.id))
        self.renew(table_id, player)
        self.add_to_lineup(table_id)

    def _seat_guest(self, table_id: str, player: Player, name: str, side: Team | None) -> None:
        if not (held := self.sides_of(table_id, player)):
            raise Refused("Take a seat yourself first.")
        choices, staying = self._sides_to_choose_from(table_id, side), self.staying(table_id)
        # Whoever holds a seat on a side can agree to things in its name.
        if not (choices := [each for each in choices if each in held or each not in staying]):
            raise Refused("That side has a phone of its own, so add its partner there.")
        guest = self.players.unclaimed(name)
        if guest.id in players_in(staying):
            raise Refused(f"{guest.name} has a seat already.")
        self._take_seat(table_id, Seat(guest, player.id), choices)

    def _sides_to_choose_from(self, table_id: str, side: Team | None) -> list[Team]:
        if choices := [each for each in self.open_sides(table_id) if side in (None, each)]:
            return choices
        full = "All four seats are taken." if self.places(table_id) > 1 else "Both seats are taken."
        raise Refused("That seat is taken." if side else full)

    def _take_seat(self, table_id: str, seat: Seat, choices: list[Team]) -> None:
        if seat.player and (reason := self._reservations.why_reserved(table_id, seat.player)):
            raise Refused(reason)
        seats, staying = self.seats.at(table_id), self.staying(table_id)
        if match := self.game_in_play(table_id):
            side = side_in_game(seat, choices, seats, match, self._store.lineups.roster(match.id))
        else:
            side = emptiest_side(choices, seats, staying)
        self.assign(table_id, with_newcomer(seat, side, seats, staying, self.places(table_id)))
        self.add_to_lineup(table_id)


def _is_against_computer(roster: Roster) -> bool:
    return any(occupant.computer for occupant in all_of(roster))
