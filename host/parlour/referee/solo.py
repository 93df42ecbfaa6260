"""One table between games: the drill that is being played on it, and the slides that are made for nothing."""

import functools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from parlour.games.game import Refused
from parlour.games.parlour_football.game import ParlourFootball
from parlour.games.parsing import parse
from parlour.games.solo.drills import Drill
from parlour.games.solo.slides import free_slide
from parlour.protocol.events import TABLE_GAME
from parlour.protocol.message import Json, Message
from parlour.protocol.parlour_football.events import Kick, Shot, Unsure
from parlour.protocol.solo import ClaimDrill, DrillView, NewDrill, ScoredSlide, SoloKeys
from parlour.protocol.tables import is_real
from parlour.referee.admission import STALE_MS
from parlour.referee.clock import Clock
from parlour.referee.events import BOARD, Envelope, fields_of
from parlour.store.store import Store
from parlour.table.file import parse_table, table_text
from parlour.table.model import Table

DRILL_EVENTS = ("new_drill", "claim_drill", "stop_drill")
# How long each stays up with nothing new: a drill in play, its result, and the free slides.
LAPSES_S, RESULT_S, FREE_S = 180.0, 90.0, 30.0
_FREE_SHOWN = 8
_BY_BUTTON = {"punt": "ten_pucks", "field_goal": "ladder"}

_parse_table = functools.lru_cache(maxsize=4)(parse_table)


@dataclass(frozen=True)
class _Running:
    id: int
    drill: Drill
    until: float
    player: int | None = None
    name: str | None = None
    no_calls: int = 0
    no_call: str | None = None  # why the last slide has to be made again

    def view(self) -> DrillView:
        drill = self.drill
        return {
            "id": self.id,
            "kind": drill.kind,
            "player": self.player,
            "name": self.name,
            "score": drill.score,
            "slides": list(drill.slides),
            "left": drill.left,
            "rungs": drill.rungs,
            "due": drill.due,
            "turn": len(drill.slides) + self.no_calls,
            "no_call": self.no_call,
        }


