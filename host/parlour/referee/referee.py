"""The one place where games change. It takes events for any table, from any thread."""

import functools
import itertools
import logging
import secrets
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from pydantic_core import to_json

from parlour.bus.payloads import well_formed
from parlour.bus.topics import DEFAULT_TABLE, Topics
from parlour.games.game import Refused
from parlour.protocol.message import Json
from parlour.protocol.rulings import PublishedRuling
from parlour.protocol.signals import Lights
from parlour.protocol.states import Awaited, State
from parlour.referee.amending import amend_past_game, check_still_over
from parlour.referee.clock import Clock
from parlour.referee.events import NEEDS_AN_ID, Envelope, is_event_id
from parlour.referee.match import Match
from parlour.referee.policy import GamePolicy, NoPolicy
from parlour.referee.practice import Practice
from parlour.referee.saved import shelve_if_damaged
from parlour.referee.session import Arrival, Reply, TableSession
from parlour.store.errors import JournalDamaged, JournalError
from parlour.store.store import Store
from parlour.table.model import Table

log = logging.getLogger(__name__)

_CLOSED_TABLES_CACHED = 16


@dataclass(frozen=True)
class Update:
    """It is shared by every reader, so none may change it."""

    table_id: str
    state: State
    lights: Lights
    ruling: PublishedRuling | None = None  # only when there is a new one
    version: int = field(default=0, compare=False)  # higher in a later update

    @cached_property
    def encoded_state(self) -> bytes:
        """Made once for the bus and every screen, by an encoder that is several times quicker than Python's own."""
        return to_json(self.state)


Listener = Callable[[Update], None]


@dataclass(frozen=True)
class _Snapshot:
    update: Update
    match: Match | None
    practice: Practice | None


