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
from parlour.seating.lineups import lineup_of
from parlour.seating.players import Players
from parlour.seating.seats import Seats, people_only, players_in, swapped, without
from parlour.store.lineups import Lineup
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
        return tuple(side for side, seat in self.seats.at(table_id).items() if player and seat.holder == player.id)

    def tables_of(self, player: Player) -> list[str]:
        return self._store.seats.tables_of(player.id)

    def table_ids(self) -> list[str]:
        """The referee's tables, and any other where someone sits."""
        return list(dict.fromkeys((*self.referee.table_ids(), *self._store.seats.all())))

    def check_exists(self, table_id: str) -> None:
        if self.referee.state(table_id) is None and not self.seats.is_taken(table_id):
            raise NotFound("There is no such table.")

    def open_sides(self, table_id: str) -> list[Team]:
        """Between games at a real table, the computer gives way to anyone."""
        if self.game_in_play(table_id):
            seats = self.seats.at(table_id)
        else:
            seats = self.seats.without_lapsed(table_id)
            seats = people_only(seats) if is_real(table_id) else seats
        return [side for side in Team if side not in seats]

    def seats_view(self, table_id: str) -> SeatsView:
        """What anyone may know of a table's seats."""
        seats, open_sides = self.seats.at(table_id), self.open_sides(table_id)

        def view(side: Team) -> SeatView | None:
            if not (seat := seats.get(side)):
                return None
            return {
                **seat.look,
                "player": seat.occupant.player,
                "computer": seat.computer,
                "open": side in open_sides,
                "has_phone": self.has_phone(seat),
            }

        return {"home": view(Team.HOME), "away": view(Team.AWAY)}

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
        """With `guest`, a second person takes the other seat and shares the player's phone.

        Sitting down again in one's own seat keeps it from lapsing.
        """
        seats, held = self.seats.at(table_id), self.sides_of(table_id, player)
        self.renew(table_id, player)
        if guest is None and held:
            return
        if guest is not None and not held:
            raise Refused("Take a seat yourself first.")
        # Someone who was a guest on another's phone, and has now joined on their own, keeps their seat.
        own = [each for each, seat in seats.items() if guest is None and seat.player == player]
        choices = own or [each for each in self.open_sides(table_id) if side in (None, each)]
        if not choices:
            raise Refused("That seat is taken." if side else "Both seats are taken.")
        person = player if guest is None else self.players.unclaimed(guest)
        if not own and (reason := self._reservations.why_reserved(table_id, person)):
            raise Refused(reason)
        seat = Seat(person, player.id, for_fixture=any(seats[each].for_fixture for each in own))
        chosen = self._choose_side(table_id, seat, choices)
        kept = without(seats, seats[chosen].occupant.player if chosen in seats else None)
        self.assign(table_id, {s: other for s, other in kept.items() if other.player != person} | {chosen: seat})
        self.add_to_lineup(table_id)

    @writes
    def renew(self, table_id: str, player: Player) -> None:
        """Keeps the seats that the player's phone holds from lapsing."""
        held = (seat.occupant for seat in self.seats.at(table_id).values() if seat.holder == player.id)
        self.seats.touch(table_id, held)

    @writes
    def leave(self, table_id: str, player: Player) -> None:
        if table_id in self.tables_of(player):
            self.assign(table_id, without(self.seats.at(table_id), player.id))

    @writes
    def assign(self, table_id: str, seats: SeatMap) -> None:
        """Replaces all of a table's seats. A game that this would leave for others to finish is shelved."""
        if match := self.game_in_play(table_id):
            lineup = self._store.lineups.of(match.id)
            if isinstance(match.game, CardGame) and not set(lineup.values()) <= set(lineup_of(seats).values()):
                # Nobody may pick up another's hand, and the game cannot go on without it.
                self.referee.act(table_id, PHONE, {"type": "shelve"})
                seats = {}
            elif (players_in(seats) or (is_real(table_id) and _is_against_computer(lineup))) and _has_left(
                lineup, seats
            ):
                self.referee.act(table_id, PHONE, {"type": "shelve"})
        self.seats.put(table_id, seats)

    @writes
    def start_game(self, table_id: str, settings: Settings, *, flip: bool = True) -> State:
        """Flips the coin for Home, and starts a game between those seated. `settings` are `new_game`'s keys."""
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
            for side, seat in seats.items():
                if seat.player and not self.has_phone(seat):
                    seats[side] = Seat(seat.player, player.id, for_fixture=seat.for_fixture)
            self.seats.put(table_id, seats)
        self.seats.touch(table_id)
        return self.start_game(table_id, self._store.games.last_settings(table_id))

    @writes
    def add_to_lineup(self, table_id: str) -> None:
        """Gives those seated any side of the game in play that nobody has sat for, unless the game has once ended."""
        match = self.game_in_play(table_id)
        if not match or self._store.lineups.is_closed(match.id):
            return
        lineup = self._store.lineups.of(match.id)
        if new := {side: seat for side, seat in self.seats.at(table_id).items() if side not in lineup}:
            self._store.lineups.add(match.id, lineup_of(new))
            self.referee.act(table_id, PHONE, {"type": "teams", **{s.value: seat.look for s, seat in new.items()}})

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

    def _choose_side(self, table_id: str, seat: Seat, choices: list[Team]) -> Team:
        """A side of the game in play is kept for its player, for as long as any of its players is still seated."""
        seats, match = self.seats.at(table_id), self.game_in_play(table_id)
        lineup = self._store.lineups.of(match.id) if match else {}
        if own := next((side for side in lineup if lineup[side] == seat.occupant), None):
            if own not in choices:
                raise Refused(f"{seat.name} is already playing the other side of this game.")
            return own
        chosen = min(choices, key=lambda side: (side in seats, side in lineup))
        if match and chosen in lineup and not _has_left(lineup, seats):
            name = getattr(match.teams, chosen).name
            raise Refused(f"That seat is kept for {name} until this game ends or is stopped.")
        return chosen


def _is_against_computer(lineup: Lineup) -> bool:
    return any(occupant.computer for occupant in lineup.values())


def _has_left(lineup: Lineup, seats: SeatMap) -> bool:
    """Whether a game has people in it, and none of them is in these seats."""
    people = {occupant.player for occupant in lineup.values() if occupant.player}
    return bool(people) and people.isdisjoint(players_in(seats))
