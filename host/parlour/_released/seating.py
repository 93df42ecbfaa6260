"""Seating as it was released: parts built round a `Lobby`, which attaches itself to a referee that is running."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from fastapi import HTTPException

from parlour._released.fanout import Wakeups
from parlour.football.teams import Team
from parlour.protocol.message import Json
from parlour.protocol.phone import PhoneView
from parlour.referee.match import Match
from parlour.referee.policy import GamePolicy
from parlour.referee.referee import Referee
from parlour.seating import calls, consent, controls, limits, players, renaming, screens, seats, sitting
from parlour.seating.cards import computer, tables
from parlour.seating.changes import Changes
from parlour.seating.errors import Ambiguous, NotAllowed, NotFound, TooOften
from parlour.seating.lineups import LineupPolicy, sit_as_in
from parlour.seating.phones import PhoneViews
from parlour.seating.seating import Seating
from parlour.seating.sync import SeatSync
from parlour.store.lineups import Lineup
from parlour.store.players import Player
from parlour.store.seats import SeatMap

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

SIDES = tuple(Team)
_STATUSES = {NotAllowed: 403, NotFound: 404, Ambiguous: 422, TooOften: 429}


def raising_http(function: F) -> F:
    """These refusals were HTTPExceptions."""

    @functools.wraps(function)
    def translated(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except (NotAllowed, NotFound, Ambiguous, TooOften) as error:
            headers = {"Retry-After": str(error.wait_s)} if isinstance(error, TooOften) else None
            raise HTTPException(_STATUSES[type(error)], str(error), headers) from error

    return translated  # type: ignore[return-value]


def with_http_errors(*methods: str) -> Callable[[type[T]], type[T]]:
    def decorate(cls: type[T]) -> type[T]:
        for name in methods:
            setattr(cls, name, raising_http(getattr(cls, name)))
        return cls

    return decorate


def attach(referee: Referee, policy: GamePolicy) -> None:
    referee._policy = policy
    for session in list(referee._sessions.values()):
        session._policy = policy


def other(side: str) -> Team:
    return Team(side).other


class Players(players.Players):
    def __init__(self, referee: Referee) -> None:
        super().__init__(referee.store)

    def dress(self, player: Player, color: str | None, logo: str | None) -> None:
        self._store.write(lambda: self._store.players.set_look(player.id, color, logo))


class Screens(screens.Screens):
    def __init__(self, referee: Referee) -> None:
        super().__init__(referee.store)

    def approved(self) -> list[Json]:
        return [{"number": number} for number in self.numbers()]


class Seats(seats.Seats):
    def __init__(self, referee: Referee, now: Callable[[], float] | None = None) -> None:
        super().__init__(referee.store, Changes(referee.store), now or referee._clock.steady)

    def put(self, table_id: str, seating: SeatMap) -> None:
        super().put(table_id, seating)

    def players(self) -> dict[str, list[Player]]:
        seated = {
            table_id: [seat.player for seat in taken.values() if seat.player]
            for table_id, taken in self._store.seats.all().items()
        }
        return {table_id: people for table_id, people in seated.items() if people}

    def tables(self, player: Player | None = None) -> list[str]:
        return self._store.seats.tables_of(player.id) if player else list(self._store.seats.all())

    def lineup(self, game_id: int) -> Lineup:
        return self._store.lineups.of(game_id)

    def are_credited(self, table_id: str, game_id: int) -> bool:
        return sit_as_in(self.at(table_id), self._store.lineups.roster(game_id))

    def credit(self, game_id: int, seating: SeatMap) -> None:
        rows = [(game_id, side, *seat.occupant) for side, seat in seating.items()]
        query = "INSERT OR REPLACE INTO lineups (game, side, player, computer) VALUES (?, ?, ?, ?)"
        self._store.write(lambda: self._store._database.executemany(query, rows))


class Lobby(Seating):
    def __init__(self, referee: Referee, now: Callable[[], float]) -> None:
        taken = Seats(referee, now)
        super().__init__(referee, taken, taken._changes, self, now)
        self.players, self.wakeups = Players(referee), Wakeups()
        self.is_spoken_for: Callable[[str], bool] = lambda table_id: False
        self.calls, self.requests = calls.SecretCalls(self), consent.Requests(self)
        self.phones = _PhoneViews(self, self.calls, self.requests)
        self.changes.listen(self.wakeups.wake)
        referee.listen(lambda update: self.wakeups.wake(update.table_id))
        attach(referee, LineupPolicy(self.store, taken))

    def why_reserved(self, table_id: str, player: Player) -> str | None:
        return "That seat goes to the next in the queue." if self.is_spoken_for(table_id) else None

    def add_secrets(self, kind: str, view: Callable[[Match, Team], Json]) -> None:
        self.phones.added[kind] = lambda table_id, match, side: view(match, side)

    def add_table_secrets(self, kind: str, view: Callable[[str, Team], Json]) -> None:
        self.phones.added[kind] = lambda table_id, match, side: view(table_id, side)

    def changed(self, table_id: str) -> None:
        self.changes.announce(table_id)

    def is_taken(self, table_id: str) -> bool:
        return self.seats.is_taken(table_id)

    def is_idle(self, table_id: str, seconds: float) -> bool:
        return self.seats.is_idle(table_id, seconds)

    def touch(self, table_id: str) -> None:
        self.seats.touch(table_id)

    def assign(self, table_id: str, seating: SeatMap) -> None:
        super().assign(table_id, seating)

    def view(self, table_id: str, token_hash: str) -> PhoneView:
        return self.phones.view(table_id, token_hash)

    put_names_on_game = Seating.add_to_lineup
    seating = Seating.seats_view


class _PhoneViews(PhoneViews):
    @functools.cached_property
    def added(self) -> dict[str, Callable[[str, Match, Team], Any]]:
        return {}

    def _secrets(self, table_id: str, match: Match, side: Team) -> Any:
        tell = self.added.get(match.kind)
        return tell(table_id, match, side) if tell else super()._secrets(table_id, match, side)


class SecretCalls(calls.SecretCalls):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby)


class Requests(consent.Requests):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby)


@with_http_errors("move", "preview", "answer_request")
class Controls(controls.Controls):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby, lobby.calls, lobby.requests)


@with_http_errors("move", "rematch", "leave")
class CardTables(tables.CardTables):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby, lobby.requests)


class Computer(computer.CardComputer):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby)


class Steward(SeatSync):
    def __init__(self, lobby: Lobby, calls: calls.SecretCalls, seat_those_waiting: Callable[[], None]) -> None:
        super().__init__(lobby, calls, lobby.requests, seat_those_waiting)


@with_http_errors("spend")
class Allowance(limits.Allowance):
    pass


@with_http_errors("attempt")
class Guesses(limits.Guesses):
    pass


@with_http_errors("side")
class Sitting(sitting.Sitting):
    pass


@raising_http
def sitting_of(lobby: Seating, table_id: str, player: Player) -> Sitting:
    return Sitting(player, table_id, sitting.sitting_of(lobby, table_id, player).sides)


def dress(lobby: Seating, player: Player, color: str | None, logo: str | None) -> None:
    renaming.set_look(lobby, player, color, logo)


def rename(lobby: Seating, player: Player, typed: str) -> None:
    renaming.rename(lobby, player, typed)


def remove(lobby: Seating, player: Player) -> None:
    renaming.remove(lobby, player)
