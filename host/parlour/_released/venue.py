"""The venue and the virtual tables as they were released: built round a `Lobby`."""

import json
from collections.abc import Sequence

from parlour._released.seating import Lobby, attach, with_http_errors
from parlour.bus.address import BrokerAddress
from parlour.protocol.venue import GameSummary, VenueView
from parlour.referee.referee import Referee
from parlour.seating.calls import SecretCalls
from parlour.seating.lineups import LineupPolicy
from parlour.store.results import Result
from parlour.venue import venue
from parlour.venue.bracket import Bracket, bracket_of
from parlour.venue.competitions import Tournaments
from parlour.venue.policy import VenuePolicy
from parlour.venue.queue import Queue
from parlour.venue.reservations import TableReservations
from parlour.venue.scheduler import TableScheduler
from parlour.venue.series import Fixture, Players, settle
from parlour.virtual import tables


def _reserve_tables(lobby: Lobby) -> TableReservations:
    store, seats = lobby.store, lobby.seats
    lobby._reservations = reservations = TableReservations(store, seats, lobby.now)
    lobby.is_spoken_for = reservations.is_kept_for_queue
    attach(lobby.referee, VenuePolicy(store, seats, LineupPolicy(store, seats), reservations))
    return reservations


class Usher(TableScheduler):
    def __init__(self, lobby: Lobby, queue: Queue, tournaments: Tournaments) -> None:
        super().__init__(lobby, queue, _reserve_tables(lobby))


class Venue(venue.Venue):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby, _reserve_tables(lobby))
        self.lobby, self.usher = lobby, self.scheduler

    def shared_view(self) -> VenueView:
        return self.view()

    def changed(self) -> None:
        self.change(lambda: None)


@with_http_errors("leave", "move", "view")
class VirtualTables(tables.VirtualTables):
    def __init__(self, lobby: Lobby, calls: SecretCalls, broker: BrokerAddress) -> None:
        super().__init__(lobby, calls, lobby.phones, broker)


def draw(seeded: Sequence[int], results: Sequence[Result], withdrawn: Sequence[int] = ()) -> Bracket:
    def settle_round(index: int, players: Players, after: int) -> Fixture:
        meetings = [each for each in results if {each.home_player, each.away_player} == set(players)]
        return settle(players, meetings, withdrawn, stage=index, after=after)

    return bracket_of(seeded, settle_round)


def results_of(referee: Referee, kind: str) -> list[Result]:
    return referee.store.results.rated(kind)


def results_under(referee: Referee, kind: str, settings: str, game_ids: range) -> list[Result]:
    def is_under(result: Result) -> bool:
        game = referee.store.games.get(result.game_id) if result.game_id in game_ids else None
        return game is not None and game.settings == json.loads(settings)

    return sorted(filter(is_under, results_of(referee, kind)))


def summaries(referee: Referee, most: int, before: int | None = None, player: int | None = None) -> list[GameSummary]:
    return referee.store.results.summaries(most, before, player)


def summary(referee: Referee, game_id: int) -> GameSummary | None:
    return referee.store.results.summary(game_id)
