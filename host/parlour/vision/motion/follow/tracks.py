"""One moving thing's detections, and how it slides between them. Places and velocities are complex: x + iy."""

import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from statistics import median

import numpy as np

from parlour.vision.motion.detect.detection import Detection, colour_distance
from parlour.vision.motion.plan import Floats
from parlour.vision.motion.tolerances import Tolerances

# A velocity is averaged over this long, unless the puck strays this far from a straight line, as at a bounce.
_VELOCITY_S, _STRAIGHT_MM = 0.15, 6.0
_VELOCITY_DETECTIONS = 12  # at most
# The share of its colour that a track takes from each clear detection.
_COLOUR_SHARE = 0.3
_SMOOTH_MM = 2.5
# A step between frames that no error of a detection comes near.
_STRIDE_MM = 12.0
# Friction shows over a run that is this long. Only a puck this quick shows the error in the frames' times.
_FRICTION_S, _QUICK_MM_S = (0.25, 0.6), 500
# A lean or a spin bows a run by no more than this share of its length.
_BOWED_SHARE = 0.05


@dataclass(frozen=True)
class FreeSlide:
    """How a puck goes on from a moment if nothing touches it."""

    time: float
    place: complex
    velocity: complex
    friction: float  # mm/s²

    @property
    def stops_at(self) -> float:
        return self.time + abs(self.velocity) / self.friction

    def at(self, time: float) -> complex:
        """An earlier time gives where it came from."""
        seconds = min(time, self.stops_at) - self.time
        return self.place + unit(self.velocity) * seconds * (abs(self.velocity) - self.friction * seconds / 2)

    def from_x(self, x: float) -> complex:
        """Where its line crosses one across the table."""
        return self.place + self.velocity * (x - self.place.real) / (self.velocity.real or 1)

    def velocity_at(self, time: float) -> complex:
        return unit(self.velocity) * self.friction * max(self.stops_at - time, 0)


class Track:
    def __init__(self, first: Detection, tolerances: Tolerances) -> None:
        self.detections = [first]
        self.colour: Floats = first.colour
        self.friction = tolerances.usual_friction
        self.is_rebound = False  # it was slid back, and has come off the offense's end wall
        self._tolerances = tolerances
        self._has_shown_a_line = False

    @property
    def first(self) -> Detection:
        return self.detections[0]

    @property
    def last(self) -> Detection:
        return self.detections[-1]

    @property
    def way(self) -> complex:
        return self.last.place - self.first.place

    def add(self, detection: Detection) -> None:
        self.detections.append(detection)
        if len(self.detections) == 3 and not self._has_shown_a_line:
            self._has_shown_a_line = _are_in_line(*self.detections)
            if not self._has_shown_a_line:
                # The first two were linked with nothing to go by, and the first was something else.
                del self.detections[0]
        if len(self.detections) > 3 and _holds_a_repeat(*self.detections[-4:]):
            del self.detections[-2]
        if detection.is_clear:
            self.colour = self.colour + _COLOUR_SHARE * (detection.colour - self.colour)
        if len(self.detections) % 5 == 0:
            self.measure_friction()

    def join(self, later: "Track") -> None:
        """Take on the track that this one turned out to become, once it was in sight again."""
        self.detections = [*self.until(later.first.time - 1e-6), *later.detections]
        self.colour = later.colour

    def colour_distance(self, colour: Floats) -> float:
        return float(colour_distance(colour, self.colour))

    def until(self, time: float) -> list[Detection]:
        return self.detections[: bisect.bisect_right(self.detections, time, key=lambda detection: detection.time)]

    def since(self, time: float) -> list[Detection]:
        return self.detections[bisect.bisect_left(self.detections, time, key=lambda detection: detection.time) :]

    def onward(self, time: float = np.inf) -> FreeSlide:
        """The slide from the last detection up to a time."""
        earlier = self.detections if time >= self.last.time else self.until(time) or self.detections[:1]
        return _slide_from(tuple(earlier[-_VELOCITY_DETECTIONS:][::-1]), self.friction)

    def backward(self, time: float = -np.inf) -> FreeSlide:
        """The slide as it was at the first detection from a time on."""
        return _slide_from(tuple(self.since(time)[:_VELOCITY_DETECTIONS]), self.friction)

    def has_stayed(self, seconds: float, within_mm: float) -> bool:
        earlier = self.until(self.last.time - 0.95 * seconds)
        lately = self.detections[len(earlier) - 1 :] if earlier else []
        return bool(lately) and all(abs(each.place - self.last.place) < within_mm for each in lately)

    def longest_smooth_run(self) -> int:
        """The most detections with no hand near that lie on one steady, unbroken line. Shadows and fingers wander."""
        longest, run = 0, set[Detection]()
        for three in zip(self.detections, self.detections[1:], self.detections[2:], strict=False):
            before, after = three[1].place - three[0].place, three[2].place - three[1].place
            bend_mm = abs((before / unit(before + after)).imag)
            is_steady = min(abs(before), abs(after)) > max(abs(before + after) / 4, _SMOOTH_MM)
            run = run | {each for each in three if each.is_alone} if is_steady and bend_mm < _SMOOTH_MM else set()
            longest = max(longest, len(run))
        return longest

    def measure_friction(self) -> None:
        runs = [[self.first]]
        for detection in self.detections[1:]:
            run = runs[-1]
            if detection.time - run[-1].time > self._tolerances.gap_s or run[-1].time - run[0].time > _FRICTION_S[1]:
                runs.append([])
            runs[-1].append(detection)
        if found := [friction for run in runs if (friction := _slowing(run))]:
            self.friction = min(max(median(found), self._tolerances.least_friction), self._tolerances.most_friction)

    def timing_error_s(self) -> float:
        """How wrong the frames' times are, from how unevenly the puck seems to move."""
        errors = []
        for before, now, after in zip(self.detections, self.detections[1:], self.detections[2:], strict=False):
            seconds, way = after.time - before.time, after.place - before.place
            if seconds < 1.5 * self._tolerances.gap_s and abs(way) > _QUICK_MM_S * seconds:
                errors.append(abs(before.time + seconds * ((now.place - before.place) / way).real - now.time))
        measured = 1.5 * float(np.quantile(errors, 0.75)) if len(errors) > 2 else 0.01
        return max(measured, self._tolerances.timing_error_s)


