"""Handing free tables to the competitions' next fixtures, and then to the queue."""

from parlour.bus.topics import DEFAULT_TABLE
from parlour.football.teams import Team
from parlour.games.game import Refused
from parlour.protocol.tables import is_real
from parlour.referee.events import BOARD, CAMERA
from parlour.seating.changes import VENUE
from parlour.seating.doubles import seat_pair
from parlour.seating.errors import NotFound
from parlour.seating.seating import Seating
from parlour.seating.seats import everyone, players_in, without_fixture
from parlour.store.players import Player
from parlour.store.seats import Seat
from parlour.store.tournaments import Pair
from parlour.store.writer import writes
from parlour.venue.days import day_of
from parlour.venue.order_of_play import OrderOfPlay
from parlour.venue.queue import Party, Queue
from parlour.venue.reservations import TableReservations
from parlour.venue.tournaments import Due

_LONGEST_REST_S = 5.0


class TableScheduler:
    def __init__(self, seating: Seating, queue: Queue, reservations: TableReservations) -> None:
        self._seating, self._queue, self._reservations = seating, queue, reservations
        self._referee, self._store, self._seats = seating.referee, seating.store, seating.seats
        self._at_last_round: object = None

    def tables(self) -> list[str]:
        """The real ones: the main one first, and table-2 before table-10."""
        real = filter(is_real, self._referee.table_ids())
        return sorted(real, key=lambda table_id: (table_id != DEFAULT_TABLE, len(table_id), table_id))

    @writes
    def unseat(self, player: Player) -> None:
        for table_id in self._seated_at(player):
            self._seating.leave(table_id, player)

    @writes
    def join_queue(self, player: Player, partner: str | None = None) -> None:
        """A `partner` who has never joined is a guest on the player's phone. Any other has to name the player too.

        Whoever has just lost gives up their seat for the place.
        """
        for table_id in self._seated_at(player):
            if self._reservations.has_lost(table_id, player):
                self._seating.leave(table_id, player)
        if self._seated_at(player):
            raise Refused("You have a seat. Leave it first, or play.")
        self._queue.join(player.id)
        if partner is not None:
            players = self._seating.players
            self._queue.name_partner(player.id, (players.find(partner) or players.unclaimed(partner)).id)
        self.make_round()

    def make_round_if_needed(self) -> None:
        """Call it several times a second. Plays wait behind a round, so none is made for nothing."""
        if (circumstances := self._circumstances()) != self._at_last_round:
            is_calling = any(stored.is_calling for stored in self._store.tournaments.open())
            if self._queue.players() or is_calling or self._store.seats.any_for_fixture():
                self.make_round()
            self._at_last_round = circumstances

    def _circumstances(self) -> object:
        """What frees a table or a player, as far as memory knows it. Whatever else does is found by the clock."""
        matches = {each: self._referee.match(each) for each in self._referee.table_ids()}
        tables = [
            (each, match and (match.id, match.is_over), self._exists(each), self._reservations.is_held(each))
            for each, match in matches.items()
        ]
        # While every table is in play, time alone frees none.
        is_full = all(match and not match.is_over for match in matches.values())
        rest = None if is_full else self._seating.now() // _LONGEST_REST_S
        return tables, self._seats.version, self._store.games.results_version, rest

    @writes
    def make_round(self) -> None:
        self._close_forgotten_nights()
        order = OrderOfPlay(self._store, self._seats)
        self._take_back_seats(order)
        waiting = [player for player in self._waiting() if not any(player.id in due.players for due in order.due)]
        if order.due or waiting:
            free = [each for each in self.tables() if self._exists(each) and self._reservations.is_free(each)]
            for table_id in self._seat_fixtures(order, free):
                self._seat_from_queue(table_id, waiting)

    @writes
    def start(self, due: Due, table_id: str | None, lender: str | None) -> None:
        """Seats a fixture out of its turn and flips the coin. Whoever has no phone borrows that of `lender`."""
        for player in filter(None, map(self._seating.players.get, due.players)):
            if any(map(self._seating.game_in_play, self._seated_at(player))):
                raise Refused(f"{player.name} is in the middle of a game.")
        if any(game.is_in_play and game.players & due.players for game in self._store.tournaments.on_tables()):
            raise Refused("One of them has a fixture in play. Finish it, or clear its table.")
        table_id = table_id or self._best_table_for(due)
        if table_id not in self.tables():
            raise NotFound("There is no such table.")
        if self._seating.game_in_play(table_id):
            raise Refused("A game is already in play at this table.")
        self._call(due.players, table_id)
        with self._reservations.appointing(due):
            self._seating.start_for_those_seated(table_id, lender)

    def _best_table_for(self, due: Due) -> str:
        """Their own, or else the one where it disturbs people least."""

        def disturbance(table_id: str) -> tuple[bool, bool, int]:
            seated = players_in(self._seats.at(table_id))
            return seated != due.players, not self._reservations.is_free(table_id), len(seated)

        idle = [each for each in self.tables() if self._exists(each) and not self._seating.game_in_play(each)]
        if not idle:
            raise Refused("Every table has a game in play.")
        return min(idle, key=disturbance)

    def _close_forgotten_nights(self) -> None:
        """Or last night's players would be called, and keep the tables, all through the next day."""
        for stored in self._store.tournaments.open():
            if stored.night and day_of(stored.night.opened_at) < day_of(self._referee.date()):
                self._store.tournaments.set_night(stored.id, None)
                self._seating.changes.announce_on_commit(VENUE)

    def _exists(self, table_id: str) -> bool:
        """Any program can start a game under any id, so people are only sent to one that is named or has a device."""
        state = self._referee.state(table_id)
        parts = state["parts"] if state else {}
        return self._referee.is_kept(table_id) or any(
            parts[part]["online"] for part in (BOARD, CAMERA) if part in parts
        )

    def _seated_at(self, player: Player) -> list[str]:
        """The real tables. One who has only lent their phone has no seat."""
        real = filter(is_real, self._seating.tables_of(player))
        return [table_id for table_id in real if player.id in players_in(self._seats.at(table_id))]

    def _waiting(self) -> list[Player]:
        """Whoever has signed out or sat down has left the queue."""
        waiting = []
        for player_id in self._queue.players():
            player = self._seating.players.with_phone(player_id)
            if player and not self._seated_at(player):
                waiting.append(player)
            else:
                self._queue.leave(player_id)
                self._seating.changes.announce_on_commit(VENUE)
        return waiting

    def _take_back_seats(self, order: OrderOfPlay) -> None:
        """A fixture's seats are for that fixture alone. Left taken, they would be credited with the next game."""
        for table_id, seats in self._store.seats.all().items():
            kept = without_fixture(seats)
            if kept != seats and not (order.at(table_id) or self._is_kept_by_its_game(table_id)):
                self._seats.put(table_id, kept)
                self._seating.changes.announce_on_commit(VENUE)

    def _is_kept_by_its_game(self, table_id: str) -> bool:
        """Those who have just finished have time to challenge, unless their competition has been closed."""
        if self._reservations.is_free(table_id) or not (game := self._store.results.on_table(table_id)):
            return False
        fixture = self._store.tournaments.game(game.game_id)
        return not game.is_over or bool(fixture and not self._store.tournaments.get(fixture.tournament_id).is_closed)

    def _seat_fixtures(self, order: OrderOfPlay, free: list[str]) -> list[str]:
        """Returns the tables that are left. Seats are kept from lapsing only for a fixture that is called."""
        left = []
        for table_id in free:
            if not (due := order.at(table_id)):
                left.append(table_id)
            elif due in order.called:
                # A phone that they have borrowed stays with them for the rest of a best of three.
                if all(seat.holder in due.players for seat in everyone(self._seats.at(table_id))):
                    self._call(due.players, table_id)
                self._seats.touch(table_id)
        for due in order.without_a_table(lambda each: not self._reservations.is_free(each))[: len(left)]:
            self._call(due.players, table_id := left.pop(0))
            self._seats.touch(table_id)
        return left

    def _call(self, pair: Pair, table_id: str) -> None:
        """A player with no phone shares the opponent's."""
        players = list(filter(None, map(self._seating.players.get, sorted(pair))))
        phones = [player.id for player in players if self._seating.players.with_phone(player.id)]
        seats = [
            Seat(player, phones[0] if phones and player.id not in phones else player.id, for_fixture=True)
            for player in players
        ]
        if set(seats) != set(self._seats.at(table_id).values()):
            for player in players:
                self.unseat(player)
            self._seats.put(table_id, dict(zip(Team, seats, strict=True)))
            self._seating.changes.announce_on_commit(VENUE)

    def _seat_from_queue(self, table_id: str, waiting: list[Player]) -> None:
        """Takes those whom it seats off `waiting`. A pair keeps its place until a whole side is open."""
        parties = [party for party in self._queue.parties() if set(party.with_phones) <= set(waiting)]
        if parties and (losers := self._reservations.losers(table_id)):
            self._reservations.note_loser_gone(table_id)
            for loser in losers:
                self._seating.leave(table_id, loser)
        for party in parties:
            if not self._seating.open_sides(table_id):
                return
            if not self._seat_party(table_id, party):
                continue
            for player in party.with_phones:
                waiting.remove(player)
                self._queue.leave(player.id)
            self._seating.changes.announce_on_commit(VENUE)
            if len(staying := self._seating.staying(table_id)) == len(Team):
                self._seats.touch(table_id, [seat.occupant for seat in everyone(staying)])

    def _seat_party(self, table_id: str, party: Party) -> bool:
        first = Seat.of(party.player)
        if party.partner:
            return seat_pair(self._seating, table_id, first, Seat.of(party.partner))
        if party.guest and not self._seated_at(party.guest):
            return seat_pair(self._seating, table_id, first, Seat(party.guest, party.player.id))
        self._seating.sit(table_id, party.player)
        return True
