"""Each table's seats, and how long it is since each occupant showed a sign of life."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from parlour.bus.topics import Topics
from parlour.football.teams import Team
from parlour.protocol.tables import is_real
from parlour.seating.changes import Changes
from parlour.store.lineups import Occupant
from parlour.store.seats import Seat, SeatMap
from parlour.store.store import Store
from parlour.store.writer import writes

# Between games, a seat is kept this long against someone else who wants it: time enough to agree on a rematch.
KEPT_BETWEEN_GAMES_S = 120.0


def swapped(seats: SeatMap) -> dict[Team, Seat]:
    return {side.other: seat for side, seat in seats.items()}


def members(seats: SeatMap, side: Team) -> tuple[Seat, ...]:
    return seats[side].members if side in seats else ()


def everyone(seats: SeatMap) -> list[Seat]:
    """Partners included, each by itself."""
    return [member for seat in seats.values() for member in seat.members]


def seated_as(sides: Mapping[Team, Sequence[Seat]]) -> dict[Team, Seat]:
    """From the one or two seats of each side."""
    return {side: _pair(*each) if len(each) > 1 else each[0] for side, each in sides.items() if each}


def _pair(first: Seat, second: Seat) -> Seat:
    """A guest whose partner has a phone shares that one, so no opponent acts for a side that can act for itself."""
    phones = [seat.holder for seat in (first, second) if not is_guest(seat)]
    first, second = (replace(seat, holder=phones[0]) if phones and is_guest(seat) else seat for seat in (first, second))
    return replace(first, doubles=True, partner=replace(second, doubles=True))


def is_guest(seat: Seat) -> bool:
    return seat.holder != seat.occupant.player


def only(seats: SeatMap, stays: Callable[[Seat], bool]) -> dict[Team, Seat]:
    """Whoever is left alone on a side has its first seat."""
    return seated_as({side: list(filter(stays, seat.members)) for side, seat in seats.items()})


def without(seats: SeatMap, player_id: int | None) -> dict[Team, Seat]:
    """A guest leaves with the phone that they share."""
    return only(seats, lambda seat: not player_id or player_id not in (seat.holder, seat.occupant.player))


def held_by(seats: SeatMap, some: Sequence[Seat], holder: int) -> dict[Team, Seat]:
    """With some of them passed to another phone."""
    return seated_as(
        {side: [replace(s, holder=holder) if s in some else s for s in seat.members] for side, seat in seats.items()}
    )


def set_for(seats: SeatMap, *, doubles: bool) -> dict[Team, Seat]:
    return {side: replace(seat, doubles=doubles) for side, seat in seats.items()}


def is_set_for_doubles(seats: SeatMap) -> bool:
    return any(seat.doubles for seat in seats.values())


def has_partners(seats: SeatMap) -> bool:
    return any(seat.partner for seat in seats.values())


def without_fixture(seats: SeatMap) -> dict[Team, Seat]:
    return {side: seat for side, seat in seats.items() if not seat.for_fixture}


def players_in(seats: SeatMap) -> frozenset[int]:
    return frozenset(seat.player.id for seat in everyone(seats) if seat.player)


def opponents_in(seats: SeatMap) -> frozenset[int]:
    """Those who could play singles as they sit."""
    return frozenset() if has_partners(seats) else players_in(seats)


def has_computer(seats: SeatMap) -> bool:
    return any(seat.computer for seat in seats.values())


def people_only(seats: SeatMap) -> dict[Team, Seat]:
    return {side: seat for side, seat in seats.items() if seat.player}


class Seats:
    """It asks no questions: the rules of sitting down are in `Seating`."""

    def __init__(self, store: Store, changes: Changes, now: Callable[[], float]) -> None:
        self._store, self._changes, self._now = store, changes, now
        self.version = 0  # rises with each change
        self._active_at: dict[str, dict[Occupant, float]] = {
            table_id: {seat.occupant: now() for seat in everyone(seats)}
            for table_id, seats in store.seats.all().items()
        }

    def at(self, table_id: str) -> dict[Team, Seat]:
        return self._store.seats.at(table_id)

    @writes
    def put(self, table_id: str, seats: SeatMap) -> None:
        """Replaces all of a table's seats. The computer leaves a real table with the last person.

        If either side is set for doubles, both are.
        """
        if is_real(table_id) and not players_in(seats):
            seats = {}
        seats = set_for(seats, doubles=is_set_for_doubles(seats))
        if seats == self.at(Topics(table_id).table_id):
            return
        self._store.seats.put(table_id, seats)
        self.version += 1
        known = self._active_at.get(table_id, {})
        self._store.on_rollback(lambda: self._set(table_id, known))
        self._set(table_id, {seat.occupant: known.get(seat.occupant, self._now()) for seat in everyone(seats)})
        self._changes.announce_on_commit(table_id)

    def touch(self, table_id: str, occupants: Iterable[Occupant] | None = None) -> None:
        """Counts as a sign of life, of some or of all at the table. Call it on the writer's thread."""
        known = self._active_at.get(table_id, {})
        self._set(table_id, known | dict.fromkeys(known if occupants is None else occupants, self._now()))

    def is_taken(self, table_id: str) -> bool:
        return table_id in self._active_at

    def lapsed(self, table_id: str) -> list[Occupant]:
        """The people who have not been heard from for as long as a seat is kept."""
        return [occupant for occupant in self._silent(table_id, KEPT_BETWEEN_GAMES_S) if occupant.player]

    def without_lapsed(self, table_id: str) -> dict[Team, Seat]:
        lapsed = self.lapsed(table_id)
        return only(self.at(table_id), lambda seat: seat.occupant not in lapsed)

    def is_idle(self, table_id: str, seconds: float) -> bool:
        return len(self._silent(table_id, seconds)) == len(self._active_at.get(table_id, ()))

    def idle_tables(self, seconds: float) -> list[str]:
        return [table_id for table_id in list(self._active_at) if self.is_idle(table_id, seconds)]

    def left_to_the_computer(self) -> list[str]:
        """The real tables where it sits, and whoever it played has let their seat lapse."""
        tables = [each for each, seated in list(self._active_at.items()) if any(who.computer for who in seated)]
        return [table_id for table_id in tables if is_real(table_id) and self.lapsed(table_id)]

    def _silent(self, table_id: str, seconds: float) -> list[Occupant]:
        return [who for who, at in self._active_at.get(table_id, {}).items() if self._now() - at >= seconds]

    def _set(self, table_id: str, active_at: dict[Occupant, float]) -> None:
        if active_at:
            self._active_at[table_id] = active_at
        else:
            self._active_at.pop(table_id, None)