# Each stage asks for the same few slides, many times a frame.
@lru_cache(64)
def _slide_from(detections: tuple[Detection, ...], friction: float) -> FreeSlide:
    """At the first of some detections, which may run either way in time."""
    start = detections[0]
    near = [*detections[:2], *(each for each in detections[2:] if abs(each.time - start.time) <= _VELOCITY_S)]
    velocity = _mean_velocity(near)
    while len(near) > 2 and _has_turned(near, velocity):
        velocity = _mean_velocity(near := near[:-1])
    speed = abs(velocity) + friction * (near[-1].time - start.time) / 2
    return FreeSlide(start.time, start.place, unit(velocity) * max(speed, 0), friction)


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def _has_turned(detections: Sequence[Detection], velocity: complex) -> bool:
    """Aside, or straight back."""
    ways = [(each.place - detections[0].place) / unit(velocity) for each in detections]
    steps = [(later - earlier).real for earlier, later in pairwise(ways)]
    return max(abs(way.imag) for way in ways) > _STRAIGHT_MM or min(max(steps), -min(steps)) > _STRIDE_MM


def _are_in_line(first: Detection, second: Detection, third: Detection) -> bool:
    before, after = second.place - first.place, third.place - second.place
    expected = after * (second.time - first.time) / (third.time - second.time)
    is_straight = abs((before / unit(after)).imag) < _STRAIGHT_MM + 0.15 * abs(before)
    return is_straight and abs(before - expected) < 2 * _STRAIGHT_MM + abs(expected)


def _holds_a_repeat(first: Detection, second: Detection, third: Detection, fourth: Detection) -> bool:
    """No puck stops dead for a frame and then goes on. That frame was a repeat which its pixels did not give away."""
    before, stay, after = second.place - first.place, third.place - second.place, fourth.place - third.place
    return abs(stay) < _SMOOTH_MM and min(abs(before), abs(after)) > _STRIDE_MM


def _mean_velocity(detections: Sequence[Detection]) -> complex:
    middle = sum(each.time for each in detections) / len(detections)
    spread = sum((each.time - middle) ** 2 for each in detections)
    origin = detections[0].place
    return sum((each.time - middle) * (each.place - origin) for each in detections) / spread if spread else 0j


def _slowing(run: Sequence[Detection]) -> float | None:
    """The deceleration over the part of a run in which the puck moved, if that is long, straight and smooth."""
    run = [each for each in run if each.is_clear and abs(each.place - run[-1].place) > 2]
    if len(run) < 5 or run[-1].time - run[0].time < _FRICTION_S[0]:
        return None
    seconds = np.array([each.time - run[0].time for each in run])
    ways = np.array([each.place - run[0].place for each in run]) / unit(run[-1].place - run[0].place)
    way = np.abs(ways)
    # A bounce takes speed too, and is no friction.
    if np.abs(ways - np.maximum.accumulate(ways.real)).max() > _STRAIGHT_MM + _BOWED_SHARE * way[-1]:
        return None
    bend, speed, start = np.polyfit(seconds, way, 2)
    # The curve must stand well clear of the scatter about it.
    scatter = np.abs(start + seconds * (speed + seconds * bend) - way).mean()
    return float(-2 * bend) if -bend * seconds[-1] ** 2 / 4 > 3 * scatter else None
