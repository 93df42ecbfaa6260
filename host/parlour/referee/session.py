"""One table, live: answering each event once, matching shots to hikes, and saying how things stand."""

import logging
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from parlour.bus.payloads import well_formed
from parlour.games.game import NoHike, Refused
from parlour.games.parsing import parse
from parlour.protocol.events import Dials, PiecesAtRest
from parlour.protocol.message import Json, Message
from parlour.protocol.rulings import PublishedRuling
from parlour.protocol.signals import AnyPhase, Lights, Sound
from parlour.protocol.states import Awaited, State, TableKeys, is_table_view
from parlour.referee.admission import admit
from parlour.referee.blocker_watch import BlockerWatch
from parlour.referee.clock import Clock
from parlour.referee.computer_side import ComputerSide
from parlour.referee.devices import Devices
from parlour.referee.dials import adoption, dial_hints, without_dial_faults
from parlour.referee.events import BOARD, CAMERA, REFEREE, Envelope, fields_of
from parlour.referee.policy import GamePolicy
from parlour.referee.practice import REFUSAL, Practice
from parlour.referee.saved import Change, SavedTable, key_of
from parlour.referee.scorebook import Scorebook
from parlour.referee.solo import DRILL_EVENTS, SoloPlay
from parlour.store.errors import GameDamaged, JournalError
from parlour.store.store import Store
from parlour.store.writer import writes
from parlour.table.model import Table

log = logging.getLogger(__name__)

WAIT_FOR_CALLS_S = 2.0
IDLE_S = 20 * 60.0
_NOTICE_S = 6.0

Reply = Callable[[str | None], None]


@dataclass(frozen=True)
class Arrival:
    envelope: Envelope
    reply: Reply  # called once the answer is on disk
    at: float  # when it came, however long it then queued
    refusal: str | None = None  # if it is already known to be bad

    @property
    def began_at(self) -> float:
        """When a button was pressed or a puck released."""
        stamp = self.envelope.stamp
        return self.at - ((stamp.age_ms or 0) + stamp.duration_ms) / 1000


