"""What players and the owner can ask of the venue, and what anyone may see of it."""

from collections.abc import Callable, Mapping
from typing import TypeVar, cast

from parlour.protocol.competitions import FixtureCall
from parlour.protocol.states import Settings, State
from parlour.protocol.tables import is_real
from parlour.protocol.venue import SeatedPlayers, TableSummary, VenueView
from parlour.seating import renaming
from parlour.seating.changes import VENUE
from parlour.seating.names import checked_name
from parlour.seating.seating import Seating
from parlour.seating.seats import everyone, has_partners, players_in
from parlour.store.players import Player
from parlour.store.seats import SeatMap
from parlour.store.writer import writes
from parlour.venue.competitions import Tournaments
from parlour.venue.corrections import correct_score
from parlour.venue.days import day_of
from parlour.venue.export import Export
from parlour.venue.high_scores import HighScores
from parlour.venue.nights import Nights
from parlour.venue.officiating import Officiating
from parlour.venue.order_of_play import OrderOfPlay
from parlour.venue.queue import Queue
from parlour.venue.records import Records
from parlour.venue.reservations import TableReservations
from parlour.venue.scheduler import TableScheduler
from parlour.venue.seasons import Seasons
from parlour.venue.shooting import Shooting

T = TypeVar("T")


class Venue:
    """Each change is one transaction, with the seating that follows from it."""

    def __init__(self, seating: Seating, reservations: TableReservations) -> None:
        self._seating, self._store, self.referee = seating, seating.store, seating.referee
        self.records, self.queue = Records(self.referee), Queue(self.referee)
        self.tournaments = Tournaments(self.referee, self.records)
        self.export = Export(self.referee, self.records, self.tournaments)
        self.high_scores, self.shooting = HighScores(self._store), Shooting(self._store)
        self.scheduler = TableScheduler(seating, self.queue, reservations)
        self.nights, self.seasons = Nights(seating, self.tournaments), Seasons(self._store)
        self.officiating = Officiating(seating, self.tournaments, self.scheduler)
        self._reservations = reservations

    def join_queue(self, player: Player, partner: str | None = None) -> None:
        self.change(lambda: self.scheduler.join_queue(player, partner))

    def leave_queue(self, player: Player) -> None:
        self.change(lambda: self.queue.leave(player.id))

    def open_tournament(self, name: str, settings: Settings) -> None:
        self.change(lambda: self.tournaments.open(checked_name(name), settings))

    def start_tournament(self, which: int | None = None) -> None:
        self.change(lambda: self.tournaments.start(which))

    def close_tournament(self, which: int | None = None) -> None:
        self.change(lambda: self.tournaments.close(which))

    def enter(self, player: Player, which: int | None = None) -> None:
        self.change(lambda: self.tournaments.enter(player.id, which))

    def enter_by_name(self, name: str, which: int | None = None) -> None:
        """For the owner, who may also add someone to a league that has begun."""
        self.change(lambda: self.tournaments.enter(self._seating.players.named(name).id, which, may_be_late=True))

    def withdraw(self, player: Player, which: int | None = None) -> None:
        self.change(lambda: self.tournaments.withdraw(player.id, which))

    def reinstate(self, player: Player, which: int | None = None) -> None:
        self.change(lambda: self.tournaments.reinstate(player.id, which))

    def correct_score(self, game_id: int, score: Mapping[str, int]) -> None:
        self.change(lambda: correct_score(self.referee, game_id, score))

    def strike_high_score(self, drill_id: int) -> None:
        self.change(lambda: self.high_scores.strike(drill_id))

    @writes
    def remove_player(self, player: Player) -> None:
        for tournament in self.tournaments.all_open():
            if player.id in tournament.entrants:
                self.tournaments.withdraw(player.id, tournament.id)
        self.change(lambda: renaming.remove(self._seating, player))

    @writes
    def change(self, change: Callable[[], T]) -> T:
        """Makes any change to the venue's parts, seats whoever it frees, and tells the screens."""
        outcome = change()
        self.scheduler.make_round()
        self._seating.changes.announce_on_commit(VENUE)
        return outcome

    def view(self) -> VenueView:
        results = self._store.games.results_version
        with self._store.snapshot():
            tournaments = self.tournaments.all_open()
            views = [tournament.view() for tournament in tournaments]
            order = OrderOfPlay(self._store, self._seating.seats, loaded=tournaments)
            return {
                "queue": [party.view() for party in self.queue.parties()],
                "tournament": next((view for view in reversed(views) if view["format"]["kind"] == "knockout"), None),
                "seated": self._seated(order),
                "results": results,
                "competitions": views,
                "up_next": [due.view() for due in order.without_a_table(self._reservations.is_in_play)],
                "season": self.seasons.on(day_of(self.referee.date())),
            }

    def tables(self) -> list[TableSummary]:
        """The real ones, and then any other with a game in play."""
        real = self.scheduler.tables()
        others = [each for each in self.referee.table_ids() if not is_real(each) and self._seating.game_in_play(each)]
        return [self._summary(state) for state in map(self.referee.state, (*real, *others)) if state]

    def _summary(self, state: State) -> TableSummary:
        table_id, ruling = state["table_id"], state["ruling"]
        summary = {key: state.get(key) for key in TableSummary.__annotations__}
        summary |= {"real": is_real(table_id), "seats": self._seating.seats_view(table_id)}
        return cast(TableSummary, summary | {"headline": ruling and ruling["headline"]})

    def _seated(self, order: OrderOfPlay) -> dict[str, SeatedPlayers]:
        in_play = self._store.tables.in_play()
        # Between two games of a fixture, the last shot can be challenged before anyone is asked to start the next.
        just_over = {
            game.table_id: game.players
            for game in self._store.tournaments.on_tables()
            if game.is_finished and game.table_id and self._reservations.is_held(game.table_id)
        }

        def fixture_at(table_id: str) -> FixtureCall | None:
            due = order.at(table_id)
            return due.view() if due and just_over.get(table_id) != due.players else None

        return {
            table_id: _seated_players(seats, table_id in in_play, fixture_at(table_id))
            for table_id, seats in self._store.seats.all().items()
            if is_real(table_id) and players_in(seats)
        }


def _seated_players(seats: SeatMap, playing: bool, fixture: FixtureCall | None) -> SeatedPlayers:
    players = [seat.player.view() for seat in everyone(seats) if seat.player]
    view: SeatedPlayers = {"players": players, "playing": playing, "fixture": fixture}
    if has_partners(seats):
        view["sides"] = [[s.player.id for s in seat.members if s.player] for seat in seats.values()]
    return view
