"""Where a puck was at every moment of a finished shot, seen or not."""

import cmath
import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from parlour.table.model import PieceShape
from parlour.vision.motion.call.knocks import Complexes, Knock, Reals, find_knocks
from parlour.vision.motion.close_look import place_of
from parlour.vision.motion.follow.layout import Layout
from parlour.vision.motion.follow.pucks import FollowedPuck, PuckState
from parlour.vision.motion.plan import radius_mm
from parlour.vision.motion.reports import Path
from parlour.vision.motion.tolerances import Tolerances

_STEP_S = 0.004
# A puck that is missing for longer than a frame or two was out of sight.
UNSEEN_S = 0.09
# The error of a moving puck's detections changes slowly, over about this distance. No more than this is put right.
_ERROR_REACH_MM, _MOST_ERROR_MM = 150, 8
_STILL_MM = 1.5
# The hand follows the puck for this long after its release.
_FINGERS_S = 0.12
# The end of a push makes a puck this much faster. It turns the puck only this soon after a hand was at it.
_PUSHED_SHARE, _PUSHED_WITHIN_S, _STRAIGHT_RADIANS = 1.15, 0.25, 0.1


class Course:
    def __init__(self, puck: FollowedPuck, layout: Layout, tolerances: Tolerances) -> None:
        self.puck, self.track, self.tolerances, self._layout = puck, puck.track, tolerances, layout
        self.shape: PieceShape = layout.table.pieces[puck.kind]
        self.radius_mm = radius_mm(self.shape)
        self._anchor()
        self.track.measure_friction()
        self.knocks = find_knocks(self.track, tolerances)
        if pushes := [knock for knock in self.knocks if self._is_push(knock)]:
            self.track.detections = self.track.since(pushes[-1].time)
            self.knocks = find_knocks(self.track, tolerances)
        # Joining the detections alone would cut the corner off a bounce.
        points = [(each.time, each.place) for each in self.track.detections]
        points += [(knock.time, knock.place) for knock in self.knocks]
        if puck.state in (PuckState.HIDDEN, PuckState.OFF_TABLE):
            points += self._unseen_end(layout)
        points.sort(key=lambda point: point[0])
        self._times, self._places = np.array([time for time, _ in points]), np.array([place for _, place in points])
        self.times: Reals = np.arange(self._times[0], self._times[-1] + _STEP_S, _STEP_S)
        self.places: Complexes = self.at(self.times)

    def at(self, times: Reals | float) -> Complexes:
        """Before its release it is taken to have been where it was released."""
        return np.asarray(np.interp(times, self._times, self._places))

    def headed_for(self, times: Reals) -> Complexes:
        """As `at`, but while it was out of sight: where it would have been if only a wall had touched it."""
        places = self.at(times)
        for last, following in pairwise(self.track.detections):
            unseen = np.flatnonzero((times > last.time) & (times < following.time))
            if following.time - last.time > UNSEEN_S:
                slide = self.track.onward(last.time)
                places[unseen] = [self._layout.rebounded(slide.at(time)) for time in times[unseen].tolist()]
        return places

    def unseen_s(self, times: Reals) -> Reals:
        """At each time, how long it had been moving out of sight."""
        seen = np.array([each.time for each in self.track.detections])
        unseen = times.clip(seen[0], self.times[-1]) - seen[(np.searchsorted(seen, times, "right") - 1).clip(0)]
        return np.asarray(np.where(unseen > UNSEEN_S / 2, unseen, 0))

    def could_show_a_knock_at(self, time: float) -> bool:
        """Whether it was seen both before and after, and before another knock could hide that one."""
        next_knock = min((knock.time for knock in self.knocks if knock.since > time), default=math.inf)
        seen_after = [each for each in self.track.since(time) if each.time < next_knock]
        is_seen_after = len(seen_after) > 1 or (self.puck.state is PuckState.RESTING and next_knock == math.inf)
        return is_seen_after and len(self.track.until(time)) > 1

    def velocity_before(self, time: float) -> complex:
        return self.track.onward(time).velocity_at(time)

    def reach_mm(self, heading: float, direction: complex) -> float:
        """How far its outline reaches in a direction."""
        axis = complex(math.cos(heading), math.sin(heading)) / direction
        return math.hypot(self.shape.length * axis.real, self.shape.width * axis.imag) / 2

    def crosses_at(self, x: float) -> float | None:
        """When it first got as far as a line across the table."""
        beyond = np.flatnonzero(self.places.real >= x)
        return float(self.times[beyond[0]] - _STEP_S / 2) if len(beyond) else None

    def path(self, released: float) -> Path:
        points = list(zip(self._times.tolist(), self._places.tolist(), strict=True))
        # Fingers make the first detections unsure.
        alone = (each.time for each in self.track.detections if each.is_alone and 0 < each.time - released < _FINGERS_S)
        free_from = max(next(alone, released), released)
        end = place_of(self.puck.piece) if self.puck.piece else points[-1][1]
        while len(points) > 2 and abs(points[-2][1] - end) < _STILL_MM:
            points.pop()
        points[-1] = points[-1][0], end
        return [(time - released, place.real, place.imag) for time, place in points if time >= free_from]

    def _is_push(self, knock: Knock) -> bool:
        """On the player's own side, a hand sends a puck on faster. A turn later on, or at a wall, is no push."""
        direction, in_hand_at = self.puck.direction, [self.track.first.time, *self.puck.hand_at]
        has_turned = abs(cmath.phase(knock.after * knock.before.conjugate())) > _STRAIGHT_RADIANS
        is_by_hand = any(abs(knock.time - time) < _PUSHED_WITHIN_S for time in in_hand_at)
        wall_mm = min(wall.distance(knock.place) for wall in self._layout.walls if wall.flag) - self.radius_mm
        if has_turned and (not is_by_hand or wall_mm < self.tolerances.contact_mm):
            return False
        is_onward = min(knock.change.real * direction, knock.before.real * direction) > 0
        is_faster = abs(knock.after) > _PUSHED_SHARE * abs(knock.before)
        is_own_side = self._layout.is_own_side(knock.place, direction)
        return is_onward and is_faster and is_own_side and len(self.track.since(knock.time)) > 1 and not knock.is_unseen

    def _anchor(self) -> None:
        """Shift the last detections to agree with the precise place where it rests."""
        track, piece = self.track, self.puck.piece
        if piece and abs(error := place_of(piece) - track.last.place) < _MOST_ERROR_MM:
            rest = track.last.place
            shares = (max(1 - abs(each.place - rest) / _ERROR_REACH_MM, 0) for each in track.detections)
            moved = zip(track.detections, shares, strict=True)
            track.detections = [replace(each, place=each.place + share * error) for each, share in moved]

    def _unseen_end(self, layout: Layout) -> list[tuple[float, complex]]:
        slide = self.track.onward()
        if self.puck.state is PuckState.OFF_TABLE:
            return [(time := min(slide.stops_at, slide.time + 0.1), slide.at(time))]
        times = np.linspace(slide.time, max(slide.stops_at, slide.time + _STEP_S), 9)[1:].tolist()
        places = (layout.rebounded(slide.at(time)) for time in times)
        # It did not come out, whatever its speed suggested.
        low, high = layout.near_x - self.radius_mm, layout.far_x
        hidden = (
            complex(min(max(place.real, low), high), place.imag) if layout.table.bridge else place for place in places
        )
        return list(zip(times, hidden, strict=True))
