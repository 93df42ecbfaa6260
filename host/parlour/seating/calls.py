"""Secret calls. They stay in this process's memory until both are in, and only then reach the referee."""

from typing import NamedTuple

from parlour.football.teams import Team
from parlour.games.game import Refused
from parlour.protocol.parlour_football.events import Call
from parlour.protocol.states import State
from parlour.seating.seating import PHONE, Seating
from parlour.seating.seats import members
from parlour.store.seats import SeatMap
from parlour.store.writer import writes

PART = "phones"


class _Made(NamedTuple):
    call: Call
    play: str
    holder: int | None  # whose phone made it


def end_of(state: State, side: Team) -> str:
    return "offense" if state["possession"] == side else "defense"


def _holders(seats: SeatMap, side: Team) -> list[int | None]:
    return [seat.holder for seat in members(seats, side)]


class SecretCalls:
    def __init__(self, seating: Seating) -> None:
        self._seating, self._referee, self._store = seating, seating.referee, seating.store
        self._made: dict[str, dict[Team, _Made]] = {}

    @writes
    def place(
        self, table_id: str, side: Team, call: Call | None, play: str | None = None, holder: int | None = None
    ) -> None:
        """A call can be changed, or with None taken back, until the other is in. `play` is the down that it is for.

        In doubles either partner's phone may make it, so that a flat battery stops nothing. `holder` says whose did.
        """
        state, seats = self._referee.state(table_id), self._seating.seats.at(table_id)
        if not (state and side in seats) or state["phase"] != "calls" or play not in (None, state["play"]):
            raise Refused("There is no down waiting for calls.")
        if question := state["question"]:
            raise Refused(f"A question comes first: {question['text']}")
        made, holder = self._standing(table_id), holder or seats[side].holder
        earlier = made.pop(side, None)
        if earlier and earlier.holder != holder and holder in _holders(seats, side.other):
            raise Refused(
                "That call was made on a partner's phone, and a phone that both sides share cannot change it."
            )
        if call:
            made[side] = _Made(call, state["play"], holder)
        if len(made) == len(Team):
            calls = {end_of(state, each): entry.call for each, entry in made.items()}
            self._referee.act(table_id, PHONE, {"type": "calls", **calls})
            made = {}
        self._keep(table_id, made)

    def of(self, table_id: str, side: Team) -> Call | None:
        made = self._standing(table_id).get(side)
        return made.call if made else None

    def tables(self) -> list[str]:
        """Those where a call has been made."""
        return list(self._made)

    @writes
    def light_up(self, table_id: str) -> None:
        """Forgets the calls that have lapsed, and brings the ready lights into line."""
        if (standing := self._standing(table_id)) != self._made.get(table_id, {}):
            self._keep(table_id, standing)

    def _keep(self, table_id: str, made: dict[Team, _Made]) -> None:
        self._store.restore_on_rollback(self)
        was_lit, state = table_id in self._made, self._referee.state(table_id)
        self._made = {each: calls for each, calls in (self._made | {table_id: made}).items() if calls}
        if state and (made or was_lit):
            ready = {end_of(state, side): True for side in made}
            self._referee.report(table_id, PART, {"online": bool(made), "ready": ready}, has_heartbeat=False)
        self._seating.changes.announce_on_commit(table_id)

    def _standing(self, table_id: str) -> dict[Team, _Made]:
        """A call lapses with its down, and whoever takes over a seat never inherits one."""
        made = self._made.get(table_id)
        if not (made and (state := self._referee.state(table_id))) or state["phase"] != "calls":
            return {}
        seats = self._seating.seats.at(table_id)
        return {
            side: entry
            for side, entry in made.items()
            if entry.play == state["play"] and entry.holder in _holders(seats, side)
        }
