"""Whether the offense's puck toppled a blocker."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from parlour.table.model import PieceShape
from parlour.vision.motion.call.course import Course
from parlour.vision.motion.call.flag import Call, any_of
from parlour.vision.motion.close_look import place_of
from parlour.vision.motion.plan import radius_mm
from parlour.vision.motion.resting import Bystander
from parlour.vision.sighting import Piece

# Outlines this near may have touched. A blocker is placed less finely than a puck.
_NEAR_MM = 8.0
# A puck's side or shadow may hide a blocker this long before it gets there, and one is struck this soon after it was
# last seen in its place.
_HIDDEN_S, _STRUCK_S = 0.35, 0.1
# Few blockers stay upright when they are sent further than this many of their widths.
_NUDGE_WIDTHS = 2.5
# A blocker leaves within this angle of straight away from the puck that struck it.
_STRAIGHT = math.radians(40)


def toppling_call(
    before: Sequence[Bystander], after: Sequence[Piece], courses: Sequence[Course], shape: PieceShape | None
) -> Call:
    """`courses` are the offense's puck's and then any blitz puck's."""
    if not shape:
        return Call()
    fates = _fates(before, after)
    calls = [_call(blocker, fate, list(fates), courses, shape) for blocker, fate in fates.items()]
    # One that was put down at the last moment was never seen standing.
    for piece in after:
        is_old = any(each.piece.fallen for each in before if abs(each.place - place_of(piece)) < shape.width)
        if piece.fallen and piece not in fates.values() and not is_old and len(after) > len(before):
            gap_mm = np.abs(courses[0].places - place_of(piece)).min()
            calls.append(Call(bool(courses[0].knocks) or gap_mm < 4 * shape.height, True))
    return any_of(calls)


def _call(
    blocker: Bystander, fate: Piece | None, moved: Sequence[Bystander], courses: Sequence[Course], shape: PieceShape
) -> Call:
    struck_at = [_struck_at(course, blocker, shape) for course in courses]
    by_puck = struck_at[0] is not None
    if not fate:
        # It is out of sight, so the blame goes to the one that was there as it left.
        late_s = [math.inf if time is None else abs(time - blocker.in_place_at) for time in struck_at]
        return Call(by_puck and late_s[0] == min(late_s), by_puck)
    way = place_of(fate) - blocker.place
    part_at = [
        time if time is not None else _reached_at(course, blocker, way, moved, shape)
        for course, time in zip(courses, struck_at, strict=True)
    ]
    by_hand = any(0 <= time - blocker.in_place_at <= _HIDDEN_S for time in blocker.hand_at)
    if part_at[0] is None or (by_hand and not by_puck):
        return Call()
    if not fate.fallen:
        return Call(False, not fate.fallen_is_clear or abs(way) > _NUDGE_WIDTHS * shape.width)
    if len(courses) < 2 or part_at[1] is None:
        return Call(True, not fate.fallen_is_clear or not by_puck)
    sent = [
        time is not None and _sent(course, time, blocker, way) for course, time in zip(courses, struck_at, strict=True)
    ]
    if sent[0] != sent[1] and struck_at.count(None) == 1:
        return Call(sent[0], not fate.fallen_is_clear)
    # It most likely lies the way that the one which toppled it was going.
    pushes = [(course.velocity_before(time or 0) / way).real for course, time in zip(courses, part_at, strict=True)]
    return Call(sent[0] if sent[0] != sent[1] else pushes[0] > pushes[1], True)


def _struck_at(course: Course, blocker: Bystander, shape: PieceShape) -> float | None:
    """When a puck reached a blocker that was still in its place, and then was not."""
    since = blocker.in_place_at - _STRUCK_S - _HIDDEN_S
    until = max([blocker.in_place_at, *blocker.hand_at]) + _HIDDEN_S
    return _first_near(course, [blocker.place], radius_mm(shape) + _NEAR_MM, since, until)


def _reached_at(
    course: Course, blocker: Bystander, way: complex, moved: Sequence[Bystander], shape: PieceShape
) -> float | None:
    """When a puck crossed the way that a blocker went, or struck another that may have flown into it."""
    places = np.linspace(blocker.place, blocker.place + way, 20).tolist()
    if (
        crossed_at := _first_near(course, places, shape.height / 2 + _NEAR_MM, blocker.in_place_at, math.inf)
    ) is not None:
        return crossed_at
    times = (_struck_at(course, other, shape) for other in moved)
    return max((time for time in times if time is not None and time <= blocker.in_place_at + _STRUCK_S), default=None)


def _first_near(course: Course, places: list[complex], reach_mm: float, since: float, until: float) -> float | None:
    apart = np.abs(course.places[:, None] - np.array(places)).min(1)
    near = (apart < course.radius_mm + reach_mm) & (course.times >= since) & (course.times <= until)
    return float(course.times[near.argmax()]) if near.any() else None


def _sent(course: Course, time: float, blocker: Bystander, way: complex) -> bool:
    """Whether a blocker went straight away from where a puck struck it."""
    return abs(cmath.phase(way / (blocker.place - complex(course.at(time))))) < _STRAIGHT


def _fates(before: Sequence[Bystander], after: Sequence[Piece]) -> dict[Bystander, Piece | None]:
    """What each standing blocker that left its place is now. The nearest pairs are matched first."""
    pairs = [(old, new) for old in before for new in after if new.fallen or not old.piece.fallen]
    pairs.sort(
        key=lambda pair: (not pair[0].is_in_place, not pair[0].piece.fallen, abs(place_of(pair[1]) - pair[0].place))
    )
    fates: dict[Bystander, Piece] = {}
    for old, new in pairs:
        if old not in fates and new not in fates.values():
            fates[old] = new
    standing = [old for old in before if not old.piece.fallen]
    return {old: fates.get(old) for old in standing if not old.is_in_place or (old in fates and fates[old].fallen)}