class SoloPlay:
    """Its changes belong in a unit of work, and are undone with it."""

    def __init__(self, store: Store, table_id: str, table: Callable[[], Table], clock: Clock) -> None:
        self._store, self._table_id, self._table, self._clock = store, table_id, table, clock
        self._running = self._load()
        self._free: tuple[ScoredSlide, ...] = ()
        self._free_until = 0.0

    def view(self) -> SoloKeys:
        keys: SoloKeys = {"drill": self._running.view()} if self._running else {}
        if self._free:
            keys["free_slides"] = list(self._free)
        return keys

    def event_for(self, envelope: Envelope, *, has_camera: bool) -> Json | None:
        """What an event means to a drill, if anything. Call it only while no game needs the table."""
        kind, running = envelope.type, self._running
        if kind in DRILL_EVENTS or (kind in ("shot", "unsure") and running and running.drill.due):
            return envelope.event
        if envelope.source == BOARD and kind == "undo" and running:
            return {"type": "stop_drill"}
        if envelope.source == BOARD and kind == "kick" and has_camera:
            return {"type": "new_drill", "kind": _BY_BUTTON[parse(Kick, fields_of(envelope.event)).kind]}
        return None

    def apply(self, event: Json, event_id: str) -> None:
        """Raises Refused."""
        self._store.restore_on_rollback(self)
        fields = fields_of(event)
        if event["type"] == "new_drill":
            return self._start(parse(NewDrill, fields))
        if not (running := self._running):
            raise Refused("No challenge is being played here.")
        match event["type"]:
            case "shot":
                self._score(running, running.drill.after(event_id, parse(Shot, fields)))
            case "unsure":
                reason, until = parse(Unsure, fields).reason, self._clock.steady() + LAPSES_S
                self._running = replace(running, until=until, no_calls=running.no_calls + 1, no_call=reason)
            case "claim_drill":
                self._claim(running, parse(ClaimDrill, fields).player)
            case _:
                parse(Message, fields)
                self.clear()
        return None

    def note_free(self, envelope: Envelope) -> None:
        """A camera's event that no game or drill had a use for."""
        if envelope.type not in ("shot", "unsure") or (self._running and self._running.drill.due):
            return
        with suppress(Refused):
            if (envelope.stamp.age_ms or 0) <= STALE_MS and (slide := self._free_slide(envelope)):
                self._store.restore_on_rollback(self)
                self._free, self._free_until = (*self._free, slide)[-_FREE_SHOWN:], self._clock.steady() + FREE_S

    def clear(self) -> None:
        if self._running or self._free:
            self._store.restore_on_rollback(self)
            if self._running:
                self._store.drills.end(self._running.id, "stopped")
            self._running, self._free = None, ()

    def has_lapses(self, now: float) -> bool:
        """Any thread may ask."""
        return self._is_drill_over(now) or self._are_slides_over(now)

    def expire(self, now: float) -> None:
        """Drops what has lapsed."""
        self._store.restore_on_rollback(self)
        self._running = None if self._is_drill_over(now) else self._running
        self._free = () if self._are_slides_over(now) else self._free

    def reload_name(self) -> None:
        if running := self._running:
            self._store.restore_on_rollback(self)
            self._running = replace(running, name=self._name_of(running.player))

    def _is_drill_over(self, now: float) -> bool:
        return (running := self._running) is not None and now >= running.until

    def _are_slides_over(self, now: float) -> bool:
        return bool(self._free) and now >= self._free_until

    def _load(self) -> _Running | None:
        if not (stored := self._store.drills.latest_at(self._table_id)) or stored.ending:
            return None
        if (left_s := LAPSES_S - max(self._clock.wall() - stored.played_at, 0)) <= 0:
            return None
        drill = Drill.on(_parse_table(stored.table_file), stored.kind, stored.slides)
        return _Running(stored.id, drill, self._clock.steady() + left_s, stored.player, self._name_of(stored.player))

    def _name_of(self, player_id: int | None) -> str | None:
        player = self._store.players.get(player_id) if player_id else None
        return player.name if player else None

    def _known_name(self, player_id: int | None) -> str | None:
        if not (name := self._name_of(player_id)) and player_id:
            raise Refused("There is no such player.")
        return name

    def _start(self, event: NewDrill) -> None:
        running = self._running
        is_under_way = running and running.drill.slides and running.drill.due
        if running and is_under_way and not (event.player and event.player == running.player):
            raise Refused("A challenge is under way. Finish it, or stop it with UNDO or on a phone.")
        drill, name = Drill.on(self._table(), event.kind), self._known_name(event.player)
        self.clear()
        drill_id = self._store.drills.add(
            self._table_id,
            is_real(self._table_id),
            drill.kind,
            event.player,
            table_text(drill.table),
            self._clock.wall(),
        )
        self._running = _Running(drill_id, drill, self._clock.steady() + LAPSES_S, event.player, name)

    def _score(self, running: _Running, drill: Drill) -> None:
        self._store.drills.update(running.id, drill.slides, drill.score, self._clock.wall())
        if not drill.due:
            self._store.drills.end(running.id, "finished")
            self._store.games.touch_results()
        until = self._clock.steady() + (LAPSES_S if drill.due else RESULT_S)
        self._running = replace(running, drill=drill, until=until, no_call=None)

    def _claim(self, running: _Running, player: int) -> None:
        if running.player not in (None, player):
            raise Refused("That challenge already has a name on it.")
        self._running = replace(running, player=player, name=self._known_name(player))
        self._store.drills.set_player(running.id, player)
        self._store.games.touch_results()

    def _free_slide(self, envelope: Envelope) -> ScoredSlide | None:
        """By the rules of the table's last game."""
        last = self._store.games.last_settings(self._table_id)
        game = ParlourFootball.from_settings(last if last.pop("game", None) == TABLE_GAME else {}, self._table())
        fields = fields_of(envelope.event)
        if envelope.type == "shot":
            return free_slide(game, envelope.id, parse(Shot, fields))
        unsure = parse(Unsure, fields)
        if unsure.shot:
            slide = free_slide(game, envelope.id, unsure.shot)
            return slide | {"headline": f"{slide['headline']}?", "text": f"{unsure.reason} {slide['text']}"}
        # A sleeve or a glass can look like a spoilt slide, so only someone who is sliding is told of one.
        if not self._free:
            return None
        return {
            "id": envelope.id,
            "headline": "No call",
            "text": unsure.reason,
            "yards": 0,
            "call": "run",
            "puck": None,
        }
