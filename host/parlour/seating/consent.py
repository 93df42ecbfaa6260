"""What one seat has asked for, and the other has yet to agree to."""

import secrets
from dataclasses import dataclass, field, replace

from parlour.football.teams import Team
from parlour.games.game import Refused
from parlour.protocol.message import Json
from parlour.protocol.seats import RequestView
from parlour.protocol.states import Awaited
from parlour.seating.seating import Seating
from parlour.store.writer import writes

# Long enough to walk round the table and look.
OPEN_S = 120.0
# How long the asker is shown a no.
_DECLINED_S = 8.0


@dataclass(frozen=True)
class Request:
    side: Team  # who asks
    event: Json
    outcome: str  # what it would do, in words
    moment: tuple[object, ...]  # how the game and the seats stood
    until: float
    declined: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    def view(self) -> RequestView:
        return {
            "id": self.id,
            "side": self.side,
            "event": self.event,
            "outcome": self.outcome,
            "declined": self.declined,
        }

    def awaited(self) -> Awaited | None:
        return None if self.declined else {"side": self.side.other, "type": self.event["type"], "outcome": self.outcome}


class Requests:
    """One a table. It lapses as soon as the game or the seats change, so a yes is to exactly what was shown."""

    def __init__(self, seating: Seating) -> None:
        self._seating, self._store = seating, seating.store
        self._latest: dict[str, Request] = {}

    def at(self, table_id: str) -> Request | None:
        request = self._latest.get(table_id)
        is_open = request and self._seating.now() < request.until and request.moment == self._moment(table_id)
        return request if is_open else None

    def has_asked(self, table_id: str, side: Team, event: Json) -> bool:
        """When both reach for the same button, that is agreement."""
        request = self.at(table_id)
        return bool(request and not request.declined and (request.side, request.event) == (side, event))

    @writes
    def ask(self, table_id: str, side: Team, event: Json, outcome: str) -> None:
        waiting = self.at(table_id)
        if waiting and not waiting.declined and waiting.side != side:
            raise Refused("Answer the other player's request first.")
        self._put(table_id, Request(side, event, outcome, self._moment(table_id), self._seating.now() + OPEN_S))

    @writes
    def answer(self, table_id: str, request_id: str, sides: tuple[Team, ...], agree: bool) -> Json | None:
        """Returns the event once it is agreed. The asker can only withdraw."""
        request = self.at(table_id)
        if not request or request.id != request_id or request.declined:
            raise Refused("That request is no longer open.")
        is_asked = any(side != request.side for side in sides)
        if agree and not is_asked:
            raise Refused("It is for the other player to agree.")
        declined = replace(request, declined=True, until=self._seating.now() + _DECLINED_S)
        self._put(table_id, declined if is_asked and not agree else None)
        return request.event if agree else None

    @writes
    def drop_lapsed(self) -> None:
        """Takes them off the screens."""
        for table_id in [each for each in self._latest if not self.at(each)]:
            self._put(table_id, None)

    def _put(self, table_id: str, request: Request | None) -> None:
        self._store.restore_on_rollback(self)
        others = {each: kept for each, kept in self._latest.items() if each != table_id}
        self._latest = others | {table_id: request} if request else others
        self._seating.referee.show_awaited(table_id, request.awaited() if request else None)
        self._seating.changes.announce_on_commit(table_id)

    def _moment(self, table_id: str) -> tuple[object, ...]:
        holders = {side: [s.holder for s in seat.members] for side, seat in self._seating.seats.at(table_id).items()}
        if not (state := self._seating.referee.state(table_id)):
            return (holders,)
        ruling, practice = state["ruling"], state["practice"]
        return state["play"], ruling and ruling["id"], practice and (practice["id"], practice["counting"]), holders
