"""A puck that is part of a shot, and the states that it goes through until it is accounted for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from parlour.table.model import PieceKind
from parlour.vision.frames import Frame
from parlour.vision.motion.close_look import CloseLook, place_of
from parlour.vision.motion.detect.detection import Detection
from parlour.vision.motion.detect.overview import Overview
from parlour.vision.motion.detect.recent import RecentFrames
from parlour.vision.motion.follow.layout import DEFENSE, Direction, Layout
from parlour.vision.motion.follow.tracing import Push
from parlour.vision.motion.follow.tracks import Track
from parlour.vision.motion.tolerances import Tolerances
from parlour.vision.photos import Photo
from parlour.vision.rest.kinds import KindReading
from parlour.vision.sighting import Piece

# At rest: for so many seconds within so many millimetres. A faint puck's detections wander, and it takes the second.
SHORTEST_REST_S = 0.1
_STILL, _ROUGHLY_STILL = (SHORTEST_REST_S, 1.0), (0.2, 3.5)
# A puck that had no further than this to go when it was covered had stopped.
_AS_GOOD_AS_STOPPED_MM = 1.5
_MOVED_AGAIN_MM = 8
_FRAMES_MEASURED, _KIND_VIEWS = 2, 3
# With fingers over its outline a puck is placed less surely than this, and they are given a moment to go.
_FINGERED_MM = 1.3
_CREDIBLE_RUN, _CLEAR_OF_RAIL_RADII = 4, 1.5
# A puck that cannot be measured is tried again this often. A hand may hover over one for this long.
_RETRY_S, _COVERED_S = 0.1, 1.0
# Rollers and a lean let a puck run further than its friction so far suggests, down to this share of it.
_LEAST_FRICTION_SHARE = 0.6
_LONGEST_HIDDEN_S = 1.6
_OFF_TABLE_S = 0.25


class PuckState(Enum):
    SLIDING = auto()
    UNDER_BRIDGE = auto()  # and it may yet come out
    COVERED = auto()  # out of sight elsewhere, as under an arm
    # It has been accounted for:
    RESTING = auto()
    TAKEN = auto()  # by a hand, after it was measured at rest
    HIDDEN = auto()  # it stopped under the bridge
    OFF_TABLE = auto()
    LOST = auto()

    @property
    def is_final(self) -> bool:
        return self not in (PuckState.SLIDING, PuckState.UNDER_BRIDGE, PuckState.COVERED)


@dataclass(frozen=True)
class Instruments:
    """What following a shot needs, for one table through one camera."""

    tolerances: Tolerances
    layout: Layout
    recent: RecentFrames
    close_look: CloseLook


class FollowedPuck:
    def __init__(
        self, track: Track, push: Push, is_release_seen: bool, direction: Direction, instruments: Instruments
    ) -> None:
        self.track, self.push, self.is_release_seen = track, push, is_release_seen
        self.state = PuckState.SLIDING
        self.piece: Piece | None = None  # where it rests
        self.image: Photo | None = None  # in which it was measured
        self.ended_at = math.inf
        self.hand_at: list[float] = []  # when a hand was at it while it moved
        self.may_be_struck_at: float | None = None  # out of sight, by the other puck
        self.reading: KindReading | None = None
        self.direction, self._instruments = direction, instruments
        # The kinds that may play its part. With no blitz puck, the defense uses one of the others.
        is_blitz = direction == DEFENSE and "blitz" in instruments.layout.table.pieces
        self._kinds: list[PieceKind] = ["blitz"] if is_blitz else ["run", "pass"]
        self._tried_at = -math.inf
        self._views: list[tuple[Frame, complex]] = []
        self._rest: Detection | None = None

    @property
    def kind(self) -> PieceKind:
        reading = self.reading
        return (
            reading.kind
            if reading and reading.kind in self._kinds
            else next((kind for kind in self._kinds if reading and kind in reading.possible), self._kinds[0])
        )

    @property
    def kind_is_clear(self) -> bool:
        return len(self._kinds) == 1 or bool(self.reading and len(self.reading.possible & set(self._kinds)) == 1)

    @property
    def suits_its_part(self) -> bool:
        """Whether its colour is that of a kind which may play this part, as far as is known."""
        return not self.reading or bool(self.reading.possible & set(self._kinds))

    @property
    def is_credible(self) -> bool:
        """Whether it has shown itself to be a puck, by its outline at rest or by the way that it slid."""
        if self._rest is not None:
            return True
        # Fingertips that skim along a rail show as a puck would, since the rest of the hand is off the table.
        # A puck that hugs the rail came out of a hand, and has a puck's colour.
        walls, clear_mm = self._instruments.layout.walls, _CLEAR_OF_RAIL_RADII * self._instruments.tolerances.radius_mm
        alone = (each.place for each in self.track.detections if each.is_alone)
        has_left_rail = any(all(wall.distance(place) > clear_mm for wall in walls) for place in alone)
        was_let_go = not all(each.is_alone for each in self.track.detections)
        is_puck = has_left_rail or bool(was_let_go and self.reading and self.reading.fits_well)
        return is_puck and self._has_slid

    @property
    def is_false(self) -> bool:
        """It vanished before it had shown itself to be a puck. Under the bridge it may yet come out and do so."""
        return self.state not in (PuckState.SLIDING, PuckState.UNDER_BRIDGE) and not self.is_credible

    @property
    def is_out_of_sight(self) -> bool:
        return self.state in (PuckState.UNDER_BRIDGE, PuckState.COVERED, PuckState.HIDDEN)

    def keep_views(self, most: int = _KIND_VIEWS) -> None:
        """Hold on to the frames of the last clear sights of it, in case there are no more."""
        frames = {frame.time: frame for frame in self._instruments.recent.frames(-math.inf, math.inf)}
        seen = [each for each in self.track.detections if each.is_whole and each.time in frames]
        best = sorted(seen, key=lambda each: (each.is_alone, each.time))[-most:]
        self._views = [(frames[each.time], each.place) for each in best] or self._views

    def read_kind(self) -> None:
        if self._views:
            self.reading = self._instruments.close_look.kind([(frame.image, place) for frame, place in self._views])

    def update(self, overview: Overview, neighbours: Sequence[Piece]) -> None:
        now, last = overview.time, self.track.last
        is_seen = last.time == now
        place = last.place if is_seen else self.track.onward().at(now)
        at_hand = not (is_seen and last.is_alone) and overview.hand_near(place, overview.tolerances.radius_mm)
        if self._rest:
            self._stay(self._rest, is_seen, at_hand)
            return
        if at_hand:
            self.hand_at.append(now)
        if not (is_seen and last.is_alone) and self._stopped_just_before(now, neighbours):
            return
        if is_seen:
            self.state, self.ended_at = PuckState.SLIDING, math.inf
            self._settle(last, at_hand, neighbours)
        elif not self.state.is_final:
            self._wait(now)

    def give_up(self, state: PuckState, now: float) -> None:
        self.state, self.ended_at = state, now
        if not self.piece and self._has_slid:
            self.read_kind()

    @property
    def _has_slid(self) -> bool:
        return self.track.longest_smooth_run() >= _CREDIBLE_RUN

    def _stay(self, rest: Detection, is_seen: bool, at_hand: bool) -> None:
        """What a hand does to a resting puck is no part of the shot. A knock from another piece is."""
        has_moved = abs(self.track.last.place - rest.place) > _MOVED_AGAIN_MM
        if at_hand and (has_moved or not is_seen):
            self.state = PuckState.TAKEN
        if self.state is PuckState.TAKEN:
            self.track.detections = self.track.until(rest.time)
        elif has_moved:
            self.state, self.piece, self._rest, self.ended_at = PuckState.SLIDING, None, None, math.inf

    def _stopped_just_before(self, now: float, neighbours: Sequence[Piece]) -> bool:
        """A hand may come for a puck before it has been still for long enough to tell. The frames before it will do."""
        alone = next((each for each in reversed(self.track.detections) if each.is_alone), None)
        if not alone or alone.time <= self._tried_at or now - alone.time > self._instruments.tolerances.gap_s:
            return False
        slide = self.track.onward(alone.time)
        if abs(slide.at(slide.stops_at) - alone.place) > _AS_GOOD_AS_STOPPED_MM or not self.hand_at:
            return False
        return self._measure(alone, neighbours, 1)

    def _settle(self, last: Detection, at_hand: bool, neighbours: Sequence[Piece]) -> None:
        track = self.track
        if last.time - self._tried_at < _RETRY_S or not (
            track.has_stayed(*_STILL) or track.has_stayed(*_ROUGHLY_STILL)
        ):
            return
        can_wait = at_hand and not track.has_stayed(_COVERED_S / 2, _MOVED_AGAIN_MM)
        if self._measure(last, neighbours, _FRAMES_MEASURED, _FINGERED_MM if can_wait else math.inf):
            return
        if not last.is_whole and not at_hand:
            # Too little of its outline shows, but so near the bridge a rough place decides the ruling as well.
            self._rest_at(self._instruments.close_look.roughly(self.kind, last), last)
        elif track.has_stayed(_COVERED_S if at_hand else _COVERED_S / 2, _MOVED_AGAIN_MM):
            self.piece = replace(
                self._instruments.close_look.roughly(self.kind, last), kind_is_clear=self.kind_is_clear
            )
            self.give_up(PuckState.LOST, last.time)

    def _measure(
        self, detection: Detection, neighbours: Sequence[Piece], count: int, worst_mm: float = math.inf
    ) -> bool:
        self._tried_at, look = detection.time, self._instruments.close_look
        frames = self._instruments.recent.frames(detection.time - SHORTEST_REST_S, detection.time)[-count:]
        if not (images := [frame.image for frame in frames]):
            return False
        self.image = images[-1]
        if detection.is_whole or not self._views:
            self.reading = look.kind([(images[-1], detection.place)])
        else:
            self.read_kind()
        piece = look.puck(images, self.kind, detection.place, detection.heading, neighbours)
        tolerances = self._instruments.tolerances
        is_sure = piece and piece.uncertainty < math.hypot(worst_mm, tolerances.error_mm)
        if piece and is_sure and abs(place_of(piece) - detection.place) < tolerances.width_mm / 2:
            self._rest_at(piece, detection)
        return self._rest is not None

    def _rest_at(self, piece: Piece, detection: Detection) -> None:
        self.state, self._rest, self.ended_at = PuckState.RESTING, detection, detection.time
        self.piece = replace(piece, kind_is_clear=self.kind_is_clear)

    def _wait(self, now: float) -> None:
        """Decide what has become of a puck that is out of sight, once waiting can tell no more."""
        layout, tolerances = self._instruments.layout, self._instruments.tolerances
        if self.state is PuckState.SLIDING:
            self.track.measure_friction()
            self.keep_views()
        slide = self.track.onward()
        unseen_s, soon = now - slide.time, slide.at(slide.time + tolerances.gap_s)
        if layout.is_about_to_hide(slide):
            self.state = PuckState.UNDER_BRIDGE
            # No slide takes longer to cross than one that only just makes it.
            across_mm = layout.far_x - layout.near_x + 2 * tolerances.radius_mm
            crossing_s = min(math.sqrt(2 * across_mm / (_LEAST_FRICTION_SHARE * slide.friction)), _LONGEST_HIDDEN_S)
            if now - max(slide.time, self.may_be_struck_at or slide.time) > crossing_s:
                self.give_up(PuckState.HIDDEN, now)
            return
        self.state = PuckState.COVERED
        was_handled = bool(self.hand_at) and self.hand_at[-1] >= slide.time
        if not was_handled and not layout.table.holds(soon.real, soon.imag):
            if unseen_s > _OFF_TABLE_S:
                self.give_up(PuckState.OFF_TABLE, now)
        elif now > slide.stops_at + (_COVERED_S if was_handled else _COVERED_S / 4):
            self.give_up(PuckState.LOST, now)