class Referee:
    """Changes run on the store's writer thread, which reads its own work. Other threads read what is committed.

    A table is open, and listed, once it is kept, an event is accepted there or a device says that it is online.
    `table_for` gives the layout of a table that is not in `layouts`.
    """

    def __init__(
        self,
        journal: Store,
        table_for: Callable[[str], Table],
        clock: Clock | None = None,
        policy: GamePolicy | None = None,
    ) -> None:
        self.store = journal
        self.layouts: dict[str, Table] = {}
        self._usual_table = table_for
        self._clock = clock or Clock()
        self._policy = policy or NoPolicy()
        self._listeners: dict[object, Listener] = {}
        self._troubles: dict[str, str] = {}
        self._versions = itertools.count(1)
        # These belong to the writer's thread.
        self._kept = {DEFAULT_TABLE}
        self._sessions: dict[str, TableSession] = {}
        self._working: dict[str, _Snapshot] = {}
        # These change only after a commit.
        self._committed: dict[str, _Snapshot] = {}
        self._closed_version = 0
        self._cached_closed = functools.lru_cache(_CLOSED_TABLES_CACHED)(lambda table_id, _: self._closed(table_id))
        try:
            self.store.write(self._open_tables_in_play)
        except ValueError as error:
            raise JournalDamaged("a game in it cannot be read") from error

    def table_for(self, table_id: str) -> Table:
        """What the table's next game is played on."""
        return self.layouts.get(table_id) or self._usual_table(table_id)

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Returns the way to stop. Listeners are called in order, after the commit, and must not wait."""
        self._listeners[key := object()] = listener

        def stop() -> None:
            self._listeners.pop(key, None)

        return stop

    # Changes. Each waits for its commit, or joins the unit of work that it is called in.

    def keep(self, table_id: str, *, has_dials: bool = True) -> None:
        """Opens a table for good, though it may have no device to announce it."""

        def keep() -> None:
            session = self._session(table_id)
            session.has_dials = has_dials
            self._open(session)
            if table_id not in self._kept:
                self._kept.add(table_id)
                self.store.on_rollback(partial(self._kept.discard, table_id))

        self.store.write(keep)

    def receive(self, envelope: Envelope, reply: Reply, refusal: str | None = None) -> None:
        """Answers an event once it is on disk, and not at all if it cannot be. `refusal` is for one known to be bad."""
        self._try(partial(self._receive, Arrival(envelope, reply, self._clock.steady(), refusal)))

    def submit(self, envelope: Envelope, reply: Reply, refusal: str | None = None) -> Future[str | None]:
        """Like `receive`, but it returns at once, so that one thread's events can share a commit."""
        return self.store.submit(partial(self._receive, Arrival(envelope, reply, self._clock.steady(), refusal)))

    def act(self, table_id: str, source: str, event: Json) -> State:
        """For callers in this process, other than a camera. Returns the new state, or raises Refused."""
        if not is_event_id(event_id := str(event.get("id") or secrets.token_hex(8))):
            raise Refused(NEEDS_AN_ID)
        envelope = Envelope(table_id, source, event_id, {"age_ms": 0, **event})
        arrival = Arrival(envelope, lambda refused: None, self._clock.steady())
        try:
            refusal, state = self.store.write(lambda: (self._receive(arrival), self.state(table_id)))
        except JournalError as error:
            self._try(self._announce_all)
            raise Refused(self.store.trouble or f"The game cannot be saved ({error}).") from error
        if refusal or not state:
            raise Refused(refusal)
        return state

    def date(self) -> float:
        """The time by the calendar, which can jump."""
        return self._clock.wall()

    def amend(self, game_id: int, source: str, event: Json) -> None:
        """Sends an event to a finished game, on its table or long gone from it. Raises Refused if it would reopen."""

        def amend() -> None:
            stored = self.store.games.get(game_id)
            if not (stored and stored.is_finished):
                raise Refused("There is no such finished game.")
            if (table := self.store.tables.get(stored.table_id)) and table.game_id == game_id:
                self.act(stored.table_id, source, event)
                check_still_over(self.match(stored.table_id))
            else:
                envelope = Envelope(stored.table_id, source, secrets.token_hex(8), event)
                amend_past_game(self.store, self._policy, game_id, envelope, self._clock.wall())

        self.store.write(amend)

    def report(self, table_id: str, source: str, status: Mapping[str, object], *, has_heartbeat: bool = True) -> None:
        """Takes a device's status. With a heartbeat, it counts as offline when it falls silent."""
        self._try(partial(self._report, table_id, source, status, has_heartbeat, self._clock.steady()))

    def submit_report(self, table_id: str, source: str, status: Mapping[str, object]) -> Future[None]:
        """Like `report`, but it returns at once."""
        return self.store.submit(partial(self._report, table_id, source, status, True, self._clock.steady()))

    def show_awaited(self, table_id: str, awaited: Awaited | None) -> None:
        """Tells the table's screens of a move that waits for a player to agree, or that none does."""
        self.store.write(lambda: self._session(table_id).await_agreement(awaited))

    def set_trouble(self, topic: str, words: str | None) -> None:
        """Puts something that is wrong with the host on every table's screen, or takes it off."""
        if (words or "") != self._troubles.get(topic, ""):
            self._troubles[topic] = words or ""
            self._try(self._announce_all)

    def trouble(self, topic: str) -> str | None:
        return self._troubles.get(topic) or None

    def reload_shelved(self) -> None:
        """After names have been changed in the store itself."""

        def reload() -> None:
            for session in self._sessions.values():
                session.book.reload_shelved()
                session.solo.reload_name()
            self._announce_all()
            self.store.after_commit(self._forget_closed)

        self.store.write(reload)

    def tick(self) -> None:
        """Call it several times a second."""
        # Whatever came before this moment is ahead in the writer's queue, so a backlog makes nothing lapse early.
        now = self._clock.steady()
        # Apart, so that time still passes on the screens while the disk is full.
        if self._has_lapses(now):
            self._try(partial(self._expire, now))
        if any(session.has_work_due(now) for session in list(self._sessions.values())):
            self._try(partial(self._do_work_due, now))

    # Reads. None of them waits, and none opens a table.

    def table_ids(self) -> list[str]:
        """The tables that have a game in play, a device online or something recent to show."""
        return list(self._snapshots)

    def is_kept(self, table_id: str) -> bool:
        """Whether it is the main table, or one that `keep` has opened."""
        return table_id in self._kept

    def update(self, table_id: str) -> Update | None:
        """How a table stands, or None for one that has never been heard of."""
        snapshot = self._snapshot(table_id)
        return self._as_of_now(snapshot) if snapshot else None

    def updates(self) -> list[Update]:
        """How every open table stands, for a listener that has just joined."""
        return [self._as_of_now(snapshot) for snapshot in list(self._snapshots.values())]

    def state(self, table_id: str) -> State | None:
        """The public state, or None for a table that has never been heard of."""
        update = self.update(table_id)
        return update.state if update else None

    def match(self, table_id: str) -> Match | None:
        """A table's game, secrets included."""
        snapshot = self._snapshot(table_id)
        return snapshot.match if snapshot else None

    @property
    def _snapshots(self) -> dict[str, _Snapshot]:
        return self._working if self.store.is_writer else self._committed

    def _snapshot(self, table_id: str) -> _Snapshot | None:
        if snapshot := self._snapshots.get(table_id):
            return snapshot
        if not self.store.tables.get(table_id):
            return None
        if self.store.is_writer:
            return self._closed(table_id)
        return self._cached_closed(table_id, (self._closed_version, self._fault))

    def _closed(self, table_id: str) -> _Snapshot:
        return self._snapshot_of(self._new_session(table_id), version=0)

    def _forget_closed(self) -> None:
        self._closed_version += 1

    def _as_of_now(self, snapshot: _Snapshot) -> Update:
        update = snapshot.update
        if snapshot.practice:
            state = update.state.copy()
            state["practice"] = snapshot.practice.view(self._clock.steady())
            return replace(update, state=state)
        return update

    @property
    def _fault(self) -> str | None:
        return well_formed(" ".join(filter(None, [self.store.trouble, *self._troubles.values()]))) or None

    def _has_lapses(self, now: float) -> bool:
        """Whether `_expire` may have something to do. Most ticks need not wake the writer."""
        fault = self._fault
        return any(each.update.state["fault"] != fault for each in list(self._committed.values())) or any(
            session.has_lapses(now) or self._may_close(session, now) for session in list(self._sessions.values())
        )

    def _may_close(self, session: TableSession, now: float) -> bool:
        return session.table_id not in self._kept and session.is_deserted(now)

    def _try(self, work: Callable[[], object]) -> None:
        """A failed write is shown on the screens rather than raised. So is the recovery."""
        fault = self._fault
        with suppress(JournalError):
            self.store.write(work)
        if self._fault != fault:
            with suppress(JournalError):
                self.store.write(self._announce_all)

    # The rest runs on the writer's thread.

    def _open_tables_in_play(self) -> None:
        for table_id in (DEFAULT_TABLE, *self.store.tables.in_play()):
            session = self._session(table_id)
            if shelve_if_damaged(self.store, table_id):
                session.book.reload_shelved()
            self._open(session)

    def _receive(self, arrival: Arrival) -> str | None:
        return self._session(arrival.envelope.table_id).receive(arrival)

    def _report(self, table_id: str, source: str, status: Mapping[str, object], has_heartbeat: bool, at: float) -> None:
        # Old wills linger on a broker, and must not bring their tables back.
        if table_id in self._sessions or status.get("online") is True:
            self._session(table_id).report(source, status, at, has_heartbeat=has_heartbeat)

    def _expire(self, now: float) -> None:
        fault = self._fault
        for table_id, session in list(self._sessions.items()):
            if session.expire(now) or self._working[table_id].update.state["fault"] != fault:
                self._announce(session, None)
            if self._may_close(session, now):
                self._close(table_id)

    def _do_work_due(self, now: float) -> None:
        for session in list(self._sessions.values()):
            if session.has_work_due(now):
                session.do_work_due(now)

    def _session(self, table_id: str) -> TableSession:
        return self._sessions.get(table_id) or self._new_session(table_id)

    def _new_session(self, table_id: str) -> TableSession:
        Topics(table_id)
        table = partial(self.table_for, table_id)
        return TableSession(table_id, self.store, table, self._policy, self._clock, self._announce)

    def _open(self, session: TableSession) -> None:
        session.is_real = True
        self._announce(session, None)

    def _close(self, table_id: str) -> None:
        self.store.on_rollback(partial(self._put, self._sessions.pop(table_id), self._working.pop(table_id)))
        self.store.after_commit(self._forget_closed)
        self.store.after_commit(partial(self._committed.pop, table_id))

    def _put(self, session: TableSession, snapshot: _Snapshot | None) -> None:
        if snapshot:
            self._sessions[session.table_id], self._working[session.table_id] = session, snapshot
        else:
            del self._sessions[session.table_id], self._working[session.table_id]

    def _snapshot_of(self, session: TableSession, version: int) -> _Snapshot:
        state = session.view(self._fault)
        update = Update(session.table_id, state, session.lights(), version=version)
        return _Snapshot(update, session.book.match, session.practice)

    def _announce_all(self) -> None:
        for session in list(self._sessions.values()):
            self._announce(session, None)

    def _announce(self, session: TableSession, ruling: PublishedRuling | None) -> None:
        if not session.is_real:
            return
        before, after = self._working.get(session.table_id), self._snapshot_of(session, next(self._versions))
        is_news = bool(ruling) or not before or before.update != after.update
        self._put(session, after)
        self.store.on_rollback(partial(self._put, session, before))
        self.store.after_commit(partial(self._committed.__setitem__, session.table_id, after))
        if is_news:
            self.store.after_commit(partial(self._tell, replace(after.update, ruling=ruling)))

    def _tell(self, update: Update) -> None:
        for listener in list(self._listeners.values()):
            try:
                listener(update)
            except Exception:
                log.exception("A listener failed")