class TableSession:
    """Its changes belong in a unit of work, and are undone with it, so an attribute is replaced and never altered.

    `announce` is called after anything that may have changed the view, with the new ruling if there is one.
    """

    def __init__(
        self,
        table_id: str,
        store: Store,
        table: Callable[[], Table],
        policy: GamePolicy,
        clock: Clock,
        announce: Callable[["TableSession", PublishedRuling | None], None],
    ) -> None:
        self.table_id = table_id
        self.book = Scorebook(store, table_id, table)
        self.devices = Devices()
        self.practice: Practice | None = None
        self.solo = SoloPlay(store, table_id, table, clock)
        self._computer = ComputerSide(store, table_id, self.book.match)
        self.awaited: Awaited | None = None
        self.has_dials = True
        self.active_at = clock.steady()
        self.is_real = False  # A mistyped id is not, so long as all that is sent to it is refused.
        self._store, self._policy, self._clock, self._announce = store, policy, clock, announce
        self._blockers = BlockerWatch()
        self._waiting: tuple[Arrival, ...] = ()
        self._buzz: tuple[int, Sound] = (0, "")
        self._notice: tuple[str, float] | None = None
        called = self.book.match.timeline.last_play if self.book.match else ()
        self._hiked_at = clock.steady() - (max(clock.wall() - called[0].at, 0) if called else 0)

    def receive(self, arrival: Arrival) -> str | None:
        """Returns the refusal, if there is one. A shot with no hike yet is answered later."""
        envelope = arrival.envelope
        if answer := self._store.events.answer_to(key_of(envelope)):
            self._store.after_commit(partial(arrival.reply, answer.refused))
            return answer.refused
        if envelope.source == CAMERA and any(waiting.envelope.id == envelope.id for waiting in self._waiting):
            return None
        self._remember()
        return self._settle(arrival, arrival.at)

    def report(self, source: str, status: Mapping[str, object], at: float, *, has_heartbeat: bool) -> None:
        self._remember()
        self.devices.report(source, status, at, has_heartbeat=has_heartbeat)
        self.is_real = True
        self._announce(self, None)

    def await_agreement(self, awaited: Awaited | None) -> None:
        self._remember()
        self.awaited = awaited
        self._announce(self, None)

    def has_lapses(self, now: float) -> bool:
        """Any thread may ask."""
        return bool(
            self._is_practice_over(now)
            or self._is_notice_over(now)
            or self.devices.silent(now)
            or self.solo.has_lapses(now)
        )

    def expire(self, now: float) -> bool:
        """Drops what lapses with time, and says whether anything has."""
        if not self.has_lapses(now):
            return False
        self._remember()
        self.devices.drop_silent(now)
        self.solo.expire(now)
        self.practice = None if self._is_practice_over(now) else self.practice
        self._notice = None if self._is_notice_over(now) else self._notice
        return True

    def has_work_due(self, now: float) -> bool:
        return self._has_waited_for_calls(now) or self._is_abandoned(now)

    def do_work_due(self, now: float) -> None:
        self._remember()
        if self._has_waited_for_calls(now):
            self._settle_waiting(now)
        if self._is_abandoned(now):
            self.active_at = now
            self._act({"type": "shelve"})

    def is_deserted(self, now: float) -> bool:
        """Nothing has happened for a long while, and there is no game to shelve and no device online."""
        return now - self.active_at >= IDLE_S and not self._is_abandoned(now) and not self.devices.any_online

    def _is_practice_over(self, now: float) -> bool:
        return (practice := self.practice) is not None and now >= practice.until

    def _is_notice_over(self, now: float) -> bool:
        return (notice := self._notice) is not None and now >= notice[1]

    def _is_abandoned(self, now: float) -> bool:
        return now - self.active_at >= IDLE_S and (match := self.book.match) is not None and not match.is_over

    def _has_waited_for_calls(self, now: float) -> bool:
        return bool(waiting := self._waiting) and now - waiting[0].at >= WAIT_FOR_CALLS_S

    def _remember(self) -> None:
        for part in (self, self.devices, self._blockers):
            self._store.restore_on_rollback(part)

    def view(self, fault: str | None = None) -> State:
        saved, dials, parts = self.book.saved, self._dials, self.devices.view()
        return self.book.state(
            TableKeys(
                table_id=self.table_id,
                play=saved.play,
                ruling=self._shown_ruling,
                shelved=self.book.shelved,
                ready=self.devices.ready,
                parts=parts if self.has_dials else {name: without_dial_faults(part) for name, part in parts.items()},
                dials={"home": dials.home, "away": dials.away} if dials else None,
                dial_hints=dial_hints(dials, self.book.score) if saved.match and self.devices.is_online(BOARD) else [],
                warnings=self._blockers.warnings(saved.match),
                practice=self.practice.view(self._clock.steady()) if self.practice else None,
                notice=self._notice[0] if self._notice else None,
                fault=fault,
                **self.solo.view(),
                **self._computer.view(saved.ruling),
                awaited=self.awaited,
            )
        )

    def lights(self) -> Lights:
        match, ready = self.book.match, self.devices.ready
        question = match.view["question"] if match and is_table_view(match.view) else None
        return Lights(
            play=self.book.saved.play,
            phase=self._phase,
            ready=[ready["offense"], ready["defense"]],
            ask=question["number"] if question else 0,
            proposal=bool(match and match.proposal),
            buzz=[*self._buzz],
        )

    @property
    def _shown_ruling(self) -> PublishedRuling | None:
        """The last one, unless a redo or a resume has brought back a proposal: nobody should accept one unseen."""
        last, proposal = self.book.saved.ruling, self.book.match.proposal if self.book.match else None
        return proposal if proposal and not (last and last["id"] == proposal["id"]) else last

    @property
    def _dials(self) -> Dials | None:
        return self.book.saved.dials if self.has_dials else None

    @property
    def _phase(self) -> AnyPhase:
        return self.book.match.view["phase"] if self.book.match else "idle"

    @property
    def _is_between_games(self) -> bool:
        """A finished game still needs the table while its last shot is under challenge."""
        return not (match := self.book.match) or (match.is_over and not match.view.get("question"))

    def _act(self, event: Json, event_id: str | None = None) -> None:
        envelope = Envelope(self.table_id, REFEREE, event_id or secrets.token_hex(8), event)
        self.receive(Arrival(envelope, lambda refused: None, self._clock.steady()))

    def _settle(self, arrival: Arrival, now: float) -> str | None:
        """`now` is when it was asked for, which a backlog does not change."""
        if arrival.refusal:
            return self._refuse(arrival, arrival.refusal)
        before = self.book.saved
        try:
            change = self._save(arrival)
        except NoHike as reason:
            return self._no_hike(arrival, str(reason), now)
        except (Refused, GameDamaged) as reason:
            return self._refuse(arrival, str(reason))
        except JournalError:
            raise
        except Exception:
            log.exception("An event could not be judged")
            return self._refuse(arrival, "The referee could not make sense of that event.")
        self._accept(arrival, before, change)
        return None

    @writes
    def _save(self, arrival: Arrival) -> Change:
        before, date = self.book.match, self._clock.wall()
        change = self._consider(arrival, date)
        self.book.commit(arrival.envelope, change, date)
        if self.book.match is not before:
            self._policy.game_changed(arrival.envelope, before, self.book.match)
            self._computer.follow(self.book.match)
            if not self._is_between_games:
                self.solo.clear()
        return change

    def _consider(self, arrival: Arrival, date: float) -> Change:
        envelope, saved = arrival.envelope, self.book.saved
        admit(envelope, saved.play)
        event = envelope.event
        if envelope.type in ("count_practice", "adopt_dials"):
            parse(Message, fields_of(event))
        if envelope.type == "count_practice" and not self.practice:
            raise Refused("There is no practice slide to count.")
        if envelope.type == "pieces":
            parse(PiecesAtRest, fields_of(event))
        if envelope.type == "pieces" or self._counts_practice(envelope):
            return Change(saved)
        if change := self._consider_alone(envelope):
            return change

        event = self._computer.vet(envelope, event, self.book.match)
        if envelope.type == "adopt_dials":
            event = adoption(self._dials, self.book.score)
        elif envelope.type == "new_game":
            if envelope.source == BOARD and fields_of(event).keys() <= {"doubles"}:
                event = self._store.games.last_settings(self.table_id) | event
            event = self._policy.new_game(envelope, event)
        elif envelope.type == "shot" and envelope.source == CAMERA:
            event["camera"] = True
        elif envelope.type == "unsure" and envelope.source == CAMERA and isinstance(event.get("shot"), dict):
            event["shot"] = event["shot"] | {"camera": True}
        change = self.book.consider(event, envelope.id, secrets.randbits(63), date)
        if envelope.source == CAMERA and arrival.began_at < self._hiked_at:
            raise NoHike(REFUSAL)
        return change

    def _consider_alone(self, envelope: Envelope) -> Change | None:
        """None unless the event is a drill's or shows the computer's slide. Neither changes a game."""
        saved = self.book.saved
        if envelope.type == "sliding":
            self._computer.show_slide(envelope, saved.ruling)
            return Change(saved)
        if not self._is_between_games:
            if envelope.type in DRILL_EVENTS:
                raise Refused("A game has the table.")
            return None
        if not (event := self.solo.event_for(envelope, has_camera=self.devices.is_online(CAMERA))):
            return None
        if event["type"] != "new_drill":
            self.solo.apply(event, envelope.id)
            return Change(saved)
        self.solo.apply(self._policy.new_drill(envelope, event), envelope.id)
        # So that a puck which was already sliding is no part of it.
        return Change(replace(saved, play=secrets.token_hex(4)))

    def _counts_practice(self, envelope: Envelope) -> bool:
        # The board has one gesture for taking what the screen offers.
        by_board = envelope.type == "adopt_dials" and envelope.source == BOARD
        return self.practice is not None and (envelope.type == "count_practice" or by_board)

    def _accept(self, arrival: Arrival, before: SavedTable, change: Change) -> None:
        envelope, now = arrival.envelope, self._clock.steady()
        was_called, play = before.match is not None and before.match.view["phase"] == "shot", before.play
        self.is_real = True
        if self._phase == "shot" and not was_called:
            # Calls that do not say how old they are are taken to be those that a waiting shot was made on.
            undated = envelope.stamp.age_ms is None and self._waiting
            self._hiked_at = self._waiting[0].began_at if undated else arrival.began_at
        if change.ruling:
            self.active_at, self._notice = now, None
        if change.ruling and change.ruling["points"]:
            self._sound("score")
        if self.practice and self._counts_practice(envelope):
            self.practice = self.practice.agreed(now)
        elif self.practice and (self.book.saved.play != play or (change.ruling and not self.practice.counting)):
            self.practice = None
        self._watch_blockers(envelope)
        self._announce(self, change.ruling)
        self._store.after_commit(partial(arrival.reply, None))

        if self.practice and self.practice.counting and self._phase == "shot":
            shot, self.practice = self.practice.shot, None
            self._act(shot.event | {"camera": True}, shot.id)
        if change.ruling:
            self._settle_waiting(arrival.at)

    def _watch_blockers(self, envelope: Envelope) -> None:
        if envelope.type == "pieces":
            pieces = parse(PiecesAtRest, fields_of(envelope.event)).pieces
            self._blockers.see([piece for piece in pieces if piece.kind == "blocker"], after_shot=False)
        elif envelope.type in ("shot", "unsure"):
            shot = envelope.message.get("shot") or envelope.message
            if (blockers := shot.get("blockers")) is not None:
                self._blockers.see(list(parse(PiecesAtRest, {"pieces": blockers}).pieces), after_shot=True)

    def _settle_waiting(self, now: float) -> None:
        waiting, self._waiting = self._waiting, ()
        for arrival in waiting:
            self._settle(arrival, now)

    def _no_hike(self, arrival: Arrival, reason: str, now: float) -> str | None:
        if arrival.envelope.source != CAMERA:
            return self._refuse(arrival, reason)
        if self._phase == "calls" and now - arrival.at < WAIT_FOR_CALLS_S:
            self._waiting += (arrival,)
            return None
        return self._refuse(arrival, REFUSAL, practice=arrival.envelope.type == "shot")

    def _refuse(self, arrival: Arrival, reason: str, *, practice: bool = False) -> str:
        envelope, now = arrival.envelope, self._clock.steady()
        reason = well_formed(reason)
        self._store.events.add_refused(key_of(envelope), self._clock.wall(), envelope.message, reason)
        if practice and not (self.practice and self.practice.counting):
            self.practice = Practice.offered(envelope, now, self.book.match)
        elif envelope.source == CAMERA and self._is_between_games:
            self.solo.note_free(envelope)
        # Sliding pucks between games is nobody's mistake.
        if envelope.source == BOARD or (envelope.source == CAMERA and self._phase in ("calls", "shot")):
            self._notice = (reason, now + _NOTICE_S)
            self._sound("refusal")
        self._announce(self, None)
        self._store.after_commit(partial(arrival.reply, reason))
        return reason

    def _sound(self, sound: Sound) -> None:
        self._buzz = (self._buzz[0] + 1, sound)
